// The right answers for one model on one dataset, which the audit and the matchers share.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <lsqed/model/objective.hpp>
#include <lsqed/reference/bounds.hpp>
#include <lsqed/runtime/fit.hpp>
#include <lsqed/runtime/sample.hpp>
#include <lsqed/runtime/spectrum.hpp>

namespace lsqed::runtime {

/// Of rows that lie one after another. Without weights, each row counts once.
template <Binary T>
Moments moments_of_rows(std::span<const T> x, std::span<const T> y, std::span<const T> weights) {
  const auto rows = row_major(x.data(), y.size(), x.size() / y.size());
  const auto targets = column(y.data(), y.size());
  if (weights.empty()) return moments(rows, targets);
  return moments(rows, weighted(targets, column(weights.data(), weights.size())));
}

/// The exact minimiser, and how strongly rounding errors move it. Where there are many, the last
/// three are of the columns that the earlier ones do not span.
struct Solution {
  bool unique = false;
  std::vector<double> theta;  ///< Correctly rounded; of least norm when there are many.
  Vector<Wide> precise;       ///< The same, to more digits.
  Wide residual = 0;          ///< Root mean square.
  Vector<Wide> response;      ///< √(H⁻¹)ₖₖ: how far θₖ can move when y moves by 1 in RMS.
  Wide condition = 0;         ///< Of the data with its columns scaled to the same size.
  Wide raw_condition = 0;     ///< Of the data as it stands.
};

/// Each figure is worked out when it is first asked for, so it belongs to one thread.
/// Its floating-point figures always have a place for b, where nothing moves without an intercept.
class ExactReference {
 public:
  template <Binary T>
  explicit ExactReference(const Sample<T>& sample)
      : ExactReference(moments_of(sample), sample.model(), sample.y.size(),
                       !sample.weights.empty()) {}
  ExactReference(const Moments& data, const Model& model, std::size_t rows, bool weighted);

  /// The same, with δw added to the gradient.
  ExactReference decayed(const BigRational& decay) const;

  const Moments& moments() const { return moments_; }
  const Quadratic& quadratic() const { return quadratic_; }
  const RowTotals& rows() const { return rows_; }
  const Objective<Wide, dynamic>& objective() const { return objective_; }
  const Objective<BigRational, dynamic>& exact() const;
  const Minimum& minimum() const;
  const std::optional<Spectrum>& spectrum() const;  ///< Nothing when H = 0.
  const Solution& solution() const;

  /// Root mean square and mean of column j of [x, 1, y], under the weights.
  Wide rms(std::size_t j) const;
  Wide mean(std::size_t j) const;
  Wide mean_y() const { return mean(moments_.target()); }

 private:
  ExactReference(Moments data, Quadratic quadratic, const RowTotals& rows);

  Moments moments_;
  Quadratic quadratic_;
  RowTotals rows_;
  Objective<Wide, dynamic> objective_;
  mutable std::optional<Objective<BigRational, dynamic>> exact_;
  mutable std::optional<Minimum> minimum_;
  mutable std::optional<std::optional<Spectrum>> spectrum_;
  mutable std::optional<Solution> solution_;
};

/// The objective with a place for b, if it has none.
Objective<Wide, dynamic> with_place_for_b(Objective<Wide, dynamic> j, std::size_t features);

}  // namespace lsqed::runtime
