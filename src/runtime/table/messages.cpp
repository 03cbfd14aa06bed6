#include "runtime/table/messages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/decimal.hpp>

#include "runtime/text/escape.hpp"

namespace lsqed::runtime {
namespace {

using table::DefectCause;

std::string list_of(const std::vector<std::string>& names) {
  constexpr std::size_t most = 24;
  if (std::ranges::all_of(names, &std::string::empty))
    return fmt::format("the table has no header, and its columns are 1 to {}", names.size());
  std::string list = "the columns are";
  for (std::size_t j = 0; j < std::min(names.size(), most); ++j)
    list += fmt::format("{} {} \"{}\"", j == 0 ? "" : ",", j + 1, text::excerpt(names[j]));
  return names.size() > most ? fmt::format("{} and {} more", list, names.size() - most) : list;
}

/// "3 Apr 2020", "03/04/2020", "3.4.2020 14:30" or "14:30".
bool is_like_a_date(std::string_view value) {
  for (const char* month :
       {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"})
    if (table::contains(value, month)) return std::ranges::any_of(value, table::is_digit);
  if (!table::without_leading(value, "0123456789-/:. TZ+APM").empty()) return false;
  const bool dotted = std::ranges::count(value, '.') == 2 && !table::is_grouped(value, '.', ',');
  return dotted ||
         value.substr(0, value.size() - 1).find_first_of("-/:", 1) != std::string_view::npos;
}

std::string_view number_advice(std::string_view value) {
  const auto only = [&](std::string_view allowed) {
    return value.find_first_not_of(allowed) == std::string_view::npos;
  };
  if (value.starts_with('#'))
    return "mend the cell if it is a spreadsheet error, or put a space after the # of a comment";
  if (table::is_one_of(value, {"inf", "-inf", "+inf", "infinity", "-infinity", "∞"}))
    return "a fit needs finite values";
  if (table::notation_of(value) != table::Notation::number)
    return "the column starts with numbers, so write every row as one";
  if (is_like_a_date(value))
    return "a date needs its year first and no doubt about the day and month, as in 2020-04-03 or "
           "2020-04-03T14:30:00, and a time alone needs its seconds";
  if (value.starts_with('(') || value.ends_with('-'))
    return "write a negative number with a minus sign in front";
  if (only("0123456789+-.,' _\u00A0\u202F\u2019") && value.find('-', 1) == std::string_view::npos)
    return "write it with one decimal mark and no thousands separator";
  return table::resembles_number(value) ? "write plain digits, with no unit or symbol"
                                        : "correct it, choose another column, or name it with "
                                          "--missing if it stands for no value";
}

std::string explain(const table::Defect& defect, const std::vector<std::string>& names) {
  const std::string value = fmt::format("\"{}{}\"", text::printable(defect.text()),
                                        defect.length > defect.text().size() ? "…" : "");
  switch (defect.cause) {
    case DefectCause::none: break;
    case DefectCause::unusable_separator:
      return "the separator must be one ASCII character that is not a letter, a digit, a line end "
             "or any of \" # + - .";
    case DefectCause::not_a_list_of_lines:
      return fmt::format("{} is not a list of lines to skip, such as 2,5-7,40-", value);
    case DefectCause::too_many_missing_codes:
      return fmt::format("there are more than the limit of {} codes for a missing value",
                         table::max_missing_codes);
    case DefectCause::header_line_has_no_names:
      return "this line was named as the header, but it is empty or past the end of the file";
    case DefectCause::utf16_text:
      return "the file is UTF-16 or UTF-32 text; save it as \"CSV UTF-8\"";
    case DefectCause::spreadsheet_workbook:
      return "the file is a spreadsheet workbook or a zip archive; save the sheet as CSV";
    case DefectCause::compressed_file:
      return fmt::format(
          "the file is compressed with {}; unpack it, or pipe it in unpacked and "
          "name the file -",
          defect.text());
    case DefectCause::another_file_format:
      return fmt::format("the file is {}, not a table of text; export it as CSV", defect.text());
    case DefectCause::too_many_lines_before_data:
      return fmt::format(
          "the first row of numbers is below more than the limit of {} lines of "
          "text; pass over them with --skip 1-N or --header LINE",
          table::max_lines_before_data);
    case DefectCause::too_many_bytes_before_data:
      return fmt::format(
          "no row of data starts within the limit of {} MiB of comments and other "
          "text; cut them off first, as grep -v '^#' does",
          table::max_opening_bytes >> 20);
    case DefectCause::no_rows: return "the table has no rows of data";
    case DefectCause::no_line_has_two_columns_of_numbers:
      return fmt::format(
          "{} is not a row of numbers, and none was found; a table needs two columns or more, "
          "split by commas, semicolons, tabs or spaces, of plain numbers with no unit or thousands "
          "separator",
          value);
    case DefectCause::too_many_columns:
      return fmt::format("the table has more than the limit of {} columns", table::max_columns);
    case DefectCause::too_many_features:
      return fmt::format("the model has more than the limit of {} features, powers included",
                         table::max_features);
    case DefectCause::row_too_long:
      return fmt::format("the row is longer than the limit of {} bytes", table::max_row_bytes);
    case DefectCause::quote_never_closed:
      return "a quote opens here and is not closed; close it or remove it";
    case DefectCause::text_after_closing_quote:
      return "a quote opens here and swallows the lines after it; close it or remove it";
    case DefectCause::columns_must_be_chosen:
      return fmt::format("choose the columns with --x and --y; {}", list_of(names));
    case DefectCause::no_such_column:
      return fmt::format("there is no column {}; {}", value, list_of(names));
    case DefectCause::two_columns_have_that_name:
      return fmt::format("more than one column is named {}, so choose by number; {}", value,
                         list_of(names));
    case DefectCause::one_column_or_several:
      return fmt::format(
          "{} is ambiguous, as the line above has one name: it could be one number, with a decimal "
          "comma or thousands, or several columns; a table needs two or more, so name each of "
          "them, or choose them by number with --x and --y, or say --separator comma",
          value);
    case DefectCause::first_row_is_neither_header_nor_data:
      return fmt::format(
          "{0} could be a header or a mistyped first row, as part of it is not a number; correct "
          "the row, or say that it is the header with --header {1} or a title with --skip {1}",
          value, defect.line);
    case DefectCause::row_too_short:
      return fmt::format(
          "the row {} has too few fields for the table's {} columns; complete it, or pass over it "
          "with --skip {}",
          value, names.size(), defect.line);
    case DefectCause::row_has_too_many_fields:
      return fmt::format(
          "the row has too many fields, with {} after the table's {} columns; look for a thousands "
          "separator, a decimal comma or text that needs quotes",
          value, names.size());
    case DefectCause::missing_value:
      return fmt::format(
          "the value is missing{}; fill it in, or leave such rows out with --drop-missing",
          defect.length == 0 ? "" : " (" + value + ")");
    case DefectCause::not_a_number:
      return fmt::format("{} is not a number; {}", value, number_advice(defect.text()));
    case DefectCause::not_true_or_false:
      return fmt::format("{} is not true, false, yes or no, as the column's first rows are", value);
    case DefectCause::not_a_date_like_the_first:
      return fmt::format(
          "{} is not a real date or time in the form of the column's first rows; "
          "give a zone on every row or on none, and say --seconds if only later "
          "rows have a time",
          value);
    case DefectCause::note_among_the_rows:
      return fmt::format(
          "{} is not a row of data, and is no closing note as data follows it; "
          "correct it, or pass over it with --skip {}",
          value, defect.line);
    case DefectCause::units_or_second_header_row:
      return fmt::format(
          "{} is not a number, and this looks like a units row, a note or a second header; "
          "correct it, or pass over it with --skip {}",
          value, defect.line);
    case DefectCause::totals_row:
      return fmt::format(
          "this looks like a totals row or other summary, not data; pass over it "
          "and any like it with --skip {}, or say --keep-totals if it is data",
          defect.line);
    case DefectCause::comment_or_data:
      return fmt::format(
          "{} could be a comment or a row; put a space after the # for a comment, or quotes around "
          "the label for a row",
          value);
    case DefectCause::thousands_separator_or_decimal_mark:
      return fmt::format(
          "{} is ambiguous, as its mark could be a decimal mark or a thousands separator; remove "
          "thousands separators, or name the decimal mark with --decimal point or --decimal comma",
          value);
    case DefectCause::negative_weight:
      return "the weight is negative; a weight of 0 leaves a row out";
    case DefectCause::uncertainty_not_above_zero:
      return "the uncertainty is not above zero, so it gives no weight; correct it or remove the "
             "row";
    case DefectCause::every_weight_is_zero: return "every weight is zero, so no row counts";
    case DefectCause::too_many_digits:
      return fmt::format("{} has more than the limit of {} digits", value, Decimal::max_digits);
    case DefectCause::number_out_of_range:
      return fmt::format(
          "{0} is out of range; a number must be below 1e{1} in size, and at least 1e-{1} unless "
          "it is 0",
          value, Decimal::max_order);
    case DefectCause::too_large_for_double:
      return "the value is out of range for a double, which ends near 1.8e308";
    case DefectCause::too_large_for_float:
      return "the value is out of range for a float, which ends near 3.4e38";
    case DefectCause::weight_out_of_range:
      return "the weight that this gives is out of range, as it would round to 0 or overflow";
  }
  return {};
}

}  // namespace

std::string describe(const table::Defect& defect, const std::vector<std::string>& names) {
  std::string place;
  if (defect.line != 0) place = fmt::format("line {}", defect.line);
  if (defect.column != 0) place += fmt::format(", column {}", defect.column);
  if (defect.column != 0 && defect.column <= names.size() && !names[defect.column - 1].empty())
    place += fmt::format(" ({})", text::excerpt(names[defect.column - 1]));
  return (place.empty() ? place : place + ": ") + explain(defect, names);
}

}  // namespace lsqed::runtime
