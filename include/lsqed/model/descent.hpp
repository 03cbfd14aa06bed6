#pragma once

#include <concepts>
#include <cstddef>
#include <limits>

#include <lsqed/model/accuracy.hpp>
#include <lsqed/model/fit.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/model/stability.hpp>

namespace lsqed {

enum class Outcome {
  converged,     ///< Every coefficient has the digits asked for, judged against the exact minimum.
  out_of_steps,  ///< Not there yet; or stalled, when rounding stops θ from moving at all.
  diverged,      ///< Not there, and the rate is above 2/L.
};

struct DescentOptions {
  std::size_t steps = 10'000;  ///< The most to take.
  int digits = 0;              ///< Significant digits to reach; 0 means 8, or 4 in float.
  Intercept intercept = Intercept::fitted;
};

template <Field T, std::size_t F = 1>
struct Descent {
  Weights<T, F> w;
  T b;
  std::size_t steps;  ///< How many were taken.
  Outcome outcome;
};

namespace detail {

/// The box of θ that may have the digits asked for, as T sees it: a cheap test for every step.
template <Field T, std::size_t N>
struct Goal {
  Vector<T, N> low, high;

  template <ExactInteger Z>
  constexpr Goal(const Accuracy<Z, N>& accuracy, int digits) {
    for (std::size_t k = 0; k < accuracy.target().size(); ++k) {
      low.push_back(as<T>(accuracy.target()[k] - accuracy.tolerance(k, digits)));
      high.push_back(as<T>(accuracy.target()[k] + accuracy.tolerance(k, digits)));
    }
  }

  constexpr bool contains(const Vector<T, N>& theta) const {
    for (std::size_t k = 0; k < theta.size(); ++k)
      if (theta[k] < low[k] || high[k] < theta[k]) return false;
    return true;
  }
};

/// For each θₖ, a size up to which no part of a step overflows T; negative if there is none.
/// Constant evaluation does not survive an overflow, so it must be seen coming.
template <Binary T, ExactInteger Z, std::size_t N>
constexpr Vector<T, N> safe_magnitudes(const Objective<BasicRational<Z>, N>& j,
                                       const BasicRational<Z>& alpha) {
  const auto room = BasicRational<Z>(std::numeric_limits<T>::max()) / (4 * (1 + alpha));
  Vector<T, N> sizes(j.size());
  for (std::size_t k = 0; k < j.size(); ++k) {
    BasicRational<Z> growth = 1;
    for (std::size_t i = 0; i < j.size(); ++i)
      if (growth < magnitude(j.hessian(i, k))) growth = magnitude(j.hessian(i, k));
    sizes[k] = growth > room ? -1 : as<T>((room - largest_magnitude(j.c)) / (j.size() * growth));
  }
  return sizes;
}

template <Field T, std::size_t N>
constexpr bool exceeds(const Vector<T, N>& theta, const Vector<T, N>& sizes) {
  for (std::size_t k = 0; k < sizes.size(); ++k)
    if (sizes[k] < magnitude(theta[k])) return true;
  return false;
}

}  // namespace detail

/// Gradient descent in T from (w, b). After the moments, a step costs nothing per row.
template <std::size_t F, ExactInteger Z, class W, class B, class A, Field T = ScalarOf<W, B, A>>
constexpr Descent<T, F> descend(const Moments<F, Z>& data, const W& w, const B& b, const A& alpha,
                                const DescentOptions& options = {}) {
  using Exact = BasicRational<Z>;
  if (width(w) != data.features()) fail("lsqed: w needs one entry for each feature");
  if (options.digits < 0 || options.digits > 1000) fail("lsqed: digits must be from 1 to 1000");
  const int usual_digits = std::same_as<T, float> ? 4 : 8;
  const int digits = options.digits == 0 ? usual_digits : options.digits;
  const T rate = as<T>(alpha);
  Theta<T, F> theta = join<T, F>(w, b, options.intercept);

  const auto exact = objective(data, options.intercept);
  const bool unstable = stability(exact.hessian, as<Exact>(rate)) == Stability::diverges;
  const auto start = as<Exact>(theta);
  const Accuracy accuracy(data, minimum(data, options.intercept).nearest_to(start));
  const detail::Goal<T, widen(F, 1)> goal(accuracy, digits);
  const auto rounded = as<T>(exact);

  // An unstable run is stopped once it has plainly left, and any run before it would overflow.
  const T far = as<T>(1024 * (largest_magnitude(start) + largest_magnitude(accuracy.target())));
  Theta<T, F> safe;
  if constexpr (Binary<T>) safe = detail::safe_magnitudes<T>(exact, as<Exact>(rate));

  const auto result = [&](std::size_t steps, Outcome outcome) {
    const auto parameters = split<F>(theta, options.intercept);
    return Descent<T, F>{parameters.w, parameters.b, steps, outcome};
  };
  const Outcome short_of_it = unstable ? Outcome::diverged : Outcome::out_of_steps;
  for (std::size_t steps = 0;; ++steps) {
    if (goal.contains(theta) && accuracy.accepts(as<Exact>(theta), digits))
      return result(steps, Outcome::converged);
    if (steps == options.steps) return result(steps, short_of_it);
    const bool overflows = detail::exceeds(theta, safe);
    if (unstable && (overflows || far < largest_magnitude(theta)))
      return result(steps, Outcome::diverged);
    if (overflows) fail("lsqed: descent would overflow this type; rescale the data");
    const Theta<T, F> next = rounded.step(theta, rate);
    if (next == theta) return result(steps, short_of_it);
    theta = next;
  }
}

template <Sequence X, Sequence Y, class W, class B, class A,
          Field T = ScalarOf<ElementOf<X>, Y, W, B, A>>
constexpr Descent<T, static_features<X>> descend(const X& x, const Y& y, const W& w, const B& b,
                                                 const A& alpha,
                                                 const DescentOptions& options = {}) {
  return with_moments(x, y,
                      [&](const auto& data) { return descend(data, w, b, as<T>(alpha), options); });
}

}  // namespace lsqed
