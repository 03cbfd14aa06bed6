#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/words.hpp>

// A line that starts with '#' and has the shape of a row is either counted or refused.

namespace lsqed::table {

struct Comment {
  bool is_row = false;  ///< A row that somebody commented out.
  Defect defect{};
};

namespace detail {

struct Resemblance {
  std::string_view first;  ///< The first field.
  bool row = false;        ///< Whether the line is as wide as a row, with values in the others.
};

constexpr Resemblance resemblance(std::string_view line, const Layout& layout) {
  const char separator = layout.data.separator;
  Resemblance result;
  std::size_t fields = 0, values = 0, words = 0;
  bool too_wide = false;
  Cursor cursor{line.data(), line.data() + line.size(), separator};
  cursor.read_row([&](std::size_t column, const TextField& field) {
    ++fields;
    if (column == 0) result.first = field.text;
    if (column == 0 || field.text.empty()) return;
    too_wide = too_wide || column >= layout.most_fields;
    bool chosen = false;
    for (const std::size_t wanted : layout.chosen) chosen = chosen || wanted == column;
    if (is_value(field.text) || (field.text[0] == '#' && separator != ' '))
      ++values;
    else if (chosen && !is_missing(field.text))
      ++words;
  });
  result.row = fields >= layout.least_fields && !too_wide && values > words;
  return result;
}

/// Whether what follows the '#', in a column of numbers, is a person's and not a spreadsheet's.
constexpr bool is_typed(std::string_view word, char separator) {
  return is_value(word) || label_of(word) != Label::other ||
         has_lower_case(separator == ' ' ? word : word.substr(0, 1));
}

}  // namespace detail

constexpr Comment judge_comment(std::string_view text, std::size_t line, const Layout& layout) {
  const char separator = layout.data.separator;
  const detail::Resemblance whole = detail::resemblance(text, layout);
  if (!whole.first.starts_with('#')) return {};
  const std::string_view word = without_leading(whole.first, "#");
  const bool spaced = word.starts_with(' ') || (separator == ' ' && whole.first == "#");
  if (spaced || !whole.row) {
    const detail::Resemblance rest = detail::resemblance(without_leading(text, "# \t"), layout);
    return {rest.row && (layout.labelled || is_value(rest.first))};
  }
  if (layout.labelled) return {false, {DefectCause::comment_or_data, line, 1, text}};
  if (detail::is_typed(word, separator)) return {true};
  return {false, {DefectCause::not_a_number, line, 1, whole.first}};
}

}  // namespace lsqed::table
