#pragma once

#include <cstddef>
#include <cstdint>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/lines.hpp>
#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/decimal.hpp>

namespace lsqed::table {

/// Whether the mark in a number without its sign might separate thousands, as in "12,345".
constexpr bool could_be_thousands(const char* first, const char* end, std::int64_t exponent,
                                  char mark) {
  return exponent == -3 && end - first >= 5 && end - first <= 7 && end[-4] == mark && *first != '0';
}

/// The rows of data whose labels are those of summaries.
struct Summaries {
  std::size_t means = 0;  ///< With a label such as "Mean".
  LineCount totals;       ///< With one such as "Total".
};

/// Questions that only the whole table can settle: whether "1,234" has a decimal mark or a
/// thousands separator, whether a label is a summary's, and whether any data follows a note. Pieces
/// of a table merge.
struct Ambiguities {
  /// What has been seen of one mark.
  struct Mark {
    bool decimal = false;  ///< A number in which it can only be the decimal mark.
    Defect either;         ///< The first in which it could be either.

    constexpr bool seen() const { return decimal || either; }
  };

  Mark point, comma;
  Summaries summaries;
  Defect first_note;          ///< The refusal that it earns if data follows.
  std::size_t last_line = 0;  ///< Of the last row; 0 before the first.

  /// Notes a number that has a mark, and ends at `end`.
  constexpr void note(const Decimal& value, const char* end, std::size_t line, std::size_t column) {
    Mark& mark = value.point == '.' ? point : comma;
    const auto length = static_cast<std::size_t>(end - value.text);
    if (!could_be_thousands(value.text, end, value.exponent, value.point))
      mark.decimal = true;
    else if (!mark.either)
      mark.either = {
          DefectCause::thousands_separator_or_decimal_mark, line, column, {value.text, length}};
  }

  /// Notes a row of data.
  constexpr void note_row(std::size_t line, Label label) {
    last_line = line;
    if (label == Label::total)
      summaries.totals.add(line);
    else if (label != Label::other)
      ++summaries.means;
  }

  /// Appends the ambiguities of a later piece, whose lines were counted after `lines_before`
  /// others.
  constexpr void merge(const Ambiguities& later, std::size_t lines_before) {
    const auto renumbered = [&](Defect defect) {
      defect.line += lines_before;
      return defect;
    };
    const auto merge_mark = [&](Mark& mine, const Mark& theirs) {
      mine.decimal = mine.decimal || theirs.decimal;
      if (!mine.either) mine.either = renumbered(theirs.either);
    };
    merge_mark(point, later.point);
    merge_mark(comma, later.comma);
    summaries.means += later.summaries.means;
    summaries.totals.merge(later.summaries.totals, lines_before);
    if (!first_note) first_note = renumbered(later.first_note);
    if (later.last_line != 0) last_line = later.last_line + lines_before;
  }

  constexpr Defect settle(char separator) const {
    if (first_note && first_note.line < last_line) return first_note;
    if (comma.either && (!comma.decimal || point.seen())) return comma.either;
    // Semicolons are the separator of the countries that write 1.234 for a thousand and more.
    if (point.either && (comma.seen() || (separator == ';' && !point.decimal))) return point.either;
    return {};
  }
};

}  // namespace lsqed::table
