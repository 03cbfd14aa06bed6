#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/moments.hpp>

#include "runtime/table/scan.hpp"

namespace lsqed::runtime {

/// Exact moments of decimals at the speed of doubles. Each column is held as whole numbers of a
/// power of ten, in one double or split over two, which the SIMD kernel sums exactly.
class DecimalSums {
 public:
  explicit DecimalSums(std::size_t features);

  /// Adds a row (x, y). False, with nothing added, when a value is too long, or too far in size
  /// from the rest of its column, for two doubles.
  bool add(std::span<const Decimal> row) { return stage(row) || (widen_for(row) && stage(row)); }

  /// To add up to `room()` rows by columns: stage each column, and end the rows that all could.
  std::size_t room() const;
  /// Returns how many of the values, from the first, fit column j as it stands.
  std::size_t stage(std::size_t j, std::span<const ShortDecimal> values);
  void end_rows(std::size_t count);

  /// The moments since the last call. The columns keep their units for the rows to come.
  Moments take();

 private:
  struct Column {
    bool seen = false;
    int exponent = 0;  ///< The unit is 10^exponent.
    int order = 0;     ///< The values that set the unit were below 10^order.
    std::size_t parts = 1;
    std::size_t first_part = 0;
  };

  bool stage(std::span<const Decimal> row);
  bool widen_for(std::span<const Decimal> row);
  void lay_out();
  void sum_block();
  void close_units();
  Moments joined(const Moments& of_parts) const;

  std::vector<Column> columns_;
  std::size_t parts_ = 0;
  std::vector<double> block_;  ///< Column-major, a column for each part.
  std::size_t staged_ = 0;
  std::optional<Accumulator> open_;  ///< The rows in the current units.
  Moments closed_;                   ///< Those in earlier units.
};

}  // namespace lsqed::runtime
