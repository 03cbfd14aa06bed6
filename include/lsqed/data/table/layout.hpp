#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/header.hpp>
#include <lsqed/data/table/problem.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed::table {

/// Which columns to read. Each is a name in any letter case or a number from 1; x may list
/// several between commas, or be "all". In a table of two columns both may be left empty.
struct Selection {
  std::string_view x;
  std::string_view y;
};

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

  /// `text` is the table, or enough of its start.
  constexpr Layout(std::string_view text, const Selection& selection)
      : problem(foreign_format(text)) {
    if (problem) return;
    const Cursor start = skip_preamble(text);
    const Shape shape = find_shape(start);
    if (shape.fields == 0 || shape.fields > max_columns) {
      problem = shape.fields == 0 ? why_no_data(start) : Cause::too_many_columns;
      return;
    }
    const auto wanted = [&](const Header& names) {
      return names_the_selection(names, selection, shape);
    };
    const Top top = find_top(start, shape, wanted);
    header = top.header;
    data = top.data;
    if (!header.present) examine_first_row(shape, wanted);
    measure(shape);
    if (!problem) choose(shape, selection);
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

  /// The column that a text such as "3" numbers, from 1; or 0.
  static constexpr std::size_t number_of(std::string_view text, std::size_t columns) {
    Decimal value{};
    const bool whole = text.find_first_not_of("0123456789") == std::string_view::npos &&
                       parse_decimal(text, value) == DecimalStatus::ok;
    return whole && value.digits < 10 && value.significand <= columns ? value.significand : 0;
  }

  static constexpr void for_each_item(std::string_view list, auto visit) {
    Cursor{list.data(), list.data() + list.size()}.read_row(
        [&](std::size_t, const Field& item) { visit(item.text); });
  }

  static constexpr bool names_the_selection(const Header& names, const Selection& selection,
                                            const Shape& shape) {
    bool any = false, all = true;
    const auto look_up = [&](std::string_view name) {
      if (name.empty() || same_name(name, "all") || number_of(name, shape.fields) != 0) return;
      any = true;
      all = all && names.has(name);
    };
    if (names.has(selection.x))
      look_up(selection.x);
    else
      for_each_item(selection.x, look_up);
    look_up(selection.y);
    const bool named = any ? all : names.has("x") && names.has("y");
    // A title can mention the names too, but seldom in as many fields as the rows have.
    return named && (names.row.separator != ' ' ||
                     Split(names.row, ' ').fields + names.unnamed == shape.fields);
  }

  /// With no header above it, a first row may be one with numbers for names, such as years.
  constexpr void examine_first_row(const Shape& shape, auto wanted) {
    Cursor row = data;
    while (!row.done() && (row.at_comment() || Likeness(row, shape).blank())) row.take_line();
    const Likeness first(row, shape);
    if (wanted(Header{row, true})) {
      header = {row, true};
      data = first.next;
    } else if (first.mixed()) {
      problem = {Cause::first_row_is_neither_header_nor_data, row.line, 0, Cursor(row).take_line()};
    }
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

  constexpr std::size_t find(std::string_view name) {
    if (const std::size_t number = number_of(name, least_fields); number != 0) return number - 1;
    std::size_t column = 0, alike = 0, exact = 0;
    header.for_each([&](std::size_t index, std::string_view own) {
      if (name.empty() || !same_name(own, name)) return;
      if (exact == 0) column = index;
      ++alike;
      exact += own == name ? 1U : 0U;
    });
    if (alike != 1 && exact != 1 && !problem)
      problem = {alike == 0 ? Cause::no_such_column : Cause::two_columns_have_that_name, 0, 0,
                 name};
    return column;
  }

  constexpr void add(std::size_t column) {
    if (chosen.size() < max_features)
      chosen.push_back(column);
    else
      problem = Cause::too_many_features;
  }

  constexpr void choose(const Shape& shape, const Selection& selection) {
    // An empty, unnamed column is a spreadsheet's margin, and does not count.
    Vector<std::size_t, max_columns> real;
    header.for_each([&](std::size_t column, std::string_view name) {
      if (column == header.unnamed && column != 0) real.push_back(0);
      if (column < max_columns && (!name.empty() || shape.filled(column))) real.push_back(column);
    });
    for (std::size_t column = 0; !header.present && column < least_fields; ++column)
      if (shape.filled(column)) real.push_back(column);

    const bool two = real.size() == 2;
    const bool all = same_name(selection.x, "all") && !header.has("all");
    if (!selection.x.empty() && header.has(selection.x))
      add(find(selection.x));
    else if (!selection.x.empty() && !all)
      for_each_item(selection.x, [&](std::string_view name) { add(find(name)); });

    std::size_t y = 0;
    if (!selection.y.empty())
      y = find(selection.y);
    else if (two && chosen.size() == 1)
      y = chosen[0] == real[1] ? real[0] : real[1];
    else if (header.has("y") && (!two || header.has("x")))
      y = find("y");
    else if (two)
      y = real[1];
    else if (!problem)
      problem = Cause::columns_must_be_chosen;

    if (all || (two && selection.x.empty())) {
      for (const std::size_t column : real)
        if (column != y) add(column);
    } else if (selection.x.empty() && header.has("x")) {
      add(find("x"));
    }
    if (chosen.empty() && !problem) problem = Cause::columns_must_be_chosen;
    chosen.push_back(y);
  }
};

}  // namespace lsqed::table
