#pragma once

#include <cstddef>

#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/vector.hpp>
#include <lsqed/model/cost.hpp>
#include <lsqed/model/quadratic.hpp>
#include <lsqed/model/slice.hpp>

namespace lsqed {

/// The cost as a quadratic in θ, with the rows summed out: J(θ) = ½ θᵀHθ − c·θ + J(0).
/// In floating point this form cancels near a good fit, where the sums over rows do not.
template <Field T, std::size_t N>
struct Objective {
  Symmetric<T, N> hessian;  ///< H = (Σ u z zᵀ + λP) / U.
  Vector<T, N> c;           ///< Σ u z y / U.
  T cost_at_zero;           ///< Σ u y² / 2U.

  constexpr std::size_t size() const { return c.size(); }

  constexpr T cost(const Vector<T, N>& theta) const {
    return quadratic_form(hessian, theta) / 2 - dot(c, theta) + cost_at_zero;
  }

  constexpr Vector<T, N> gradient(const Vector<T, N>& theta) const { return hessian * theta - c; }

  constexpr Vector<T, N> step(const Vector<T, N>& theta, const T& alpha) const {
    return descent_step(theta, gradient(theta), alpha);
  }

  /// J along parameter k, with the others at zero.
  constexpr Slice<T> slice(std::size_t k) const { return {hessian(k, k), -c[k], cost_at_zero}; }

  /// J along parameter k, with the others where `through` has them.
  constexpr Slice<T> slice(std::size_t k, Vector<T, N> through) const {
    through[k] = T{};
    return {hessian(k, k), gradient(through)[k], cost(through)};
  }
};

/// The objective in the first n columns of [x, 1, y], from their sums of products and U.
template <std::size_t N, Field T, std::size_t Columns>
constexpr Objective<T, N> objective_of_sums(const Symmetric<T, Columns>& sums, const T& total,
                                            std::size_t n) {
  const std::size_t y = sums.size() - 1;
  Objective<T, N> result{Symmetric<T, N>(n), Vector<T, N>(n), sums(y, y) / (2 * total)};
  for (std::size_t i = 0; i < n; ++i) {
    result.c[i] = sums(i, y) / total;
    for (std::size_t j = 0; j <= i; ++j) result.hessian(i, j) = sums(i, j) / total;
  }
  return result;
}

/// The exact objective of a model on its data.
template <std::size_t F, ExactInteger Z>
constexpr auto objective(const Quadratic<F, Z>& quadratic) {
  return objective_of_sums<widen(F, 1)>(
      quadratic.sums().sums(), BasicRational<Z>(quadratic.total_weight()), quadratic.size());
}

template <std::size_t F, ExactInteger Z>
constexpr auto objective(const Moments<F, Z>& data, const Model& model = ordinary) {
  return objective(Quadratic<F, Z>(data, model));
}

template <Field T, Field V, std::size_t N>
constexpr Objective<T, N> as(const Objective<V, N>& exact) {
  return {as<T>(exact.hessian), as<T>(exact.c), as<T>(exact.cost_at_zero)};
}

template <Field T, Field V>
constexpr Slice<T> as(const Slice<V>& exact) {
  return {as<T>(exact.curvature), as<T>(exact.slope_at_zero), as<T>(exact.cost_at_zero)};
}

/// J(w) at b = 0; with several features, along weight k with the others at zero too.
template <std::size_t F, ExactInteger Z>
constexpr Slice<BasicRational<Z>> weight_slice(const Moments<F, Z>& data, std::size_t k = 0) {
  if (k >= data.features()) fail("lsqed: there is no such feature");
  return objective(data).slice(k);
}

/// J(b) at w = 0.
template <std::size_t F, ExactInteger Z>
constexpr Slice<BasicRational<Z>> bias_slice(const Moments<F, Z>& data) {
  return objective(data).slice(data.ones());
}

}  // namespace lsqed
