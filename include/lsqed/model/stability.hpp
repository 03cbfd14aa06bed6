#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/exact/certificate.hpp>
#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/rational.hpp>

// The largest eigenvalue L of H is usually irrational, so rates are judged by the signs of
// matrices, which exact arithmetic can decide even on the boundary.

namespace lsqed {

enum class Stability {
  stable,      ///< α < 2/L: descent reaches a minimiser from every start.
  oscillates,  ///< α = 2/L.
  diverges,    ///< α > 2/L.
};

/// (2/α)I − H, which is positive definite exactly when α < 2/L.
template <Field T, std::size_t N>
constexpr Symmetric<T, N> stability_matrix(const Symmetric<T, N>& hessian,
                                           const std::type_identity_t<T>& alpha) {
  return identity_minus(2 / alpha, hessian);
}

/// I − αH, which one step multiplies the error θ − θ* by.
template <Field T, std::size_t N>
constexpr Symmetric<T, N> iteration_matrix(const Symmetric<T, N>& hessian,
                                           const std::type_identity_t<T>& alpha) {
  return identity_minus(T(1), alpha * hessian);
}

/// ρ²I − (I − αH)², which is positive semidefinite exactly when no error shrinks by less than ρ.
template <Field T, std::size_t N>
constexpr Symmetric<T, N> contraction_matrix(const Symmetric<T, N>& hessian,
                                             const std::type_identity_t<T>& alpha,
                                             const std::type_identity_t<T>& rho) {
  return identity_minus(rho * rho, square(iteration_matrix(hessian, alpha)));
}

template <ExactInteger Z, std::size_t N>
constexpr Stability stability(const Symmetric<BasicRational<Z>, N>& hessian,
                              const std::type_identity_t<BasicRational<Z>>& alpha) {
  if (alpha.sign() <= 0) fail("lsqed: the learning rate must be positive");
  const Definiteness sign = definiteness(stability_matrix(hessian, alpha));
  if (sign == Definiteness::positive) return Stability::stable;
  return sign == Definiteness::semidefinite ? Stability::oscillates : Stability::diverges;
}

}  // namespace lsqed
