#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <lsqed/data/table/choice.hpp>
#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/moments.hpp>

#include "runtime/table/scan.hpp"
#include "runtime/table/table_sums.hpp"

namespace lsqed::runtime {

/// Exact moments of decimals at the speed of doubles. Each column is held as whole numbers of a
/// power of ten, in one double or split over two or three, which the SIMD kernel sums exactly.
class DecimalSums {
 public:
  DecimalSums(std::size_t features, table::Weighting weighting);

  /// Adds a row (x, y, and any weight). False, with nothing added, when a value is too long, or too
  /// far in size from the rest of its column, for its doubles.
  bool add(std::span<const Decimal> row) { return stage(row) || (widen_for(row) && stage(row)); }

  /// To add up to `room()` rows by columns: stage each column, and end the rows that all could.
  std::size_t room() const;
  /// Returns how many of the values, from the first, fit column j as it stands.
  std::size_t stage(std::size_t j, std::span<const ShortDecimal> values);
  void end_rows(std::size_t count);

  /// The moments since the last call. The columns keep their units for the rows to come.
  TableSums take();

 private:
  struct Column {
    bool seen = false;
    int exponent = 0;  ///< The unit is 10^exponent.
    int order = 0;     ///< The values that set the unit were below 10^order.
    std::size_t parts = 1;
    std::size_t first_part = 0;

    /// Whether a value is a whole number of units, with at most so many digits.
    bool holds(const Decimal& value, int digits) const;
  };

  bool stage(std::span<const Decimal> row);
  bool widen_for(std::span<const Decimal> row);
  void deepen_for(std::span<const Decimal> row);
  void lay_out();
  void sum_block();
  void close_units();
  void sum_weighted(MatrixView<double> x, MatrixView<double> y);
  Moments joined(const Moments& of_parts, std::size_t rows, int weight_exponent) const;
  bool weighted() const { return weighting_ != table::Weighting::none; }

  std::size_t features_;
  table::Weighting weighting_;
  std::vector<Column> columns_;  ///< Uncertainties are held as their weights, with no unit.
  std::size_t parts_ = 0;        ///< Of x and y.
  std::vector<double> block_;    ///< Column-major, a column for each part.
  std::size_t staged_ = 0;
  std::size_t strains_ = 0;  ///< Rows, close together, that two parts did not hold.
  std::size_t rows_since_strain_ = 0;
  std::optional<Accumulator> open_;  ///< The rows in the current units.
  std::optional<Accumulator> open_weighted_;
  std::size_t open_weightless_ = 0;  ///< How many of those have the weight 0.
  TableSums closed_;                 ///< Those in earlier units.
};

}  // namespace lsqed::runtime
