#pragma once

#include <cstddef>

#include <lsqed/data/model.hpp>
#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed {

/// λ Σ θₖ² over the first `count` parameters. With P the matrix that keeps those, it is λ θᵀPθ.
template <Field T>
struct Penalty {
  T lambda{};
  std::size_t count = 0;

  template <std::size_t N>
  constexpr T at(const Vector<T, N>& theta) const {
    T sum{};
    for (std::size_t k = 0; k < count; ++k) sum += lambda * square(theta[k]);
    return sum;
  }

  /// λPθ, which is half the gradient.
  template <std::size_t N>
  constexpr Vector<T, N> pull(const Vector<T, N>& theta) const {
    Vector<T, N> result(theta.size());
    for (std::size_t k = 0; k < count; ++k) result[k] = lambda * theta[k];
    return result;
  }

  /// A + λP.
  template <std::size_t N>
  constexpr Symmetric<T, N> added_to(Symmetric<T, N> a) const {
    for (std::size_t k = 0; k < count; ++k) a(k, k) += lambda;
    return a;
  }
};

template <Field T>
constexpr Penalty<T> penalty_of(const Model& model, std::size_t features) {
  if (model.ridge().sign() == 0) return {};
  return {as<T>(model.ridge()), penalised_count(features, model.intercept())};
}

}  // namespace lsqed
