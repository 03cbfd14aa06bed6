#pragma once

#include <cstddef>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/lines.hpp>
#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/decimal.hpp>

namespace lsqed::table {

/// The values that one column has in dropped rows, which a spreadsheet's total includes. Their sum
/// is in fixed point, modulo 2^128, so that no order of adding changes it.
struct DroppedValues {
  static constexpr int places = 15;

  UInt128 units;
  std::size_t count;

  constexpr void add(const Decimal& number) {
    constexpr int most = Decimal::short_digits;
    const int shift = number.exponent + places;
    ++count;
    if (number.digits > most || shift < -most || shift > 2 * most) return;
    const auto& tens = lsqed::detail::powers_of_ten;
    const UInt128 size =
        shift < 0 ? number.significand / tens[-shift]
                  : UInt128{number.significand} * tens[shift / 2] * tens[shift - shift / 2];
    units += number.negative ? -size : size;
  }

  constexpr void merge(const DroppedValues& other) {
    units += other.units;
    count += other.count;
  }

  constexpr DroppedValues since(const DroppedValues& earlier) const {
    return {units - earlier.units, count - earlier.count};
  }

  constexpr double sum() const {
    return static_cast<double>(static_cast<Int128>(units)) /
           static_cast<double>(lsqed::detail::powers_of_ten[places]);
  }
};

/// The rows that were passed over. Pieces of a table merge.
struct Skipped {
  std::size_t commented = 0;
  std::size_t dropped = 0;
  LineCount listed;  ///< By the user.
  LineCount rules;
  LineCount notes;                           ///< Below the table.
  LineCount row_notes;                       ///< At the end of a row that was read.
  DroppedValues values[max_features + 1]{};  ///< For x, then y.

  constexpr void merge(const Skipped& later, std::size_t lines_before) {
    listed.merge(later.listed, lines_before);
    rules.merge(later.rules, lines_before);
    notes.merge(later.notes, lines_before);
    row_notes.merge(later.row_notes, lines_before);
    commented += later.commented;
    dropped += later.dropped;
    for (std::size_t j = 0; j <= max_features && later.dropped != 0; ++j)
      values[j].merge(later.values[j]);
  }
};

}  // namespace lsqed::table
