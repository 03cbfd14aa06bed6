#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

// Splits text into rows and fields: RFC 4180, with any line ends and blanks around a field.

namespace lsqed::table {

struct TextField {
  std::string_view text;  ///< Without its quotes and outer blanks; a doubled quote stays doubled.
  bool quoted = false;
};

constexpr std::string_view trimmed(const char* first, const char* last) {
  while (first != last && (*first == ' ' || *first == '\t')) ++first;
  while (first != last && (last[-1] == ' ' || last[-1] == '\t')) --last;
  return {first, static_cast<std::size_t>(last - first)};
}

constexpr std::string_view without_leading(std::string_view text, std::string_view characters) {
  const std::size_t first = text.find_first_not_of(characters);
  return text.substr(first == std::string_view::npos ? text.size() : first);
}

template <class Part>
  requires std::same_as<Part, char> || std::convertible_to<Part, std::string_view>
constexpr bool contains(std::string_view text, Part part) {
  return text.find(part) != std::string_view::npos;  // NOLINT(*-container-contains): C++20
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_lower_case(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_letter(char c) { return is_lower_case(static_cast<char>(c | 0x20)); }

constexpr bool has_lower_case(std::string_view text) {
  for (const char c : text)
    if (is_lower_case(c)) return true;
  return false;
}

/// Whether a line starts with a cell such as #N/A, #REF! or #NOM?. In every language, spreadsheets
/// write their errors in capitals.
constexpr bool starts_with_sheet_error(std::string_view line) {
  if (line.starts_with("#N/A")) return true;
  const std::size_t size = line.find_first_of(",;|\t ");
  if (size < 3 || size == std::string_view::npos) return false;
  const bool sentence = line[size] == ' ' && size + 1 < line.size() && is_letter(line[size + 1]);
  const char last = line[size - 1];
  return (last == '!' || last == '?') && !has_lower_case(line.substr(0, size)) && !sentence;
}

/// Whether a line is drawn across a table, as Markdown, psql and reports draw one.
constexpr bool is_rule(std::string_view line) {
  if (!without_leading(line, "-=_+|: \t").empty()) return false;
  return contains(line, "---") || contains(line, "===") || contains(line, "___") ||
         contains(line, "-+-") || contains(line, "-|-") ||
         (line.starts_with('|') && (contains(line, "--") || contains(line, ":-")));
}

/// What follows a field.
enum class After { field, end_of_row, other_text, end_inside_quotes };

/// A place in a text whose fields are split by `separator`; ' ' means any run of blanks.
struct Cursor {
  const char* at;
  const char* end;
  char separator = ',';
  std::size_t line = 1;

  constexpr bool done() const { return at == end; }
  constexpr std::string_view rest() const { return {at, static_cast<std::size_t>(end - at)}; }
  constexpr bool is_blank(char c) const { return c == ' ' || (c == '\t' && separator != '\t'); }

  constexpr void skip_blanks() {
    while (at != end && is_blank(*at)) ++at;
  }

  /// Moves up to the end of a field that has no quotes.
  constexpr void skip_bare_text() {
    while (at != end && *at != separator && *at != '\n' && *at != '\r' &&
           (*at != '\t' || separator != ' '))
      ++at;
  }

  /// Returns the rest of the line and moves to the next one.
  constexpr std::string_view take_line() {
    const char* const first = at;
    while (at != end && *at != '\n' && *at != '\r') ++at;
    const std::string_view text(first, static_cast<std::size_t>(at - first));
    finish_field();
    return text;
  }

  constexpr std::string_view peek_line() const { return Cursor(*this).take_line(); }

  /// Moves past the separator or the line end that is next, if one is.
  constexpr After finish_field() {
    if (at == end) return After::end_of_row;
    if (*at == separator && separator != ' ') {
      ++at;
      return After::field;
    }
    if (*at == '\n' || *at == '\r') {
      at += *at == '\r' && end - at > 1 && at[1] == '\n' ? 2 : 1;
      ++line;
      return After::end_of_row;
    }
    if (!is_blank(*at)) return After::other_text;
    skip_blanks();
    const After after = finish_field();
    return after == After::other_text && separator == ' ' ? After::field : after;
  }

  constexpr After read_field(TextField& field) {
    skip_blanks();
    const char* const first = at;
    field.quoted = at != end && *at == '"';
    if (field.quoted) {
      const std::size_t first_line = line;
      if (!skip_quoted()) return After::end_inside_quotes;
      field.text = trimmed(first + 1, at - 1);
      const After after = finish_field();
      // `"Bob" Lee` is plain text. Across lines, though, a stray quote has swallowed rows.
      if (after != After::other_text || line != first_line) return after;
    }
    skip_bare_text();
    field.text = trimmed(first, at);
    return finish_field();
  }

  /// Calls `visit(index, field)` for each field of a row, and returns how the row ended.
  constexpr After read_row(auto visit) {
    After after = After::field;
    for (std::size_t index = 0; after == After::field; ++index) {
      TextField field;
      after = read_field(field);
      visit(index, field);
    }
    return after;
  }

  /// Whether the line starts with '#', or is a Markdown code fence.
  constexpr bool at_comment() const {
    Cursor c = *this;
    c.skip_blanks();
    const std::string_view text = c.rest();
    if (!text.starts_with('#')) return text.starts_with("```");
    // A spreadsheet's error in the first column is a row that must not vanish.
    if (starts_with_sheet_error(c.peek_line())) return false;
    // So is a cell too narrow for its number, which is saved as ####.
    const std::size_t hashes = text.find_first_not_of('#');
    return hashes < 3 || hashes >= text.size() || separator == ' ' || text[hashes] != separator;
  }

 private:
  constexpr bool skip_quoted() {
    ++at;
    while (at != end) {
      if (*at == '\n' || *at == '\r') {
        finish_field();
      } else if (*at != '"') {
        ++at;
      } else {
        ++at;
        if (at == end || *at != '"') return true;
        ++at;  // A doubled quote stands for one.
      }
    }
    return false;
  }
};

/// The field in that column of a row, or nothing.
constexpr TextField field_at(Cursor row, std::size_t column) {
  TextField found;
  row.read_row([&](std::size_t index, const TextField& field) {
    if (index == column) found = field;
  });
  return found;
}

/// Calls `visit(item)` for each item of a list between commas.
constexpr void for_each_item(std::string_view list, auto visit) {
  Cursor{list.data(), list.data() + list.size()}.read_row(
      [&](std::size_t, const TextField& item) { visit(item.text); });
}

}  // namespace lsqed::table
