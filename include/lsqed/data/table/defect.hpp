#pragma once

#include <cstddef>
#include <string_view>

namespace lsqed::table {

inline constexpr std::size_t max_columns = 16'384;
inline constexpr std::size_t max_features = 256;
inline constexpr std::size_t max_degree = 30;
inline constexpr std::size_t max_missing_codes = 64;
inline constexpr std::size_t max_row_bytes = std::size_t{1} << 20;
inline constexpr std::size_t max_lines_before_data = 1'000;  ///< Comments and blanks are free.
inline constexpr std::size_t max_opening_bytes = 4 * max_row_bytes;  ///< At run time only.

/// Why a table was refused. The compiler shows these names, so each says its cause.
enum class DefectCause {
  none,
  unusable_separator,
  not_a_list_of_lines,
  too_many_missing_codes,
  header_line_has_no_names,
  utf16_text,
  spreadsheet_workbook,
  compressed_file,
  another_file_format,
  no_rows,
  too_many_lines_before_data,
  too_many_bytes_before_data,
  no_line_has_two_columns_of_numbers,
  too_many_columns,
  too_many_features,
  row_too_long,
  quote_never_closed,
  text_after_closing_quote,
  columns_must_be_chosen,
  no_such_column,
  two_columns_have_that_name,
  one_column_or_several,
  first_row_is_neither_header_nor_data,
  row_too_short,
  row_has_too_many_fields,
  missing_value,
  not_a_number,
  not_true_or_false,
  not_a_date_like_the_first,
  units_or_second_header_row,
  note_among_the_rows,
  totals_row,
  comment_or_data,
  thousands_separator_or_decimal_mark,
  too_many_digits,
  number_out_of_range,
  too_large_for_double,
  too_large_for_float,
  weight_out_of_range,
  negative_weight,
  uncertainty_not_above_zero,
  every_weight_is_zero,
};

/// Converts to true when there is one.
struct Defect {
  DefectCause cause = DefectCause::none;
  std::size_t line = 0;    ///< From 1, or 0 where no line is to blame.
  std::size_t column = 0;  ///< Likewise.
  char excerpt[48]{};      ///< The start of the offending text: a copy, as its buffer is reused.
  std::size_t length = 0;  ///< Of all that text.

  constexpr Defect() = default;
  constexpr Defect(DefectCause why, std::size_t at_line = 0, std::size_t at_column = 0,
                   std::string_view text = {})
      : cause(why), line(at_line), column(at_column), length(text.size()) {
    for (std::size_t i = 0; i < length && i < sizeof excerpt; ++i) excerpt[i] = text[i];
  }

  constexpr explicit operator bool() const { return cause != DefectCause::none; }
  constexpr std::string_view text() const {
    return {excerpt, length < sizeof excerpt ? length : sizeof excerpt};
  }
};

}  // namespace lsqed::table
