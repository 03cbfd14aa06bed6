#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <lsqed/data/table/choice.hpp>
#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/table.hpp>

namespace lsqed::runtime {

/// A row's residual times the coefficients' common denominator. Without that factor, each sum would
/// reduce a fraction as long as they are.
struct ScaledResidual {
  std::size_t line;
  BigRational y, weight, scaled;
  BigRational square;  ///< weight · scaled², by which rows are ranked.
  double size;         ///< √weight · |residual| or less.
};

/// The rows with the largest weighted squares, and of equal ones the first.
class WorstRows {
 public:
  explicit WorstRows(std::size_t capacity = 0) : capacity_(capacity) {}

  /// A row whose √weight · |residual| is below this has no place here.
  double bar() const { return rows_.size() == capacity_ ? rows_.back().size : 0; }
  const std::vector<ScaledResidual>& rows() const { return rows_; }

  void add(ScaledResidual row);
  void append(WorstRows later, std::size_t lines_before);

 private:
  std::size_t capacity_;
  std::vector<ScaledResidual> rows_;
};

/// The residuals of rows under TableOptions::coefficients. Bounds in doubles rule out most rows,
/// and the rest are worked out exactly.
class Residuals {
 public:
  Residuals(const TableOptions& options, table::Weighting weighting);

  /// Offers a row (x, y, and any weight) whose text ends by `end`.
  void offer(std::span<const Decimal> row, const char* end, std::size_t line,
             WorstRows& worst) const;

  std::vector<Residual> unscaled(const WorstRows& worst) const;

 private:
  struct Bounds {
    double low, high;
  };

  Bounds size_of(std::span<const Decimal> row, const char* end) const;
  BigRational exact(const Decimal& value, const char* end) const;
  BigRational exact_weight(const Decimal& value, const char* end) const;

  std::size_t degree_, x_columns_;
  ReadAs as_;
  table::Weighting weighting_;
  BigInteger denominator_ = 1;
  std::vector<BigRational> numerators_;
  std::vector<double> rounded_;  ///< NaN for a coefficient that no double is near.
};

}  // namespace lsqed::runtime
