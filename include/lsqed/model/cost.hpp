#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/vector.hpp>
#include <lsqed/model/parameters.hpp>

// The cost, its gradient and a step of descent, as sums over rows. The same code runs on floats,
// on rationals and, in the proofs, on polynomials.

namespace lsqed {

/// θ·z − y.
template <Ring T, std::size_t N>
constexpr T residual(const Vector<T, N>& theta, const Vector<T, N>& z, const T& y) {
  return dot(theta, z) - y;
}

/// J(θ) = 1/(2m) Σ (θ·z − y)². A fold, so that it can be proved for every m by induction.
template <Field T, std::size_t N>
struct CostFold {
  Vector<T, N> theta;

  constexpr T start() const { return T{}; }
  constexpr void add(T& sum, const Vector<T, N>& z, const T& y) const {
    sum += square(residual(theta, z, y));
  }
  constexpr T finish(const T& sum, const T& m) const { return sum / (2 * m); }
};

/// g(θ) = 1/m Σ (θ·z − y) z.
template <Field T, std::size_t N>
struct GradientFold {
  Vector<T, N> theta;

  constexpr Vector<T, N> start() const { return Vector<T, N>(theta.size()); }
  constexpr void add(Vector<T, N>& sum, const Vector<T, N>& z, const T& y) const {
    const T error = residual(theta, z, y);
    for (std::size_t j = 0; j < z.size(); ++j) sum[j] += error * z[j];
  }
  constexpr Vector<T, N> finish(const Vector<T, N>& sum, const T& m) const { return sum / m; }
};

/// θ − α g: every parameter moves by the gradient at the same θ.
template <Field T, std::size_t N>
constexpr Vector<T, N> descent_step(const Vector<T, N>& theta, const Vector<T, N>& g,
                                    const T& alpha) {
  return theta - alpha * g;
}

namespace detail {

template <Field T, class V>
constexpr T datum(const V& value) {
  if constexpr (Binary<V>) require_finite(value);
  return as<T>(value);
}

/// Sets z to (x, 1), or to x where there is no intercept.
template <Field T, std::size_t N, class Row>
constexpr void load_row(Vector<T, N>& z, const Row& x, Intercept intercept) {
  if (parameter_count(width(x), intercept) != z.size())
    fail("lsqed: w needs one entry for each feature");
  for (std::size_t j = 0; j < width(x); ++j) z[j] = datum<T>(feature(x, j));
  if (intercept == Intercept::fitted) z[width(x)] = T(1);
}

}  // namespace detail

/// Runs a fold over the data: its start, one `add` for each row, its finish.
template <class Fold, Sequence X, Sequence Y>
constexpr auto fold_rows(const Fold& fold, const X& x, const Y& y, Intercept intercept) {
  using T = ElementOf<decltype(fold.theta)>;
  const std::size_t m = row_count(x, y);
  auto z = fold.theta;
  auto sum = fold.start();
  for (std::size_t i = 0; i < m; ++i) {
    detail::load_row(z, x[i], intercept);
    fold.add(sum, z, detail::datum<T>(y[i]));
  }
  return fold.finish(sum, as<T>(m));
}

/// w·x + b for one row.
template <class Row, class W, class B, Field T = ScalarOf<Row, W, B>>
constexpr T prediction(const Row& x, const W& w, const B& b) {
  const auto theta = join<T, static_width<Row>>(w, b);
  auto z = theta;
  detail::load_row(z, x, Intercept::fitted);
  return dot(theta, z);
}

/// J(w, b).
template <Sequence X, Sequence Y, class W, class B, Field T = ScalarOf<ElementOf<X>, Y, W, B>>
constexpr T cost(const X& x, const Y& y, const W& w, const B& b) {
  constexpr std::size_t features = static_features<X>;
  const CostFold<T, widen(features, 1)> fold{join<T, features>(w, b)};
  return fold_rows(fold, x, y, Intercept::fitted);
}

/// (∂J/∂w, ∂J/∂b).
template <Sequence X, Sequence Y, class W, class B, Field T = ScalarOf<ElementOf<X>, Y, W, B>>
constexpr Parameters<T, static_features<X>> gradient(const X& x, const Y& y, const W& w,
                                                     const B& b) {
  constexpr std::size_t features = static_features<X>;
  const GradientFold<T, widen(features, 1)> fold{join<T, features>(w, b)};
  return split<features>(fold_rows(fold, x, y, Intercept::fitted));
}

/// The next (w, b) of gradient descent at the learning rate α.
template <Sequence X, Sequence Y, class W, class B, class A,
          Field T = ScalarOf<ElementOf<X>, Y, W, B, A>>
constexpr Parameters<T, static_features<X>> step(const X& x, const Y& y, const W& w, const B& b,
                                                 const A& alpha,
                                                 Intercept intercept = Intercept::fitted) {
  constexpr std::size_t features = static_features<X>;
  const GradientFold<T, widen(features, 1)> fold{join<T, features>(w, b, intercept)};
  const auto g = fold_rows(fold, x, y, intercept);
  return split<features>(descent_step(fold.theta, g, as<T>(alpha)), intercept);
}

}  // namespace lsqed
