#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/exact/decimal.hpp>

// What the text of one field is: a name, a number, a missing value, a label.

namespace lsqed::table {

namespace detail {

/// Takes one letter off a UTF-8 text, in lower case if it is Latin, Greek or Cyrillic.
constexpr unsigned take_lower(std::string_view& text) {
  unsigned c = static_cast<unsigned char>(text[0]);
  const bool two_bytes = c >= 0xC2 && c <= 0xDF && text.size() > 1;
  if (two_bytes) c = (c & 0x1FU) << 6 | (static_cast<unsigned char>(text[1]) & 0x3FU);
  text.remove_prefix(two_bytes || text.starts_with("\"\"") ? 2 : 1);
  if (!two_bytes) return c >= 'A' && c <= 'Z' ? c + 32 : c + (c >> 7 << 16);
  const auto within = [c](unsigned first, unsigned last) { return first <= c && c <= last; };
  if ((within(0xC0, 0xDE) && c != 0xD7) || within(0x391, 0x3AB) || within(0x410, 0x42F))
    return c + 32;
  if (within(0x400, 0x40F)) return c + 80;
  if (within(0x100, 0x137) || within(0x14A, 0x177)) return c | 1U;
  if (within(0x139, 0x148) || within(0x179, 0x17E)) return c + c % 2;
  return c == 0x3C2 ? 0x3C3 : c;
}

}  // namespace detail

/// Equal but for letter case.
constexpr bool same_name(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty())
    if (detail::take_lower(a) != detail::take_lower(b)) return false;
  return a.empty() && b.empty();
}

template <std::size_t N>
constexpr bool is_one_of(std::string_view text, const std::string_view (&words)[N]) {
  const std::size_t size = text.size();
  for (const std::string_view& word : words)
    if (size == word.size() && same_name(text, word)) return true;
  return false;
}

inline constexpr std::string_view missing_words[] = {
    "NA",      "N/A", "#N/A", "<NA>", "NaN", "-NaN", "NaT", "null", "none",
    "missing", "\\N", "?",    "-",    "--",  "---",  ".",   "–",    "—"};

/// A run of stars is missing too, as Fortran prints one for a value that does not fit.
constexpr bool is_missing(std::string_view text) {
  return without_leading(text, "*").empty() || is_one_of(text, missing_words);
}

/// Reads a field with either decimal mark, or with `point` alone where that is not 0.
constexpr DecimalStatus parse_number(std::string_view text, Decimal& value, char point = 0) {
  if (point == 0) point = contains(text, ',') ? ',' : '.';
  return text.ends_with(',') ? DecimalStatus::malformed : parse_decimal(text, value, point);
}

constexpr bool is_number(std::string_view text) {
  Decimal value{};
  return parse_number(text, value) != DecimalStatus::malformed;
}

/// Whether it is a number with its thousands set apart by `mark`, such as "-12,345.6".
constexpr bool is_grouped(std::string_view text, char mark, char point) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::string_view whole = text.substr(0, text.find(point));
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool between_groups = i != 0 && i < whole.size() && (whole.size() - i) % 4 == 0;
    const bool digit = text[i] >= '0' && text[i] <= '9';
    if (i != whole.size() && (between_groups ? text[i] != mark : !digit)) return false;
  }
  return whole.size() > 4;
}

/// A number with a typo or a unit, such as "1.O", "l.5", "$12" or "3 kg".
constexpr bool resembles_number(std::string_view text) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t first_digit = text.find_first_of(digits);
  if (first_digit == std::string_view::npos) return false;
  std::size_t letters = 0;
  for (const char c : text) letters += is_letter(c) ? 1U : 0U;
  return is_letter(text[0]) ? letters == 1 && contains(text, '.') : letters <= 2;
}

/// Whether `test(word, inner)` holds of any word; an inner word has others on both sides.
constexpr bool any_word(std::string_view text, auto test) {
  const char* const end = text.data() + text.size();
  const char* at = text.data();
  while (at != end && (*at == ' ' || *at == '\t')) ++at;
  for (const char* const first = at; at != end;) {
    const char* const start = at;
    while (at != end && *at != ' ' && *at != '\t') ++at;
    const std::string_view word(start, static_cast<std::size_t>(at - start));
    while (at != end && (*at == ' ' || *at == '\t')) ++at;
    if (test(word, start != first && at != end)) return true;
  }
  return false;
}

