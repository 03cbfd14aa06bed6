#pragma once

#include <cstddef>

#include <lsqed/model/convention.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/model/update_rule.hpp>
#include <lsqed/reference/precision.hpp>

// How far rounding alone can take right code from the exact answer. The provers, the spot checks,
// the matchers and the audit all judge by these bounds, and docs/bounds.md derives them.

namespace lsqed {

/// The rows that some code sums over.
struct RowTotals {
  std::size_t count = 0;
  Wide weight = 0;  ///< U.
  bool weighted = false;
  bool plain_loop = false;  ///< The code is known to round no more often than the plainest formula.

  constexpr Wide scale(Convention convention) const {
    return scale_of(convention, static_cast<Wide>(count), weight);
  }
};

/// The largest error of one number.
struct Bound {
  Wide stable = 0;  ///< For a backward-stable method.
  Wide gram = 0;    ///< For one that works from sums of products, whose terms cancel. Never less.
};

/// A penalty counts as further rows, so it needs no term of its own here.
template <std::size_t N>
class RoundingBounds {
 public:
  /// `least_gamma` is for code that is only asked for some digits.
  constexpr RoundingBounds(const Objective<Wide, N>& j, const RowTotals& rows, Precision precision,
                           Wide least_gamma = 0)
      : rms_(j.size()), rms_y_(root(2 * j.cost_at_zero)) {
    for (std::size_t k = 0; k < j.size(); ++k) rms_[k] = root(j.hessian(k, k));
    const std::size_t in_row = j.size() + 1 + (rows.plain_loop ? 0 : j.size() + spare_roundings);
    // Weights are summed as well as the terms.
    const std::size_t in_all = in_row + (rows.weighted ? 2 : 1) * rows.count + final_roundings;
    row_gamma_ = larger(gamma_of(in_row, precision), least_gamma);
    gamma_ = larger(gamma_of(in_all, precision), least_gamma);
    underflow_ =
        2 * static_cast<Wide>(in_all) * least_subnormal(precision) * larger(1, 1 / rows.weight);
  }

  /// γ, the relative error of a sum over the rows of terms that are each a sum over the features.
  constexpr Wide gamma() const { return gamma_; }

  /// The root mean square of column k of z, and of y.
  constexpr Wide rms(std::size_t k) const { return rms_[k]; }
  constexpr Wide rms_y() const { return rms_y_; }

  /// A = Σ |θₖ| rms(zₖ) + rms(y): the size of the terms that cancel in a residual.
  constexpr Wide term_size(const Vector<Wide, N>& theta) const {
    Wide size = rms_y_;
    for (std::size_t k = 0; k < theta.size(); ++k) size += magnitude(theta[k]) * rms_[k];
    return size;
  }

  /// Of `scale` times the cost, where the cost is J.
  constexpr Bound cost(const Vector<Wide, N>& theta, Wide cost, Wide scale) const {
    const Wide size = term_size(theta);
    const auto with_residuals_off_by = [&](Wide error) {
      return scale * (gamma_ * cost + root(2 * cost) * error + error * error + underflow_) +
             underflow_;
    };
    return {with_residuals_off_by(row_gamma_ * size + underflow_),
            with_residuals_off_by(gamma_ * size + underflow_) + scale * gamma_ * size * size};
  }

  /// Of each entry of `scale` times the gradient. Sums of products do no worse.
  constexpr Vector<Wide, N> gradient(const Vector<Wide, N>& theta, Wide scale) const {
    const Wide size = term_size(theta);
    const Wide lost = underflow_ * (1 + dot(rms_, rms_) + largest_magnitude(theta));
    Vector<Wide, N> error(theta.size());
    for (std::size_t k = 0; k < theta.size(); ++k)
      error[k] = scale * (gamma_ * size * rms_[k] + lost) + underflow_;
    return error;
  }

  /// Of the state after one update. Run uphill on errors, a rule adds up what each term can lose.
  constexpr DescentState<Wide, N> step(const DescentState<Wide, N>& from,
                                       const UpdateRule<Wide>& rule, Wide alpha, Wide scale,
                                       std::size_t decayed) const {
    const DescentState<Wide, N> rounded{rounding_of(from.theta), rounding_of(from.velocity)};
    return rule.step(rounded, gradient(from.theta, scale), -magnitude(alpha), decayed);
  }

  /// Of the fitted values, in root mean square, for a fit θ whose residuals have the root mean
  /// square `residual`. `condition` is that of the data with its columns scaled alike.
  constexpr Bound fitted_values(const Vector<Wide, N>& theta, Wide residual, Wide condition) const {
    const Wide size = term_size(theta);
    const Wide stable = gamma_ * (size + condition * residual);
    return {stable, stable + 4 * gamma_ * condition * size};
  }

 private:
  /// Two for the mean, and two for a step.
  static constexpr std::size_t final_roundings = 4;
  /// For other right formulas: a norm that is squared, a running mean, data that is centred first.
  static constexpr std::size_t spare_roundings = 9;

  static constexpr Wide larger(Wide a, Wide b) { return a < b ? b : a; }

  /// γₖ = ku / (1 − ku), or 1 where no digit need be left.
  static constexpr Wide gamma_of(std::size_t roundings, Precision precision) {
    const Wide first_order = static_cast<Wide>(roundings) * unit_roundoff(precision);
    return first_order < 0.5L ? first_order / (1 - first_order) : 1;
  }

  constexpr Vector<Wide, N> rounding_of(Vector<Wide, N> values) const {
    for (Wide& value : values) value = gamma_ * magnitude(value) + underflow_;
    return values;
  }

  Vector<Wide, N> rms_;
  Wide rms_y_;
  Wide row_gamma_ = 0;
  Wide gamma_ = 0;
  Wide underflow_ = 0;  ///< What all the results that underflow can lose together.
};

}  // namespace lsqed
