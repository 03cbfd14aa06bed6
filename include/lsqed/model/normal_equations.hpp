#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include <lsqed/exact/elimination.hpp>
#include <lsqed/exact/fraction.hpp>
#include <lsqed/model/parameters.hpp>
#include <lsqed/model/quadratic.hpp>

namespace lsqed {

/// Hθ = c, solved exactly by one sweep for each column that the earlier ones do not span.
/// Every figure of the regression is then read off the swept matrix.
template <std::size_t F, ExactInteger Z>
class NormalEquations {
 public:
  constexpr explicit NormalEquations(Quadratic<F, Z> quadratic)
      : quadratic_(std::move(quadratic)), swept_{sums().scaled()}, independent_(quadratic_.size()) {
    for (std::size_t k = 0; k < size(); ++k) {
      if (swept_.entries(k, k).sign() == 0) continue;
      swept_.sweep(k);
      independent_[k] = true;
      ++rank_;
    }
  }

  /// From the outcome of those sweeps, found some faster way. Only the diagonal, the column of y
  /// and the dependent columns are read.
  constexpr NormalEquations(Quadratic<F, Z> quadratic, Elimination<Z, widen(F, 2)> swept,
                            const Theta<bool, F>& independent)
      : quadratic_(std::move(quadratic)), swept_(std::move(swept)), independent_(independent) {
    for (const bool counts : independent) rank_ += counts ? 1 : 0;
  }

  constexpr const Quadratic<F, Z>& quadratic() const { return quadratic_; }
  constexpr const Moments<F, Z>& sums() const { return quadratic_.sums(); }
  constexpr std::size_t size() const { return independent_.size(); }
  constexpr std::size_t rank() const { return rank_; }
  constexpr bool unique() const { return rank_ == size(); }

  /// False when column k is a combination of the columns before it.
  constexpr bool independent(std::size_t k) const { return independent_[k]; }

  /// The coefficient of column k when `column`, y or a dependent one, is fitted by the others.
  constexpr Fraction<Z> coefficient(std::size_t k, std::size_t column) const {
    if (!independent_[k]) return {};
    return {swept_.entries(k, column) * sums().scale(k), swept_.denominator * sums().scale(column)};
  }

  /// J at the minimum.
  constexpr Fraction<Z> cost() const {
    const auto& [weight, weight_scale] = quadratic_.total_weight();
    return penalised_squares() * Fraction<Z>{weight_scale, 2 * weight};
  }

  /// Σ u · residual² at the minimum.
  constexpr Fraction<Z> squared_residuals() const {
    if (!quadratic_.penalised()) return penalised_squares();
    const std::size_t y = sums().target();
    Z squares;
    for (std::size_t k = 0; k < quadratic_.penalised_count(); ++k)
      squares += square(coefficient(k, y).numerator);
    const Fraction<Z> norm{squares, square(swept_.denominator * sums().scale(y))};
    return penalised_squares() - fraction<Z>(quadratic_.ridge()) * norm;
  }

  /// R² = 1 − Σ u · residual² / Σ u (y − mean)², where the mean counts as 0 without an intercept.
  /// Undefined when y does not vary.
  constexpr std::optional<Fraction<Z>> r_squared() const {
    const std::size_t y = sums().target();
    const auto& [weight, weight_scale] = quadratic_.total_weight();
    // Σuy² − (Σuy)²/U, over the denominator that is written below.
    Z spread = weight * sums().weight_scale() * sums().scaled()(y, y);
    if (quadratic_.intercept() != Intercept::none)
      spread -= weight_scale * square(sums().scaled()(sums().ones(), y));
    if (spread.sign() == 0) return std::nullopt;
    const Z denominator = weight * square(sums().weight_scale() * sums().scale(y));
    return Fraction<Z>{1} - squared_residuals() * Fraction<Z>{denominator, spread};
  }

  /// The square of the residual SD. Undefined when no degree of freedom is left, and under a
  /// penalty, which takes an unknown share of them.
  constexpr std::optional<Fraction<Z>> residual_variance() const {
    if (sums().rows() <= rank_ || quadratic_.penalised()) return std::nullopt;
    return penalised_squares() * Fraction<Z>{1, sums().rows() - rank_};
  }

  /// Entry (k, k) of (UH)⁻¹, taken over the independent columns.
  constexpr Fraction<Z> inverse_diagonal(std::size_t k) const {
    return {-swept_.entries(k, k) * square(sums().scale(k)) * sums().weight_scale(),
            swept_.denominator};
  }

  /// The square of the standard error of parameter k.
  constexpr std::optional<Fraction<Z>> variance(std::size_t k) const {
    const auto residual = residual_variance();
    if (!residual || !unique()) return std::nullopt;
    return *residual * inverse_diagonal(k);
  }

 private:
  /// Σ u · residual² + λ‖w‖² at the minimum.
  constexpr Fraction<Z> penalised_squares() const {
    const std::size_t y = sums().target();
    return {swept_.entries(y, y),
            swept_.denominator * square(sums().scale(y)) * sums().weight_scale()};
  }

  Quadratic<F, Z> quadratic_;
  Elimination<Z, widen(F, 2)> swept_;
  Theta<bool, F> independent_;
  std::size_t rank_ = 0;
};

}  // namespace lsqed