inline constexpr std::string_view joining_words[] = {
    "of", "the", "and", "by",  "for", "with", "vs",  "against", "from",  "in",
    "on", "at",  "to",  "per", "is",  "are",  "was", "were",    "after", "during"};

/// Whether a line reads as "type: matrix" or "mean of readings" do, and not as a list of names.
constexpr bool is_sentence(std::string_view line) {
  // Names that are cut short have full stops too, but then seldom the last alone.
  const std::size_t stop = line.find('.');
  const bool ends_line = stop != std::string_view::npos && stop == line.find_last_not_of(" \t\r");
  if (ends_line && stop > 0 && has_lower_case(line.substr(stop - 1, 1))) return true;
  if (contains(line, "from to")) return false;  // The ends of a range, or of an edge.
  return any_word(line, [](std::string_view word, bool inner) {
    return word.ends_with(':') || (inner && has_lower_case(word) && is_one_of(word, joining_words));
  });
}

/// Whether a line is capitalised as "Second calibration run" is. Names seldom are.
constexpr bool is_in_sentence_case(std::string_view line) {
  line = without_leading(line, " \t");
  if (line.size() < 2 || !is_letter(line[0]) || is_lower_case(line[0]) || !contains(line, " "))
    return false;
  return without_leading(line.substr(1), "abcdefghijklmnopqrstuvwxyz ").empty() &&
         !any_word(line, [](std::string_view word, bool) { return word.size() < 3; });
}

/// From the least sure sign of a summary to the surest.
enum class Label {
  other,
  average,  ///< As the next, but also a rating.
  summary,  ///< "Mean", "Total sales": a summary on the last row alone, but elsewhere just a word.
  total,    ///< A summary anywhere, unless the numbers show that it is a category.
  grand_total,
};

// Constants, or the compiler would measure each word again for every field.
inline constexpr std::string_view total_words[] = {"total", "totale", "totaal", "sum"};
inline constexpr std::string_view grand_total_words[] = {"totals", "subtotal", "grand total",
                                                         "summe", "gesamt"};
inline constexpr std::string_view summary_words[] = {"mean",   "average", "avg",
                                                     "median", "all",     "overall"};
inline constexpr std::string_view summary_openings[] = {"total ", "sum of"};

namespace detail {

/// One of 64 bits for the first three letters of a text, in any case.
constexpr std::uint64_t opening_bit(std::string_view text) {
  return std::uint64_t{1} << ((text[0] & 31) + 5 * (text[1] & 31) + 11 * (text[2] & 31)) % 64;
}

/// With these, most text is ruled out in one step.
inline constexpr std::uint64_t label_bits = [] {
  std::uint64_t bits = 0;
  const auto add = [&](const auto& words) {
    for (const std::string_view& word : words) bits |= opening_bit(word);
  };
  add(total_words);
  add(grand_total_words);
  add(summary_words);
  add(summary_openings);
  return bits;
}();

}  // namespace detail

constexpr Label label_of(std::string_view text) {
  if (text.size() < 3 || text[0] <= '9') return Label::other;
  if ((detail::opening_bit(text) & detail::label_bits) == 0) return Label::other;
  const bool colon = text.ends_with(':');
  if (colon) text.remove_suffix(1);
  if (is_one_of(text, total_words)) return colon ? Label::grand_total : Label::total;
  if (is_one_of(text, grand_total_words)) return Label::grand_total;
  const bool summary =
      is_one_of(text, summary_words) || is_one_of(text.substr(0, 6), summary_openings);
  if (!summary) return Label::other;
  return !colon && same_name(text, "average") ? Label::average : Label::summary;
}

/// Whether a text such as "East Total" might label a summary. Only arithmetic can confirm it.
constexpr bool hints_at_summary(std::string_view text) {
  return any_word(text, [](std::string_view word, bool) { return label_of(word) != Label::other; });
}

}  // namespace lsqed::table
