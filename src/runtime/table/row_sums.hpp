#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <lsqed/data/table/choice.hpp>
#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/moments.hpp>
#include <lsqed/runtime/table.hpp>

#include "runtime/table/decimal_sums.hpp"
#include "runtime/table/power_sums.hpp"
#include "runtime/table/table_sums.hpp"

namespace lsqed::runtime {

/// The float, for ReadAs::binary32, or else the double that is nearest to a decimal whose text ends
/// by `end`; infinite if it overflows.
double rounded_value(const Decimal& value, ReadAs as, const char* end);

/// The weight, as a double, that a weight or an uncertainty gives; infinite if that is out of
/// range.
double rounded_weight(const Decimal& value, table::Weighting weighting, ReadAs as, const char* end);

/// The moments of a table's rows, read as decimals or as rounded, with any powers taken exactly.
class RowSums {
 public:
  RowSums(std::size_t x_columns, std::size_t degree, ReadAs as, table::Weighting weighting);

  /// Adds a row (x, y, and any weight) whose text ends by `end`, and returns its size. If a value
  /// overflows the type that it is read as, this adds nothing and returns the position of that
  /// value.
  std::size_t add(std::span<const Decimal> row, const char* end) {
    if (as_ != ReadAs::decimal) return add_rounded(row, end);
    if (degree_ > 1 || !decimals_.add(row)) return add_unusual(row, end);
    return row.size();
  }

  /// Where a row's decimals go when they are neither rounded nor raised to powers; else null.
  DecimalSums* as_written() {
    return as_ == ReadAs::decimal && degree_ == 1 ? &decimals_ : nullptr;
  }

  /// The moments since the last call.
  TableSums take();

 private:
  bool weighted() const { return weighting_ != table::Weighting::none; }
  std::size_t add_rounded(std::span<const Decimal> row, const char* end);
  std::size_t add_unusual(std::span<const Decimal> row, const char* end);
  bool raise(std::span<const Decimal> row);
  void sum_block();

  std::size_t x_columns_, features_, degree_;
  ReadAs as_;
  table::Weighting weighting_;
  DecimalSums decimals_;
  std::vector<Decimal> raised_;
  std::vector<double> block_;  ///< Rounded rows, row-major.
  std::optional<Accumulator> rounded_, rounded_weighted_;
  PowerSums others_, others_weighted_;  ///< Rows that neither fast path can hold.
};

}  // namespace lsqed::runtime
