#include "runtime/table/messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/decimal.hpp>

#include "runtime/text/escape.hpp"

namespace lsqed::runtime {
namespace {

using table::Cause;

std::string list_of(const std::vector<std::string>& names) {
  constexpr std::size_t most = 24;
  if (std::ranges::all_of(names, &std::string::empty))
    return fmt::format("the table has no header, and its columns are 1 to {}", names.size());
  std::string list = "the columns are";
  for (std::size_t j = 0; j < std::min(names.size(), most); ++j)
    list += fmt::format("{} {} \"{}\"", j == 0 ? "" : ",", j + 1, text::excerpt(names[j]));
  return names.size() > most ? fmt::format("{} and {} more", list, names.size() - most) : list;
}

std::string_view number_advice(std::string_view value) {
  const auto only = [&](std::string_view allowed) {
    return value.find_first_not_of(allowed) == std::string_view::npos;
  };
  if (value.starts_with('#'))
    return "mend the cell if it is a spreadsheet error, or put a space after the # of a comment";
  if (table::is_one_of(value, {"inf", "-inf", "+inf", "infinity", "-infinity", "∞"}))
    return "a fit needs finite values";
  if (value.starts_with('(') || value.ends_with('-'))
    return "write a negative number with a minus sign in front";
  if (only("0123456789+-.,' _\u00A0\u202F\u2019") && value.find('-', 1) == std::string_view::npos)
    return "write it with one decimal mark and no thousands separator";
  if (only("0123456789-/:. TZ+"))
    return "write a date or time as a plain number, such as a count of days";
  return table::resembles_number(value) ? "write plain digits, with no unit or symbol"
                                        : "correct it, or choose another column";
}

std::string explain(const table::Problem& problem, const std::vector<std::string>& names) {
  const std::string value = fmt::format("\"{}{}\"", text::printable(problem.text()),
                                        problem.length > problem.text().size() ? "…" : "");
  switch (problem.cause) {
    case Cause::none: break;
    case Cause::utf16_text: return "the file is UTF-16 or UTF-32 text; save it as \"CSV UTF-8\"";
    case Cause::spreadsheet_workbook:
      return "the file is a spreadsheet workbook or a zip archive; save the sheet as CSV";
    case Cause::compressed_file:
      return "the file is compressed; unpack it, or pipe it in and name the file -";
    case Cause::no_rows: return "the table has no rows of data";
    case Cause::no_line_has_two_columns_of_numbers:
      return fmt::format(
          "{} is not a row of numbers, and none was found; a table needs two columns or more, "
          "split by commas, semicolons, tabs or spaces, of plain numbers with no unit or thousands "
          "separator",
          value);
    case Cause::too_many_columns:
      return fmt::format("the table has more than the limit of {} columns", table::max_columns);
    case Cause::too_many_features:
      return fmt::format("the model has more than the limit of {} features, powers included",
                         table::max_features);
    case Cause::row_too_long:
      return fmt::format("the row is longer than the limit of {} bytes", table::max_row_bytes);
    case Cause::quote_never_closed:
      return "a quote opens here and is not closed; close it or remove it";
    case Cause::text_after_closing_quote:
      return "a quote opens here and swallows the lines after it; close it or remove it";
    case Cause::columns_must_be_chosen:
      return fmt::format("choose the columns with --x and --y; {}", list_of(names));
    case Cause::no_such_column:
      return fmt::format("there is no column {}; {}", value, list_of(names));
    case Cause::two_columns_have_that_name:
      return fmt::format("more than one column is named {}, so choose by number; {}", value,
                         list_of(names));
    case Cause::one_column_or_several:
      return fmt::format(
          "{} is ambiguous, as the line above has one name: it could be one number, with a decimal "
          "comma or thousands, or several columns; a table needs two or more, so name each of "
          "them, or choose them by number with --x and --y",
          value);
    case Cause::first_row_is_neither_header_nor_data:
      return fmt::format(
          "{} could be a header or a mistyped first row, as part of it is not a number; correct "
          "the row, or name every column with a word, or start a title with #",
          value);
    case Cause::row_too_short:
      return fmt::format(
          "the row {} has too few fields for the table's {} columns; complete it, or start a note "
          "with #",
          value, names.size());
    case Cause::row_has_too_many_fields:
      return fmt::format(
          "the row has too many fields, with {} after the table's {} columns; look for a thousands "
          "separator, a decimal comma or text that needs quotes",
          value, names.size());
    case Cause::missing_value:
      return fmt::format(
          "the value is missing{}; fill it in, or leave such rows out with --drop-missing",
          problem.length == 0 ? "" : " (" + value + ")");
    case Cause::not_a_number:
      return fmt::format("{} is not a number; {}", value, number_advice(problem.text()));
    case Cause::units_or_second_header_row:
      return fmt::format(
          "{} is not a number, and this looks like a units row, a note or a second header; "
          "keep one line of column names, and remove any other text or start it with #",
          value);
    case Cause::totals_row:
      return "this looks like a totals row or other summary, not data; remove it and any like it, "
             "or start each with \"# \". If it is data, move it among the other rows or change its "
             "label";
    case Cause::comment_or_data:
      return fmt::format(
          "{} could be a comment or a row; put a space after the # for a comment, or quotes around "
          "the label for a row",
          value);
    case Cause::thousands_separator_or_decimal_mark:
      return fmt::format(
          "{} is ambiguous, as its mark could be a decimal mark or a thousands separator; remove "
          "thousands separators, or name the decimal mark with --decimal point or --decimal comma",
          value);
    case Cause::negative_weight: return "the weight is negative; a weight of 0 leaves a row out";
    case Cause::uncertainty_not_above_zero:
      return "the uncertainty is not above zero, so it gives no weight; correct it or remove the "
             "row";
    case Cause::every_weight_is_zero: return "every weight is zero, so no row counts";
    case Cause::too_many_digits:
      return fmt::format("{} has more than the limit of {} digits", value, Decimal::max_digits);
    case Cause::number_out_of_range:
      return fmt::format(
          "{} is out of range; the limit is 1e±{} for decimals, 1.8e308 for doubles and 3.4e38 for "
          "floats; an uncertainty must give a weight that a double can hold",
          problem.length == 0 ? "the value" : value, Decimal::max_order);
  }
  return {};
}

}  // namespace

std::string describe(const table::Problem& problem, const std::vector<std::string>& names) {
  std::string place;
  if (problem.line != 0) place = fmt::format("line {}", problem.line);
  if (problem.column != 0) place += fmt::format(", column {}", problem.column);
  if (problem.column != 0 && problem.column <= names.size() && !names[problem.column - 1].empty())
    place += fmt::format(" ({})", text::excerpt(names[problem.column - 1]));
  return (place.empty() ? place : place + ": ") + explain(problem, names);
}

}  // namespace lsqed::runtime
