#pragma once

#include <concepts>
#include <cstddef>
#include <optional>
#include <type_traits>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/rounding.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/model/moments.hpp>
#include <lsqed/model/normal_equations.hpp>
#include <lsqed/model/parameters.hpp>

namespace lsqed {

/// The least-squares answer. Each figure is the T nearest to its exact value.
template <Binary T, std::size_t F = 1>
struct Fit {
  Weights<T, F> w{};  ///< With b, the minimiser; the one of least norm when there are many.
  T b{};
  T cost{};
  std::size_t rows = 0;  ///< Those whose weight is not zero.
  std::size_t rank = 0;
  bool unique = true;
  /// When not unique: a direction along which the cost does not change, largest entry ±1.
  std::optional<Parameters<T, F>> flat_direction;
  /// The positions in (w, b) of the parameters that the data does not determine.
  Theta<std::size_t, F> dependent;
  std::optional<T> r_squared;                       ///< None when y does not vary.
  std::optional<T> residual_sd;                     ///< None when rows = rank, or under a penalty.
  std::optional<Parameters<T, F>> standard_errors;  ///< None then too, or when not unique.

  friend constexpr bool operator==(const Fit&, const Fit&) = default;
};

/// Records in a fit that its minimum is not unique.
template <Binary T, std::size_t F, ExactInteger Z>
constexpr void describe_flatness(Fit<T, F>& fit, const Minimum<F, Z>& exact) {
  const auto& direction = exact.flat[0];
  fit.unique = false;
  fit.flat_direction = split<F>(as<T>(direction / largest_magnitude(direction)), exact.intercept);
  for (std::size_t k = 0; k < direction.size(); ++k) {
    bool moves = false;
    for (const auto& flat : exact.flat) moves = moves || flat[k].sign() != 0;
    if (moves) fit.dependent.push_back(k);
  }
}

/// Rounds each figure once. `least_norm(equations)` gives the Minimum when it is not unique.
template <Binary T, std::size_t F, ExactInteger Z>
constexpr Fit<T, F> rounded_fit(const NormalEquations<F, Z>& equations, auto least_norm) {
  const Moments<F, Z>& data = equations.sums();
  const Intercept intercept = equations.quadratic().intercept();
  Fit<T, F> result;
  result.rows = data.rows();
  result.rank = equations.rank();
  result.cost = nearest<T>(equations.cost());
  if (const auto value = equations.r_squared()) result.r_squared = nearest<T>(*value);
  if (const auto value = equations.residual_variance())
    result.residual_sd = nearest_root<T>(*value);

  Theta<T, F> theta(equations.size());
  if (equations.unique()) {
    Theta<T, F> errors(equations.size());
    for (std::size_t k = 0; k < theta.size(); ++k) {
      theta[k] = nearest<T>(equations.coefficient(k, data.target()));
      if (const auto value = equations.variance(k)) errors[k] = nearest_root<T>(*value);
    }
    if (result.residual_sd) result.standard_errors = split<F>(errors, intercept);
  } else {
    const Minimum<F, Z> exact = least_norm(equations);
    theta = as<T>(exact.theta);
    describe_flatness(result, exact);
  }
  const Parameters<T, F> parameters = split<F>(theta, intercept);
  result.w = parameters.w;
  result.b = parameters.b;
  return result;
}

template <Binary T = double, std::size_t F, ExactInteger Z>
constexpr Fit<T, F> fit(const Moments<F, Z>& data, const Model& model = ordinary) {
  return rounded_fit<T>(NormalEquations<F, Z>({data, model}),
                        [](const auto& equations) { return minimum(equations); });
}

/// Calls `use` with the moments of some rows, in the integer that suits the occasion: the one
/// that compilers evaluate fastest, or at run time the one that never runs out of capacity.
template <Sequence X, Sequence Y>
constexpr auto with_moments(const X& x, const Y& y, auto use) {
  if (std::is_constant_evaluated()) return use(moments<Integer>(x, y));
  return use(moments<UnboundedInteger>(x, y));
}

/// The correctly rounded fit of y to x: in float for float data, in double for any other.
template <Sequence X, Sequence Y>
constexpr auto fit(const X& x, const Y& y, const Model& model = ordinary) {
  using T = std::conditional_t<std::same_as<ScalarOf<ElementOf<X>, Y>, float>, float, double>;
  return with_moments(x, y, [&](const auto& data) { return fit<T>(data, model); });
}

}  // namespace lsqed
