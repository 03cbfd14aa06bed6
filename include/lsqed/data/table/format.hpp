#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/lines.hpp>

namespace lsqed::table {

/// For Format::header, where no line holds names.
inline constexpr std::size_t no_header = no_line;

/// What the user says of a table, so that the reader need not guess it.
struct Format {
  char separator = 0;          ///< ' ' is any run of blanks; 0 tells it from the rows.
  char decimal_mark = 0;       ///< '.' or ',', or 0 to tell from the numbers.
  std::size_t header = 0;      ///< The line of the names, or `no_header`; 0 finds it.
  std::string_view skip{};     ///< Lines to pass over, such as "2,5-7,40-".
  std::string_view missing{};  ///< Further codes for a missing value, between commas.
  bool drop_missing = false;
  bool keep_totals = false;  ///< Whether a row that looks like a total or a mean is data.
  bool seconds = false;      ///< Whether dates count seconds even where they have no time.

  constexpr bool skips(std::size_t line) const { return LineList(skip).has(line); }

  /// Whether the line at the cursor can say nothing about the rows.
  constexpr bool passes(const Cursor& line) const { return line.at_comment() || skips(line.line); }

  constexpr Defect defect() const {
    constexpr std::string_view in_fields = "\"#+-.\r\n";
    if (static_cast<unsigned char>(separator) > '~' || is_letter(separator) ||
        is_digit(separator) || contains(in_fields, separator))
      return DefectCause::unusable_separator;
    if (!LineList(skip).valid()) return {DefectCause::not_a_list_of_lines, 0, 0, skip};
    return {};
  }
};

/// A table's text, and what is said of it.
struct Source {
  std::string_view text;
  Format format{};
};

}  // namespace lsqed::table
