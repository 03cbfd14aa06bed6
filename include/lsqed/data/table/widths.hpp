#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/data/table/words.hpp>

// A header with one name too few or too many is also the sign of rows that are split wrongly, so
// each of these asks for more than the count.

namespace lsqed::table {

namespace detail {

inline constexpr std::string_view remark_names[] = {
    "comment", "comments", "note", "notes", "remark", "remarks", "annotation", "flag", "flags"};

/// Whether the row ends as "1 200" does, which could be one number.
constexpr bool ends_in_thousands(std::string_view row) {
  const std::size_t gap = row.rfind(' ');
  if (gap == std::string_view::npos || gap == 0) return false;
  const std::string_view tail = row.substr(row.find_last_of(" \t", gap - 1) + 1);
  return is_grouped(tail, ' ', '.') || is_grouped(tail, ' ', ',');
}

}  // namespace detail

/// Whether a line has a name for each column of values after the first.
constexpr bool is_one_name_short(const Cursor& names, const RowShape& shape) {
  const Split split(names, names.separator);
  return split.fields + 1 == shape.fields && split.filled == split.fields &&
         names.separator != ',' && shape.notation(1) != Notation::clock;
}

/// Whether the column that such a line leaves without a name counts the rows.
constexpr bool has_row_numbers(const RowShape& shape) {
  const Cursor& row = shape.first_row;
  if (row.separator == ' ' && detail::ends_in_thousands(row.peek_line())) return false;
  return shape.numbered && shape.only_values(shape.fields - 1);
}

/// Whether it is blank above the first field, and each name ends where a later field does, as R
/// and pandas print a frame.
constexpr bool is_aligned(const Cursor& names, const RowShape& shape) {
  const std::string_view above = names.peek_line(), row = shape.first_row.peek_line();
  if (names.separator != ' ' || above.size() != row.size()) return false;
  const auto ends_word = [](std::string_view line, std::size_t i) {
    return line[i] != ' ' && (i + 1 == line.size() || line[i + 1] == ' ');
  };
  const std::size_t label_end = row.find(' ', row.find_first_not_of(' '));
  if (label_end == std::string_view::npos || above.find_first_not_of(' ') < label_end) return false;
  // With a single blank, "1 200" could be one number under one name.
  if (shape.numeric(0) && !shape.numbered && !row.substr(label_end).starts_with("  ")) return false;
  for (std::size_t i = label_end; i < row.size(); ++i)
    if (ends_word(above, i) != ends_word(row, i)) return false;
  return true;
}

/// Whether the last name is that of a column which the rows leave off, as LabVIEW's "Comment" is.
/// Commas and blanks occur within names, so between those only its name can show that.
constexpr bool names_an_absent_column(const Cursor& names, const RowShape& shape) {
  const std::size_t last = shape.fields;
  if (Split(names, names.separator).fields != last + 1 || shape.numeric(last)) return false;
  const std::string_view name = field_at(names, last).text;
  if (is_one_of(name, detail::remark_names)) return true;
  return !name.empty() && names.separator != ',' && names.separator != ' ';
}

}  // namespace lsqed::table
