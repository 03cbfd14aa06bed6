#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/format.hpp>
#include <lsqed/data/table/missing.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/vector.hpp>

// Finds the separator and the columns from the first run of rows that hold numbers.

namespace lsqed::table {

/// One row as one separator splits it.
struct Split {
  Cursor next;  ///< The row after, with that separator.
  std::size_t fields = 0;
  std::size_t filled = 0;
  std::size_t numbers = 0;
  std::size_t values = 0;  ///< Those, and dates and the like.
  std::size_t quoted = 0;
  std::size_t torn = 0;  ///< Fields with a quote that has no partner.

  constexpr Split(Cursor row, char separator) : next(row) {
    next.separator = separator;
    Notation before = Notation::number;
    next.read_row([&](std::size_t, const TextField& field) {
      ++fields;
      filled += field.text.empty() ? 0U : 1U;
      const bool number = is_number(field.text);
      numbers += number ? 1U : 0U;
      const Notation notation = number ? Notation::number : notation_of(field.text);
      // A date and its time are one value, though a blank splits them.
      const bool own = before != Notation::days || notation != Notation::clock;
      values += number || (notation != Notation::number && own) ? 1U : 0U;
      before = notation;
      quoted += field.quoted ? 1U : 0U;
      std::size_t quotes = 0;
      for (const char c : field.text) quotes += c == '"' ? 1U : 0U;
      torn += quotes % 2;
    });
  }

  /// Whether it cuts through text that the other split finds between quotes.
  constexpr bool tears(const Split& other) const { return other.quoted != 0 && torn > other.torn; }
};

/// The first separator, from the rarest in text to the commonest, that gives a row two numbers
/// and keeps its quoted text whole.
constexpr Split best_split(const Cursor& row) {
  const std::string_view line = row.peek_line();
  const auto has = [&](char c) { return contains(line, c); };
  const bool has_blank = has(' ') || has('\t');
  Split best(row, has(',') ? ',' : ' ');
  const auto consider = [&](char separator) {
    const Split split(row, separator);
    const bool better =
        split.numbers >= 2 || split.numbers > best.numbers ||
        (split.numbers == best.numbers && (best.numbers != 0 || split.values >= best.values));
    // Blanks beat commas when they explain the whole row, as in "1,5 2,5".
    const bool blanks_better =
        split.numbers >= 2 && (best.numbers < 2 || split.numbers == split.fields);
    if (split.tears(best)) return;
    if (best.tears(split) || (separator == ' ' ? blanks_better : better)) best = split;
  };
  if (has(',') && has_blank) consider(' ');
  for (const char separator : {'|', ';', '\t'})
    // A quoted field may carry the row's separators on to another line.
    if (has(separator) || has('"')) consider(separator);
  if (!has(',') && has('"') && best.numbers < 2) consider(',');
  return best;
}

/// The best split of a row below a line of words. A separator that this line lacks is only text,
/// as in the list of "A,3;7;9,50", if another gives both lines the same width.
constexpr Split split_row(const Cursor& words, const Cursor& row, const Format& format) {
  if (format.separator != 0) return {row, format.separator};
  const Split best = best_split(row);
  if (words.done() || best.numbers == best.filled) return best;
  if (Split(words, best.next.separator).fields > 1) return best;
  for (const char separator : {'\t', ';', '|', ','}) {
    const Split other(row, separator);
    if (other.numbers != 0 && other.fields >= 2 && other.fields == Split(words, separator).fields)
      return other;
  }
  return best;
}

/// What the rows of data look like.
struct RowShape {
  struct Column {
    bool numeric;       ///< Whether any row has a number here.
    bool filled;        ///< Or anything.
    bool wordy;         ///< Or a word that is no value.
    Notation notation;  ///< Of the values that are not numbers.
    int lead;           ///< How many more of those there are than of numbers.

    constexpr void add(std::string_view text) {
      if (text.empty()) return;
      filled = true;
      if (is_number(text)) {
        numeric = true;
        --lead;
      } else if (const Notation found = notation_of(text); found != Notation::number) {
        // A spreadsheet leaves off a time that is midnight.
        const bool timed = notation == Notation::days && found == Notation::local_seconds;
        if (notation == Notation::number || timed) notation = found;
        ++lead;
      } else {
        wordy = wordy || !(is_missing(text) || resembles_number(text));
      }
    }
  };

