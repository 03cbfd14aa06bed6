#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/units.hpp>
#include <lsqed/data/table/words.hpp>

// Notes below a table and at the end of a row. Whatever could be a damaged row is not a note.

namespace lsqed::table {

namespace detail {

inline constexpr std::string_view note_openings[] = {
    "source", "sources", "note",   "notes",    "copyright", "©",         "end",
    "eof",    "quelle",  "fuente", "exported", "generated", "downloaded"};
inline constexpr std::string_view scale_words[] = {"hundred",  "thousand", "million", "billion",
                                                   "trillion", "percent",  "dozen"};

/// Whether a field holds a value, or something in the place of one.
constexpr bool stands_for_value(std::string_view text, const Layout& layout) {
  return !text.empty() && (is_value(text) || resembles_number(text) || is_missing(text) ||
                           text[0] == '#' || is_coded(layout.missing(), text));
}

/// "(5 rows)", "[5 rows x 2 columns]" or "5 rows in set", as databases and pandas print.
constexpr bool is_row_count(std::string_view line) {
  const std::string_view count = without_leading(line, "([");
  const std::string_view rest = without_leading(count, "0123456789");
  if (rest.size() == count.size() || !rest.starts_with(" row")) return false;
  const std::string_view after = without_leading(rest.substr(4), "s");
  return after.starts_with(')') || after.starts_with(" x ") || after.starts_with(" in set") ||
         after.starts_with(" selected");
}

/// The words of a line, as any separator would split it.
struct Prose {
  std::size_t words = 0;
  std::size_t values = 0;
  bool opening = false;    ///< Whether the first is a word such as "Source".
  bool heading = false;    ///< Whether a colon follows the first or second.
  bool footnote = false;   ///< Whether it starts with a star.
  bool failure = false;    ///< Whether any is a word such as "error".
  bool full_stop = false;  ///< After the last.

  constexpr Prose(std::string_view line, const Layout& layout) {
    constexpr std::string_view gaps = " \t,;|\"\r\n";
    line = without_leading(line, gaps);
    footnote = line.starts_with('*');
    for (line = without_leading(line, "* "); !line.empty(); line = without_leading(line, gaps)) {
      const std::string_view word = line.substr(0, line.find_first_of(gaps));
      line.remove_prefix(word.size());
      const bool value = stands_for_value(word, layout);
      if (words + values == 0) opening = is_one_of(word.substr(0, word.find(':')), note_openings);
      heading = heading || (words < 2 && values == 0 && !value && word.ends_with(':'));
      failure = failure || is_one_of(word.substr(0, word.find(':')), failure_words);
      full_stop = !value && word.ends_with('.');
      if (value)
        ++values;
      else
        ++words;
    }
  }

  constexpr bool sentence() const { return full_stop && words >= 3 && words > 2 * values; }
  constexpr bool headed() const { return heading && words > values; }

  /// For a line that is narrower or wider than the rows.
  constexpr bool is_note(bool labelled) const {
    if (opening || sentence() || headed() || (footnote && words != 0)) return true;
    return values == 0 && words >= (labelled ? 4U : 2U);
  }

  /// A spreadsheet pads a note to the table's width, but a row may have a label and nothing else.
  constexpr bool is_padded_note(bool labelled, std::size_t filled_fields) const {
    if (opening && (heading || words >= 2)) return true;
    const bool phrase = headed() || footnote || (words >= 3 && values == 0);
    return filled_fields == 1 && (sentence() || (phrase && !labelled));
  }
};

}  // namespace detail

/// Whether a row that is not data could be a note, should no data follow it.
constexpr bool is_note(std::string_view row, const Layout& layout) {
  if (detail::is_row_count(row)) return true;
  const std::string_view start = without_leading(row, " \t,;|\"+-.");
  if (start.empty() || is_digit(start[0])) return false;
  std::size_t fields = 0, filled = 0;
  bool has_value = false;
  Cursor cursor{row.data(), row.data() + row.size(), layout.data.separator};
  cursor.read_row([&](std::size_t column, const TextField& field) {
    ++fields;
    filled += field.text.empty() ? 0U : 1U;
    for (const std::size_t wanted : layout.read)
      has_value = has_value || (wanted == column && detail::stands_for_value(field.text, layout));
  });
  if (has_value) return false;
  const detail::Prose prose(row, layout);
  if (prose.failure && !prose.opening && !prose.sentence()) return false;
  const bool as_wide = fields >= layout.least_fields && fields <= layout.most_fields;
  return as_wide ? prose.is_padded_note(layout.labelled, filled) : prose.is_note(layout.labelled);
}

/// Whether the first field past a row's last column starts a note, such as "Provisional". It could
/// instead be a unit, or the end of a row that a label of two words has pushed along.
constexpr bool starts_note(std::string_view text, Cursor row, const Layout& layout) {
  constexpr std::size_t shortest_word = 4;
  if (!layout.takes_notes) return false;
  const std::string_view word = without_leading(text, "(#* ");
  const bool marked = text == "#" || text == "*";
  if (!marked && (word.size() < shortest_word || !is_letter(word[0]) || detail::is_unit(word) ||
                  detail::stands_for_value(word, layout) || is_one_of(word, detail::scale_words) ||
                  (text[0] == '#' && !has_lower_case(word))))
    return false;
  bool in_place = true;
  row.read_row([&](std::size_t column, const TextField& field) {
    if (column != 0 && column < layout.most_fields && !field.text.empty())
      in_place = in_place && detail::stands_for_value(field.text, layout);
  });
  return in_place;
}

/// Whether no field of a row is at all like a value.
constexpr bool is_all_words(Cursor row) {
  bool words = true;
  row.read_row([&](std::size_t, const TextField& field) {
    words = words && !resembles_number(field.text) && !is_value(field.text) &&
            !field.text.starts_with('#');
  });
  return words;
}

}  // namespace lsqed::table
