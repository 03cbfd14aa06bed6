#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/choice.hpp>
#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/foreign.hpp>
#include <lsqed/data/table/format.hpp>
#include <lsqed/data/table/header.hpp>
#include <lsqed/data/table/missing.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/data/table/top.hpp>
#include <lsqed/data/table/units.hpp>
#include <lsqed/data/table/widths.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed::table {

/// Everything that must be known before the first row is read.
class Layout {
 public:
  Format format;
  Defect defect;
  Header header;
  Cursor data{};
  std::size_t least_fields = 0;  ///< A row with fewer is short.
  std::size_t most_fields = 0;   ///< Any field past these must be empty, or a note.
  std::size_t absent = dynamic;  ///< A last column that has a name, but that the rows leave off.
  bool labelled = false;         ///< Whether the first column holds text.
  bool takes_notes = false;      ///< Whether a word after the last column may be a note.
  Vector<std::size_t, max_features + 1> chosen;  ///< The columns of x from 0, then that of y.
  Vector<std::size_t, max_features + 2> read;    ///< Those, and then that of any weights.
  Vector<Notation, max_features + 2> notations;  ///< Of each that is read.
  Weighting weighting;
  Vector<std::size_t, max_features> index;  ///< The unnamed columns that were left out.

  /// The text is the table, or enough of its start.
  constexpr Layout(const Source& source, const Selection& selection)
      : format(source.format), defect(format.defect()), weighting(selection.weighting) {
    if (!format.missing.empty())
      for_each_item(format.missing, [&](std::string_view code) { add_code(code); });
    if (defect) return;
    const Cursor start = find_start(source.text);
    if (defect) return;
    const RowShape shape = find_shape(header.present ? data : start, format, missing());
    if (shape.fields == 0 || shape.fields > max_columns) {
      defect = shape.fields == 0 ? why_no_data(start, format) : DefectCause::too_many_columns;
      return;
    }
    find_top(start, shape, selection);
    measure(shape);
    if (!defect) choose(shape, selection);
  }

  constexpr MissingCodes missing() const { return {codes_.begin(), codes_.size()}; }

 private:
  constexpr void add_code(std::string_view code) {
    if (codes_.size() < max_missing_codes)
      codes_.push_back(MissingCode(code));
    else
      defect = DefectCause::too_many_missing_codes;
  }

  /// Passes a byte-order mark, and whatever is known to stand above the header.
  constexpr Cursor find_start(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    Cursor cursor{text.data(), text.data() + text.size()};
    if (format.separator != 0) cursor.separator = format.separator;
    const bool header_named = format.header != 0 && format.header != no_header;
    // Lines that the user passes over may hold any text.
    const Defect foreign = foreign_format(text);
    const bool excused = format.skips(1) || (header_named && format.header > 1);
    if (foreign.cause != DefectCause::another_file_format || !excused) defect = foreign;
    if (header_named) return take_named_header(cursor);
    return text.starts_with("NIST/ITL StRD") ? past_report(cursor) : cursor;
  }

  constexpr Cursor take_named_header(Cursor cursor) {
    while (!cursor.done() && cursor.line < format.header) cursor.take_line();
    Cursor names = cursor;
    names.skip_blanks();
    if (names.rest().starts_with('#') && names.at_comment()) cursor.at = names.at + 1;
    if (!defect && without_leading(cursor.peek_line(), " \t,;").empty())
      defect = {DefectCause::header_line_has_no_names, format.header};
    header = {cursor, true};
    data = cursor;
    data.take_line();
    return cursor;
  }

  /// A NIST reference file opens with a report. Its column names follow its second "Data:".
  static constexpr Cursor past_report(Cursor cursor) {
    constexpr std::string_view mark = "Data:";
    for (int seen = 0; !cursor.done(); cursor.take_line()) {
      if (cursor.rest().starts_with(mark)) ++seen;
      if (seen < 2) continue;
      cursor.at += mark.size();
      break;
    }
    return cursor;
  }

  constexpr void find_top(Cursor start, const RowShape& shape, const Selection& selection) {
    start.separator = shape.first_row.separator;
    TopFinder finder(shape, format);
    if (format.header == no_header) {
      data = start;
    } else if (header.present) {
      const Likeness line(start, shape);
      header = finder.header_at(start, line, [](const Header&) { return true; });
      data = line.next;
    } else {
      const Top top = finder(
          start, [&](const Header& names) { return names_the_selection(names, selection, shape); });
      header = top.header;
      data = top.data;
      if (!header.present) examine_first_row(shape, selection);
      if (top.one_name && !header.present && !defect) examine_commas(selection);
    }
    if (header.present) pass_units(shape);
  }

