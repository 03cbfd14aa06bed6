#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/vector.hpp>
#include <lsqed/model/parameters.hpp>
#include <lsqed/model/penalty.hpp>

// The cost, its gradient and a step of descent, as sums over rows. The same code runs on floats,
// on rationals and, in the proofs, on polynomials. A row has the weight u, and U = Σu; without
// weights each u is 1, and U is the number of rows.

namespace lsqed {

/// θ·z − y.
template <Ring T, std::size_t N>
constexpr T residual(const Vector<T, N>& theta, const Vector<T, N>& z, const T& y) {
  return dot(theta, z) - y;
}

/// J(θ) = (λ‖w‖² + Σ u (θ·z − y)²) / 2U. A fold, so that induction proves it for any rows.
template <Field T, std::size_t N>
struct CostFold {
  Vector<T, N> theta;
  Penalty<T> penalty{};

  constexpr T start() const { return penalty.at(theta); }
  constexpr void add(T& sum, const Vector<T, N>& z, const T& y, const T& u) const {
    sum += u * square(residual(theta, z, y));
  }
  constexpr T finish(const T& sum, const T& total) const { return sum / (2 * total); }
};

/// g(θ) = (λw + Σ u (θ·z − y) z) / U.
template <Field T, std::size_t N>
struct GradientFold {
  Vector<T, N> theta;
  Penalty<T> penalty{};

  constexpr Vector<T, N> start() const { return penalty.pull(theta); }
  constexpr void add(Vector<T, N>& sum, const Vector<T, N>& z, const T& y, const T& u) const {
    const T error = u * residual(theta, z, y);
    for (std::size_t j = 0; j < z.size(); ++j) sum[j] += error * z[j];
  }
  constexpr Vector<T, N> finish(const Vector<T, N>& sum, const T& total) const {
    return sum / total;
  }
};

/// θ − α g: every parameter moves by the gradient at the same θ.
template <Field T, std::size_t N>
constexpr Vector<T, N> descent_step(const Vector<T, N>& theta, const Vector<T, N>& g,
                                    const T& alpha) {
  return theta - alpha * g;
}

/// The rows from `first` up to `last`, which is not among them.
struct RowRange {
  std::size_t first = 0;
  std::size_t last = 0;

  constexpr std::size_t size() const { return last - first; }
};

namespace detail {

template <Field T, class V>
constexpr T datum(const V& value) {
  if constexpr (Binary<V>) require_finite(value);
  return as<T>(value);
}

template <Field T, class U>
constexpr T row_weight(const U& weight) {
  if constexpr (Number<U>)
    if (sign_of(weight) < 0) fail("lsqed: a weight is negative");
  return as<T>(weight);
}

/// Sets z to (x, 1), or to x where there is no intercept.
template <Field T, std::size_t N, class Row>
constexpr void load_row(Vector<T, N>& z, const Row& x, Intercept intercept) {
  if (parameter_count(width(x), intercept) != z.size())
    fail("lsqed: w needs one entry for each feature");
  for (std::size_t j = 0; j < width(x); ++j) z[j] = datum<T>(feature(x, j));
  if (intercept != Intercept::none) z[width(x)] = T(1);
}

}  // namespace detail

/// U for some rows.
template <Field T, Sequence Y>
constexpr T total_weight([[maybe_unused]] const Y& y, RowRange rows) {
  if constexpr (is_weighted<ElementOf<Y>>) {
    T total{};
    for (std::size_t i = rows.first; i < rows.last; ++i) total += as<T>(y[i].weight);
    if (total == T{}) fail("lsqed: every weight is zero");
    return total;
  } else {
    return as<T>(rows.size());
  }
}

/// Runs a fold over some rows: its start, one `add` for each row, its finish.
template <class Fold, Sequence X, Sequence Y>
constexpr auto fold_rows(const Fold& fold, const X& x, const Y& y, Intercept intercept,
                         RowRange rows) {
  using T = ElementOf<decltype(fold.theta)>;
  auto z = fold.theta;
  auto sum = fold.start();
  for (std::size_t i = rows.first; i < rows.last; ++i) {
    detail::load_row(z, x[i], intercept);
    fold.add(sum, z, detail::datum<T>(target_of(y[i])), detail::row_weight<T>(weight_of(y[i])));
  }
  return fold.finish(sum, total_weight<T>(y, rows));
}

template <class Fold, Sequence X, Sequence Y>
constexpr auto fold_rows(const Fold& fold, const X& x, const Y& y, Intercept intercept) {
  return fold_rows(fold, x, y, intercept, {0, row_count(x, y)});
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
constexpr T cost(const X& x, const Y& y, const W& w, const B& b, const Model& model = ordinary) {
  constexpr std::size_t features = static_features<X>;
  const CostFold<T, widen(features, 1)> fold{join<T, features>(w, b, model.intercept()),
                                             penalty_of<T>(model, width(w))};
  return fold_rows(fold, x, y, model.intercept());
}

/// (∂J/∂w, ∂J/∂b). Without an intercept the second is zero.
template <Sequence X, Sequence Y, class W, class B, Field T = ScalarOf<ElementOf<X>, Y, W, B>>
constexpr Parameters<T, static_features<X>> gradient(const X& x, const Y& y, const W& w, const B& b,
                                                     const Model& model = ordinary) {
  constexpr std::size_t features = static_features<X>;
  const GradientFold<T, widen(features, 1)> fold{join<T, features>(w, b, model.intercept()),
                                                 penalty_of<T>(model, width(w))};
  return split<features>(fold_rows(fold, x, y, model.intercept()), model.intercept());
}

/// The next (w, b) of gradient descent at the learning rate α.
template <Sequence X, Sequence Y, class W, class B, class A,
          Field T = ScalarOf<ElementOf<X>, Y, W, B, A>>
constexpr Parameters<T, static_features<X>> step(const X& x, const Y& y, const W& w, const B& b,
                                                 const A& alpha, const Model& model = ordinary) {
  constexpr std::size_t features = static_features<X>;
  const GradientFold<T, widen(features, 1)> fold{join<T, features>(w, b, model.intercept()),
                                                 penalty_of<T>(model, width(w))};
  const auto g = fold_rows(fold, x, y, model.intercept());
  return split<features>(descent_step(fold.theta, g, as<T>(alpha)), model.intercept());
}

}  // namespace lsqed