  Cursor first_row{};
  std::size_t fields = 0;  ///< In most rows; 0 when no row of data was found.
  Vector<Column, max_columns> columns;
  MissingCodes missing{};
  bool numbered = true;  ///< Whether the first column counts the rows, from 0 or 1.

  constexpr bool numeric(std::size_t column) const {
    return column < columns.size() && columns[column].numeric;
  }
  constexpr bool filled(std::size_t column) const {
    return column < columns.size() && columns[column].filled;
  }

  constexpr Notation notation(std::size_t column) const {
    const bool other = column < columns.size() && columns[column].lead > 0;
    return other ? columns[column].notation : Notation::number;
  }
  constexpr bool only_values(std::size_t column) const {
    return (numeric(column) || notation(column) != Notation::number) && !columns[column].wordy;
  }

  /// The fields up to the last one that holds anything.
  constexpr std::size_t filled_fields() const {
    std::size_t count = fields;
    while (count != 0 && !filled(count - 1)) --count;
    return count;
  }
};

namespace detail {

/// Consecutive rows with one separator and a number in each.
struct RowRun {
  Cursor start{};
  std::size_t rows = 0;
  std::size_t numbers = 0;
  std::size_t values = 0;

  /// It takes more rows with dates, as the settings above a table have those too.
  constexpr bool convincing() const {
    constexpr std::size_t with_numbers = 5, with_dates = 20;
    return (rows >= with_numbers && numbers >= 2 * with_numbers && numbers > rows) ||
           (rows >= with_dates && values > rows);
  }
};

constexpr bool is_no_row(const Cursor& line, const Format& format) {
  return format.passes(line) || is_rule(line.peek_line());
}

constexpr RowRun best_run(Cursor cursor, const Format& format) {
  RowRun best, run;
  Cursor words{};  // The last line with no number.
  for (std::size_t seen = 0; !cursor.done() && seen < max_lines_before_data;) {
    if (is_no_row(cursor, format)) {
      cursor.take_line();
      continue;
    }
    const Split split = split_row(words, cursor, format);
    cursor.separator = split.next.separator;
    if (split.filled != 0) {
      ++seen;
      if (split.numbers == 0) words = cursor;
      const bool holds_data = (split.numbers != 0 || split.values >= 2) && split.fields >= 2;
      if (!holds_data || run.rows == 0 || run.start.separator != cursor.separator) run = {cursor};
      if (holds_data)
        run = {run.start, run.rows + 1, run.numbers + split.numbers, run.values + split.values};
      if (run.numbers >= best.numbers && run.rows != 0) best = run;
      if (run.convincing()) return run;
    }
    cursor = split.next;
  }
  return best;
}

}  // namespace detail

/// Whether a text is that whole number.
constexpr bool is_index(std::string_view text, std::size_t index) {
  Decimal value{};
  return without_leading(text, "0123456789").empty() &&
         parse_decimal(text, value) == DecimalStatus::ok && value.significand == index;
}

constexpr RowShape find_shape(const Cursor& text, const Format& format, MissingCodes missing) {
  const detail::RowRun run = detail::best_run(text, format);
  RowShape shape{run.start, 0, {}, missing};
  Cursor cursor = run.start;
  std::size_t votes = 0;  // A majority vote on the width, so that one odd row is the one blamed.
  std::size_t first_index = 0;
  for (std::size_t rows = 0; rows < run.rows && !cursor.done();) {
    if (detail::is_no_row(cursor, format)) {
      cursor.take_line();
      continue;
    }
    std::string_view label;
    std::size_t fields = 0;
    bool filled = false;
    cursor.read_row([&](std::size_t column, const TextField& field) {
      ++fields;
      filled = filled || !field.text.empty();
      if (column >= max_columns) return;
      if (column == shape.columns.size()) shape.columns.push_back({});
      shape.columns[column].add(field.text);
      if (column == 0) label = field.text;
    });
    if (!filled) continue;
    if (rows == 0 && label == "1") first_index = 1;
    shape.numbered = shape.numbered && is_index(label, first_index + rows);
    ++rows;
    if (votes == 0) shape.fields = fields;
    votes = fields == shape.fields ? votes + 1 : votes - 1;
  }
  shape.numbered = shape.numbered && run.rows >= 2;
  return shape;
}

}  // namespace lsqed::table