  /// Passes the rules and the rows of units that follow the header.
  constexpr void pass_units(const RowShape& shape) {
    constexpr std::size_t most_rows = 4;
    Cursor row = data;
    for (std::size_t rows = 0; rows < most_rows && !row.done();) {
      const std::string_view text = row.peek_line();
      if (format.skips(row.line) || without_leading(text, " \t,;").empty()) {
        row.take_line();
        continue;
      }
      // Markdown allows a rule of single dashes.
      const bool rule = is_rule(text) || (rows == 0 && text.starts_with("| - | -") &&
                                          without_leading(text, "|- ").empty());
      if (row.at_comment() || !(rule || is_units_row(row, shape))) return;
      row = Split(row, row.separator).next;
      data = row;
      ++rows;
    }
  }

  /// With no header above it, a first row may be one with numbers for names, such as years.
  constexpr void examine_first_row(const RowShape& shape, const Selection& selection) {
    Cursor row = data;
    while (!row.done() && (format.passes(row) || Likeness(row, shape).blank())) row.take_line();
    const Likeness first(row, shape);
    if (names_the_selection(Header{row, true}, selection, shape)) {
      header = {row, true};
      data = first.next;
    } else if (first.mixed()) {
      defect = {DefectCause::first_row_is_neither_header_nor_data, row.line, 0, row.peek_line()};
    }
  }

  /// Under one name, rows such as "1,5" or "12,345.6" may be one number each. To choose a later
  /// column by its number is to say that they are not.
  constexpr void examine_commas(const Selection& selection) {
    constexpr std::size_t rows_to_try = 100;
    const auto later = [](std::string_view name) {
      return detail::number_of(name, max_columns) > 1;
    };
    if (data.separator != ',' || format.separator != 0) return;
    if (later(selection.x) || later(selection.y)) return;
    Defect ambiguity;
    for (Cursor row = data; !row.done() && row.line < data.line + rows_to_try;) {
      const bool passed = format.passes(row);
      const std::size_t line = row.line;
      const std::string_view whole = row.take_line();
      const std::string_view text = trimmed(whole.data(), whole.data() + whole.size());
      if (passed || is_missing(text)) continue;
      if (!is_number(text) && !is_grouped(text, ',', '.') && !is_grouped(text, '.', ',')) return;
      if (!ambiguity) ambiguity = {DefectCause::one_column_or_several, line, 0, text};
    }
    defect = ambiguity;
  }

  constexpr void measure(const RowShape& shape) {
    labelled = !shape.numeric(0);
    most_fields = header.present ? 0 : shape.fields;
    header.for_each([&](std::size_t column, std::string_view name) {
      most_fields = column + 1;
      if (!name.empty()) least_fields = column + 1;
    });
    const std::size_t filled =
        shape.filled_fields() < most_fields ? shape.filled_fields() : most_fields;
    if (least_fields < filled) least_fields = filled;
    if (header.present && header.unnamed == 0 && names_an_absent_column(header.row, shape)) {
      absent = shape.fields;
      least_fields = shape.fields;
    }
    // What most rows have is a column, and then the names may be over the wrong ones.
    takes_notes = shape.only_values(most_fields - 1) && shape.filled_fields() <= most_fields;
    if (most_fields > max_columns) defect = DefectCause::too_many_columns;
  }

  constexpr void choose(const RowShape& shape, const Selection& selection) {
    const Choice choice(selection, header, shape, least_fields, absent);
    chosen = choice.columns;
    for (const std::size_t column : chosen) read.push_back(column);
    if (weighting != Weighting::none) read.push_back(choice.weights);
    index = choice.index;
    defect = choice.defect;
    for (const std::size_t column : read) {
      // "all" takes an unnamed last column if any row fills it, and then every row must.
      if (column >= least_fields) least_fields = column + 1;
      const Notation notation = shape.notation(column);
      const bool in_seconds = notation == Notation::days && format.seconds;
      notations.push_back(in_seconds ? Notation::local_seconds : notation);
      if (column == 0 && notation != Notation::number) labelled = false;
    }
  }

  Vector<MissingCode, max_missing_codes> codes_;
};

}  // namespace lsqed::table
