#pragma once

#include <cstddef>
#include <cstdint>

#include <lsqed/data/table/problem.hpp>
#include <lsqed/exact/decimal.hpp>

namespace lsqed::table {

/// Whether the mark in a number without its sign might separate thousands, as in "12,345".
constexpr bool could_be_thousands(const char* first, const char* end, std::int64_t exponent,
                                  char mark) {
  return exponent == -3 && end - first >= 5 && end - first <= 7 && end[-4] == mark && *first != '0';
}

/// Questions that only the whole table can settle: whether "1,234" has a decimal mark or a
/// thousands separator, and whether a label such as "Mean" is on the last row alone. Pieces of a
/// table merge.
struct Doubts {
  /// What has been seen of one mark.
  struct Mark {
    bool decimal = false;  ///< A number in which it can only be the decimal mark.
    Problem either;        ///< The first in which it could be either.

    constexpr bool seen() const { return decimal || either; }
  };

  Mark point, comma;
  std::size_t summaries = 0;  ///< Rows with a label such as "Mean".
  Problem last_summary;       ///< The last row, if it has such a label.
  std::size_t last_line = 0;  ///< Of the last row; 0 before the first.

  /// Notes a number that has a mark, and ends at `end`.
  constexpr void note(const Decimal& value, const char* end, std::size_t line, std::size_t column) {
    Mark& mark = value.point == '.' ? point : comma;
    const auto length = static_cast<std::size_t>(end - value.text);
    if (!could_be_thousands(value.text, end, value.exponent, value.point))
      mark.decimal = true;
    else if (!mark.either)
      mark.either = {
          Cause::thousands_separator_or_decimal_mark, line, column, {value.text, length}};
  }

  /// Notes a row of data, which may have a label such as "Mean".
  constexpr void note_row(std::size_t line, bool summary) {
    last_line = line;
    last_summary.cause = Cause::none;
    if (!summary) return;
    ++summaries;
    last_summary = {Cause::totals_row, line};
  }

  /// Appends the doubts of a later piece, whose lines were counted after `lines_before` others.
  constexpr void merge(const Doubts& later, std::size_t lines_before) {
    const auto renumbered = [&](Problem problem) {
      problem.line += lines_before;
      return problem;
    };
    const auto merge_mark = [&](Mark& mine, const Mark& theirs) {
      mine.decimal = mine.decimal || theirs.decimal;
      if (!mine.either) mine.either = renumbered(theirs.either);
    };
    merge_mark(point, later.point);
    merge_mark(comma, later.comma);
    summaries += later.summaries;
    if (later.last_line == 0) return;
    last_summary = renumbered(later.last_summary);
    last_line = later.last_line + lines_before;
  }

  constexpr Problem settle(char separator) const {
    if (comma.either && (!comma.decimal || point.seen())) return comma.either;
    // Semicolons are the separator of the countries that write 1.234 for a thousand and more.
    if (point.either && (comma.seen() || (separator == ';' && !point.decimal))) return point.either;
    if (summaries == 1) return last_summary;
    return {};
  }
};

}  // namespace lsqed::table
