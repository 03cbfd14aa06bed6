#pragma once

#include <concepts>
#include <cstddef>
#include <limits>

#include <lsqed/model/accuracy.hpp>
#include <lsqed/model/fit.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/model/stability.hpp>
#include <lsqed/model/update_rule.hpp>

namespace lsqed {

enum class Outcome {
  converged,     ///< Every coefficient has the digits asked for, judged against the exact minimum.
  out_of_steps,  ///< Not there yet; or stalled, when rounding stops θ from moving at all.
  diverged,      ///< Not there, and the rate is above its limit; or batches have run away.
};

struct DescentOptions {
  std::size_t steps = 10'000;  ///< The most updates to make.
  int digits = 0;              ///< Significant digits to reach; 0 means 8, or 4 in float.
  Intercept intercept = Intercept::fitted;
  double ridge = 0;
  UpdateRule<> rule{};

  constexpr Model model() const { return {intercept, ridge}; }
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
/// No term of the gradient is larger than in j's, and a step makes it `gain` times as large.
/// Constant evaluation does not survive an overflow, so it must be seen coming.
template <Binary T, ExactInteger Z, std::size_t N>
constexpr Vector<T, N> safe_magnitudes(const Objective<BasicRational<Z>, N>& j,
                                       const BasicRational<Z>& gain) {
  const auto room = BasicRational<Z>(std::numeric_limits<T>::max()) / (4 * gain);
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

template <Field T>
constexpr int digits_wanted(const DescentOptions& options) {
  if (options.digits < 0 || options.digits > 1000) fail("lsqed: digits must be from 1 to 1000");
  const int usual_digits = std::same_as<T, float> ? 4 : 8;
  return options.digits == 0 ? usual_digits : options.digits;
}

/// Descent on `quadratic`, where `gradient_at(theta, update)` leaves out the decay. No number that
/// it meets is more than `spread` times a term of the whole gradient.
template <Field T, std::size_t F, ExactInteger Z>
constexpr Descent<T, F> run_descent(const Quadratic<F, Z>& quadratic, const Theta<T, F>& start,
                                    const T& rate, const DescentOptions& options,
                                    const BasicRational<Z>& spread, auto gradient_at) {
  using Exact = BasicRational<Z>;
  if (start.size() != quadratic.size()) fail("lsqed: w needs one entry for each feature");
  const int digits = digits_wanted<T>(options);
  const UpdateRule<T> rule = as<T>(options.rule);
  const UpdateRule<Exact> exact_rule = as<Exact>(rule);
  const bool whole = rule.batch == 0;

  const Quadratic<F, Z> decayed = quadratic.decayed(exact_rule.decay);
  const auto exact = objective(decayed);
  const Exact plain_rate = exact_rule.plain_rate(as<Exact>(rate));
  const bool unstable = stability(exact.hessian, plain_rate) == Stability::diverges && whole;
  const auto exact_start = as<Exact>(start);
  const Accuracy accuracy(decayed.sums(),
                          minimum(NormalEquations(decayed)).nearest_to(exact_start));
  const Goal<T, widen(F, 1)> goal(accuracy, digits);

  // An unstable run is stopped once it has plainly left, and any run before it would overflow.
  const T far =
      as<T>(1024 * (largest_magnitude(exact_start) + largest_magnitude(accuracy.target())));
  Theta<T, F> safe;
  if constexpr (Binary<T>) {
    const Exact velocity_gain = (1 + exact_rule.momentum) / (1 - exact_rule.momentum);
    safe = safe_magnitudes<T>(exact, (1 + as<Exact>(rate)) * velocity_gain * spread);
  }

  DescentState<T, widen(F, 1)> state{start};
  const auto result = [&](std::size_t steps, Outcome outcome) {
    const auto parameters = split<F>(state.theta, options.intercept);
    return Descent<T, F>{parameters.w, parameters.b, steps, outcome};
  };
  const Outcome short_of_it = unstable ? Outcome::diverged : Outcome::out_of_steps;
  for (std::size_t steps = 0;; ++steps) {
    if (goal.contains(state.theta) && accuracy.accepts(as<Exact>(state.theta), digits))
      return result(steps, Outcome::converged);
    if (steps == options.steps) return result(steps, short_of_it);
    const bool overflows = exceeds(state.theta, safe);
    const bool left = far < largest_magnitude(state.theta);
    if (unstable ? overflows || left : overflows && left && !whole)
      return result(steps, Outcome::diverged);
    if (overflows) fail("lsqed: descent would overflow this type; rescale the data");
    const auto next =
        rule.step(state, gradient_at(state.theta, steps), rate, quadratic.penalised_count());
    const bool at_rest = rule.momentum == T{} ? next.theta == state.theta : next == state;
    if (at_rest && whole) return result(steps, short_of_it);
    state = next;
  }
}

/// How far a sum over one batch, or its mean, can exceed a term of the mean over all the rows.
template <ExactInteger Z, Sequence Y>
constexpr BasicRational<Z> batch_spread(const Y& y, const UpdateRule<>& rule) {
  using Exact = BasicRational<Z>;
  Exact lightest = 1;
  Exact total;
  for (std::size_t k = 0; k < rule.batches(width(y)); ++k) {
    const auto weight = total_weight<Exact>(y, rule.rows_of(k, width(y)));
    if (weight < lightest) lightest = weight;
    total += weight;
  }
  return 1 + total / lightest;
}

}  // namespace detail

/// Gradient descent in T from (w, b). After the moments, a step costs nothing per row.
template <std::size_t F, ExactInteger Z, class W, class B, class A, Field T = ScalarOf<W, B, A>>
constexpr Descent<T, F> descend(const Moments<F, Z>& data, const W& w, const B& b, const A& alpha,
                                const DescentOptions& options = {}) {
  if (options.rule.batch != 0) fail("lsqed: batches need the rows; pass x and y");
  const Quadratic<F, Z> quadratic(data, options.model());
  const auto rounded = as<T>(objective(quadratic));
  const auto gradient_at = [&](const Theta<T, F>& theta, std::size_t /*update*/) {
    return rounded.gradient(theta);
  };
  return detail::run_descent<T, F, Z>(quadratic, join<T, F>(w, b, options.intercept), as<T>(alpha),
                                      options, 1, gradient_at);
}

template <Sequence X, Sequence Y, class W, class B, class A,
          Field T = ScalarOf<ElementOf<X>, Y, W, B, A>>
constexpr Descent<T, static_features<X>> descend(const X& x, const Y& y, const W& w, const B& b,
                                                 const A& alpha,
                                                 const DescentOptions& options = {}) {
  return with_moments(x, y, [&]<std::size_t F, class Z>(const Moments<F, Z>& data) {
    if (options.rule.batch == 0) return descend(data, w, b, as<T>(alpha), options);
    if (options.ridge != 0) fail("lsqed: a ridge penalty has no share for one batch; use decay");
    const auto gradient_at = [&](const Theta<T, F>& theta, std::size_t update) {
      return fold_rows(GradientFold<T, widen(F, 1)>{theta}, x, y, options.intercept,
                       options.rule.rows_of(update, width(y)));
    };
    return detail::run_descent<T, F, Z>({data, options.intercept},
                                        join<T, F>(w, b, options.intercept), as<T>(alpha), options,
                                        detail::batch_spread<Z>(y, options.rule), gradient_at);
  });
}

}  // namespace lsqed
