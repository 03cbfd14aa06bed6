#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include <lsqed/exact/elimination.hpp>
#include <lsqed/exact/fraction.hpp>
#include <lsqed/model/moments.hpp>
#include <lsqed/model/parameters.hpp>

namespace lsqed {

/// R² = 1 − Σ residual² / Σ (y − mean)², where the mean counts as 0 without an intercept.
/// Undefined when y does not vary.
template <std::size_t F, ExactInteger Z>
constexpr std::optional<Fraction<Z>> r_squared(const Moments<F, Z>& data, Intercept intercept,
                                               const Fraction<Z>& squared_residuals) {
  const std::size_t y = data.target();
  const Z m = data.rows();
  Z total = m * data.scaled()(y, y);
  if (intercept == Intercept::fitted) total -= square(data.scaled()(data.ones(), y));
  if (total.sign() == 0) return std::nullopt;
  const auto unexplained = squared_residuals * Fraction<Z>{m * square(data.scale(y)), total};
  return Fraction<Z>{unexplained.denominator - unexplained.numerator, unexplained.denominator};
}

/// Hθ = c, solved exactly by one sweep for each column that the earlier ones do not span.
/// Every figure of the regression is then read off the swept matrix.
template <std::size_t F, ExactInteger Z>
class NormalEquations {
 public:
  constexpr explicit NormalEquations(const Moments<F, Z>& data,
                                     Intercept intercept = Intercept::fitted)
      : data_(data),
        intercept_(intercept),
        swept_{data.scaled()},
        independent_(parameter_count(data.features(), intercept)) {
    if (data.rows() == 0) fail("lsqed: the data has no rows");
    for (std::size_t k = 0; k < size(); ++k) {
      if (swept_.entries(k, k).sign() == 0) continue;
      swept_.sweep(k);
      independent_[k] = true;
      ++rank_;
    }
  }

  /// From the outcome of those sweeps, found some faster way. Only the diagonal, the column of y
  /// and the dependent columns are read.
  constexpr NormalEquations(const Moments<F, Z>& data, Intercept intercept,
                            Elimination<Z, widen(F, 2)> swept, const Theta<bool, F>& independent)
      : data_(data), intercept_(intercept), swept_(std::move(swept)), independent_(independent) {
    for (const bool counts : independent) rank_ += counts ? 1 : 0;
  }

  constexpr const Moments<F, Z>& data() const { return data_; }
  constexpr Intercept intercept() const { return intercept_; }
  constexpr std::size_t size() const { return independent_.size(); }
  constexpr std::size_t rank() const { return rank_; }
  constexpr bool unique() const { return rank_ == size(); }

  /// False when column k is a combination of the columns before it.
  constexpr bool independent(std::size_t k) const { return independent_[k]; }

  /// The coefficient of column k when `column`, y or a dependent one, is fitted by the others.
  constexpr Fraction<Z> coefficient(std::size_t k, std::size_t column) const {
    if (!independent_[k]) return {};
    return {swept_.entries(k, column) * data_.scale(k), swept_.denominator * data_.scale(column)};
  }

  /// Σ residual² at the minimum.
  constexpr Fraction<Z> squared_residuals() const {
    const std::size_t y = data_.target();
    return {swept_.entries(y, y), swept_.denominator * square(data_.scale(y))};
  }

  /// J at the minimum.
  constexpr Fraction<Z> cost() const {
    return squared_residuals() * Fraction<Z>{1, 2 * data_.rows()};
  }

  constexpr std::optional<Fraction<Z>> r_squared() const {
    return lsqed::r_squared(data_, intercept_, squared_residuals());
  }

  /// The square of the residual SD. Undefined when no degree of freedom is left.
  constexpr std::optional<Fraction<Z>> residual_variance() const {
    if (data_.rows() <= rank_) return std::nullopt;
    return squared_residuals() * Fraction<Z>{1, data_.rows() - rank_};
  }

  /// Entry (k, k) of (Σ z zᵀ)⁻¹, when the minimum is unique.
  constexpr Fraction<Z> inverse_diagonal(std::size_t k) const {
    return {-swept_.entries(k, k) * square(data_.scale(k)), swept_.denominator};
  }

  /// The square of the standard error of parameter k.
  constexpr std::optional<Fraction<Z>> variance(std::size_t k) const {
    const auto residual = residual_variance();
    if (!residual || !unique()) return std::nullopt;
    return *residual * inverse_diagonal(k);
  }

 private:
  Moments<F, Z> data_;
  Intercept intercept_;
  Elimination<Z, widen(F, 2)> swept_;
  Theta<bool, F> independent_;
  std::size_t rank_ = 0;
};

}  // namespace lsqed
