// Correctly rounded fits in machine words: one Gram matrix in floating point, a solve, and one
// long pass over the rows that corrects the solution and bounds what error is left.
#pragma once

#include <cstddef>
#include <optional>

#include <lsqed/data/model.hpp>

#include "runtime/refine/bounded.hpp"
#include "runtime/refine/inverse.hpp"
#include "runtime/refine/passes.hpp"

namespace lsqed::runtime::refine {

/// The precision of a pass. A fit that is perfect but for the rounding of y has residuals in the
/// last bits of y, and a pass in two doubles gives them too few bits of their own.
enum class Residuals { two_doubles, three_doubles };

/// The figures of a fit, each with a bound on its error, for a caller that rounds to nearest.
/// Those that have the unit of y, or of its square, are in multiples of `y_unit()` or its square.
class Refinement {
 public:
  Refinement(const kernel::PanelLoops& loops, const FitInput& rows, const Model& model, Gram kind);

  /// False for data that is singular or nearly so, not finite, or of extreme size.
  bool is_possible() const { return inverse_ && inverse_->exists(); }

  // All that follows needs one of these two first.

  /// Corrects the solution by the Gram matrix alone, which is precise only with long sums.
  void improve_from_sums();

  /// Corrects it by a long pass. Returns whether another, in three doubles, would gain much.
  bool improve_from_rows(Residuals residuals);

  std::size_t features() const { return features_; }
  std::size_t size() const { return size_; }  ///< Of θ.
  double y_unit() const { return 1 / scales_[size_]; }

  /// Parameter k of θ = (w, b) is parameter(k) · unit(k), and likewise its standard error.
  Bounded parameter(std::size_t k) const;
  double unit(std::size_t k) const { return (k < features_ ? scales_[k] : 1) * y_unit(); }

  Bounded penalised_squares() const;  ///< Σ residual² + λ‖w‖² at the minimum.
  Bounded penalty() const;            ///< λ‖w‖² there.

  /// False if some row is sure to have a residual, or there is a ridge.
  bool could_be_perfect() const;

  // These two are precise only with long sums.
  Bounded total_squares() const;                  ///< The denominator of R².
  Bounded inverse_diagonal(std::size_t k) const;  ///< The variance of parameter(k), over σ².

 private:
  void advance(Residuals residuals);
  void correct();
  Bounded theta(std::size_t k) const { return {{theta_[k], theta_low_[k]}, 0}; }
  Inverse::Point right_side() const;
  Bounded scaled_sum(std::size_t i, std::size_t j) const;
  Bounded scaled_ridge(std::size_t k) const;
  Bounded stepped(std::size_t k) const;
  Bounded minimiser(std::size_t k) const;
  Inverse::Point intercept_factors() const;

  Passes passes_;
  std::size_t features_;
  std::size_t size_;
  std::size_t penalised_;  ///< How many parameters the ridge reaches.
  Bounded ridge_;
  LongSums sums_;
  double sum_error_;
  PerColumn<double> scales_;
  std::optional<Inverse> inverse_;

  // From the last correction, which was at θ.
  Inverse::Point theta_;
  Inverse::Point theta_low_;  ///< Zero but for a pass in three doubles.
  Inverse::Point correction_;
  PerColumn<Bounded> gradient_;
  std::optional<Bounded> squares_;  ///< r·r, if a pass has summed it.
  double row_error_ = 0;            ///< ‖Δr‖.
  double distance_ = 0;             ///< Euclidean, from θ + δ to the minimiser.
};

}  // namespace lsqed::runtime::refine
