#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/choice.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/header.hpp>
#include <lsqed/data/table/problem.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed::table {

/// Everything that must be known before the first row is read.
class Layout {
 public:
  Problem problem;
  Header header;
  Cursor data{};
  std::size_t least_fields = 0;                  ///< A row with fewer is short.
  std::size_t most_fields = 0;                   ///< Any field past these must be empty.
  bool labelled = false;                         ///< Whether the first column holds text.
  Vector<std::size_t, max_features + 1> chosen;  ///< The columns of x from 0, then that of y.
  Vector<std::size_t, max_features + 2> read;    ///< Those, and then that of any weights.
  Weighting weighting;
  Vector<std::size_t, max_features> index;  ///< The unnamed columns that "all" left out.
  MissingCodes missing;

  /// `text` is the table, or enough of its start.
  constexpr Layout(std::string_view text, const Selection& selection, MissingCodes codes = {})
      : problem(foreign_format(text)), weighting(selection.weighting), missing(codes) {
    if (problem) return;
    const Cursor start = skip_preamble(text);
    const Shape shape = find_shape(start, missing);
    if (shape.fields == 0 || shape.fields > max_columns) {
      problem = shape.fields == 0 ? why_no_data(start) : Cause::too_many_columns;
      return;
    }
    const auto wanted = [&](const Header& names) {
      return names_the_selection(names, selection, shape);
    };
    const Top top = TopFinder(shape)(start, wanted);
    header = top.header;
    data = top.data;
    if (!header.present) examine_first_row(shape, selection);
    if (top.one_name && !header.present && !problem) examine_commas(selection);
    measure(shape);
    if (problem) return;
    const Choice choice(selection, header, shape, least_fields);
    chosen = choice.columns;
    for (const std::size_t column : chosen) read.push_back(column);
    if (weighting != Weighting::none) read.push_back(choice.weights);
    index = choice.index;
    problem = choice.problem;
    // "all" takes an unnamed last column if any row fills it, and then every row must.
    for (const std::size_t column : read)
      if (column >= least_fields) least_fields = column + 1;
  }

 private:
  static constexpr Cause foreign_format(std::string_view text) {
    if (text.starts_with("PK\x03\x04") || text.starts_with("\xD0\xCF\x11\xE0"))
      return Cause::spreadsheet_workbook;
    if (text.starts_with("\x1F\x8B") || text.starts_with("\x28\xB5\x2F\xFD") ||
        text.starts_with("\xFD"
                         "7zXZ"))
      return Cause::compressed_file;
    const bool zero_bytes =
        text.size() >= 4 && ((text[0] == 0 && text[2] == 0) || (text[1] == 0 && text[3] == 0));
    return text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || zero_bytes
               ? Cause::utf16_text
               : Cause::none;
  }

  /// Passes a byte-order mark, and the report that opens a NIST reference file. Its column names
  /// follow its second "Data:".
  static constexpr Cursor skip_preamble(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    Cursor cursor{text.data(), text.data() + text.size()};
    if (!text.starts_with("NIST/ITL StRD")) return cursor;
    constexpr std::string_view mark = "Data:";
    for (int seen = 0; !cursor.done(); cursor.take_line()) {
      if (!cursor.rest().starts_with(mark) || ++seen < 2) continue;
      cursor.at += mark.size();
      break;
    }
    return cursor;
  }

  static constexpr Problem why_no_data(Cursor cursor) {
    Problem last = Cause::no_rows;
    for (std::size_t seen = 0; !cursor.done() && seen < 2;) {
      const bool comment = cursor.at_comment();
      const std::size_t line = cursor.line;
      const std::string_view text = cursor.take_line();
      if (comment || text.find_first_not_of(" \t,;") == std::string_view::npos) continue;
      if (++seen == 2 || resembles_number(text))
        last = {Cause::no_line_has_two_columns_of_numbers, line, 0, text};
    }
    return last;
  }

  /// With no header above it, a first row may be one with numbers for names, such as years.
  constexpr void examine_first_row(const Shape& shape, const Selection& selection) {
    Cursor row = data;
    while (!row.done() && (row.at_comment() || Likeness(row, shape).blank())) row.take_line();
    const Likeness first(row, shape);
    if (names_the_selection(Header{row, true}, selection, shape)) {
      header = {row, true};
      data = first.next;
    } else if (first.mixed()) {
      problem = {Cause::first_row_is_neither_header_nor_data, row.line, 0, Cursor(row).take_line()};
    }
  }

  /// Under one name, rows such as "1,5" or "12,345.6" may be one number each. To choose a later
  /// column by its number is to say that they are not.
  constexpr void examine_commas(const Selection& selection) {
    constexpr std::size_t rows_to_try = 100;
    const auto later = [](std::string_view name) {
      return detail::number_of(name, max_columns) > 1;
    };
    if (data.separator != ',' || later(selection.x) || later(selection.y)) return;
    Problem doubt;
    for (Cursor row = data; !row.done() && row.line < data.line + rows_to_try;) {
      const bool comment = row.at_comment();
      const std::size_t line = row.line;
      const std::string_view whole = row.take_line();
      const std::string_view text = trimmed(whole.data(), whole.data() + whole.size());
      if (comment || is_missing(text)) continue;
      if (!is_number(text) && !is_grouped(text, ',', '.') && !is_grouped(text, '.', ',')) return;
      if (!doubt) doubt = {Cause::one_column_or_several, line, 0, text};
    }
    problem = doubt;
  }

  constexpr void measure(const Shape& shape) {
    labelled = !shape.numeric(0);
    most_fields = header.present ? 0 : shape.fields;
    header.for_each([&](std::size_t column, std::string_view name) {
      most_fields = column + 1;
      if (!name.empty()) least_fields = column + 1;
    });
    const std::size_t filled =
        shape.filled_fields() < most_fields ? shape.filled_fields() : most_fields;
    if (least_fields < filled) least_fields = filled;
    if (most_fields > max_columns) problem = Cause::too_many_columns;
  }
};

}  // namespace lsqed::table
