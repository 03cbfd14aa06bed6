#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/rounding.hpp>
#include <lsqed/exact/vector.hpp>

// Callers speak of w and b. The formulas speak of θ = (w, b) and of rows z = (x, 1); without an
// intercept both lose their last entry.

namespace lsqed {

/// One number for one feature, a vector for several.
template <class T, std::size_t Features>
using Weights = std::conditional_t<Features == 1, T, Vector<T, Features>>;

template <class T, std::size_t Features = 1>
struct Parameters {
  Weights<T, Features> w{};
  T b{};

  friend bool operator==(const Parameters&, const Parameters&) = default;
};

/// A vector with an entry for each parameter.
template <class T, std::size_t Features>
using Theta = Vector<T, widen(Features, 1)>;

/// (w, b) as θ.
template <Ring T, std::size_t Features, class W, class B>
constexpr Theta<T, Features> join(const W& w, const B& b, Intercept intercept = Intercept::fitted) {
  if (width(w) > Features) fail("lsqed: w needs one entry for each feature");
  if (intercept == Intercept::none && !(as<T>(b) == T{})) fail("lsqed: no intercept means b = 0");
  Theta<T, Features> theta(parameter_count(width(w), intercept));
  for (std::size_t j = 0; j < width(w); ++j) theta[j] = as<T>(feature(w, j));
  if (intercept != Intercept::none) theta[width(w)] = as<T>(b);
  return theta;
}

/// θ as (w, b).
template <std::size_t Features, class T>
constexpr Parameters<T, Features> split(const Theta<T, Features>& theta,
                                        Intercept intercept = Intercept::fitted) {
  const std::size_t features = theta.size() - parameter_count(0, intercept);
  Parameters<T, Features> result;
  if constexpr (Features == 1) {
    result.w = theta[0];
  } else {
    result.w = Vector<T, Features>(features);
    for (std::size_t j = 0; j < features; ++j) result.w[j] = theta[j];
  }
  if (intercept != Intercept::none) result.b = theta[features];
  return result;
}

namespace detail {

/// Integers and decimals (rank 0) take the type of their company.
template <class V>
inline constexpr int scalar_rank = [] {
  if (!Field<V>) return 0;
  if (Binary<V>) return std::same_as<V, float> ? 1 : 2;
  return Number<V> ? 3 : 4;  // Rationals, then polynomials.
}();

template <class Best, class... Rest>
struct Widest {
  using Type = std::conditional_t<scalar_rank<Best> == 0, Rational, Best>;
};
template <class A, class B, class... Rest>
struct Widest<A, B, Rest...>
    : Widest<std::conditional_t<(scalar_rank<B> > scalar_rank<A>), B, A>, Rest...> {};
template <class A, class Y, class U, class... Rest>
struct Widest<A, Weighted<Y, U>, Rest...> : Widest<A, Y, U, Rest...> {};

}  // namespace detail

/// The type in which a formula runs on these rows or numbers: the most exact among them, and
/// Rational when all are integers or decimals, so that nothing is ever divided as an integer.
template <class... Rows>
using ScalarOf = typename detail::Widest<ValueOf<Rows>...>::Type;

}  // namespace lsqed
