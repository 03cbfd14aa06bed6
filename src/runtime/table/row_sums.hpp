#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/moments.hpp>
#include <lsqed/runtime/table.hpp>

#include "runtime/table/decimal_sums.hpp"
#include "runtime/table/power_sums.hpp"

namespace lsqed::runtime {

/// The F nearest to a decimal whose text ends by `end`; infinite if it overflows.
template <Binary F>
F nearest_to_decimal(const Decimal& value, const char* end);

/// The moments of a table's rows, read as decimals or as rounded, with any powers taken exactly.
class RowSums {
 public:
  RowSums(std::size_t x_columns, std::size_t degree, ReadAs as);

  /// Adds a row (x, y) whose text ends by `end`, and returns its size. If a value overflows the
  /// type that it is read as, this adds nothing and returns the position of that value.
  std::size_t add(std::span<const Decimal> row, const char* end) {
    if (as_ != ReadAs::decimal) return add_rounded(row, end);
    if (degree_ > 1 || !decimals_.add(row)) add_unusual(row);
    return row.size();
  }

  /// Where a row's decimals go when they are neither rounded nor raised to powers; else null.
  DecimalSums* as_written() {
    return as_ == ReadAs::decimal && degree_ == 1 ? &decimals_ : nullptr;
  }

  /// The moments since the last call.
  Moments take();

 private:
  std::size_t add_rounded(std::span<const Decimal> row, const char* end);
  void add_unusual(std::span<const Decimal> row);
  bool raise(std::span<const Decimal> row);
  void sum_block();

  std::size_t features_, degree_;
  ReadAs as_;
  DecimalSums decimals_;
  std::vector<Decimal> raised_;
  std::vector<double> block_;  ///< Rounded rows, row-major.
  std::optional<Accumulator> rounded_;
  PowerSums others_;  ///< Rows that neither fast path can hold.
};

}  // namespace lsqed::runtime
