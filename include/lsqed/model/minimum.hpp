#pragma once

#include <cstddef>

#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/vector.hpp>
#include <lsqed/model/moments.hpp>
#include <lsqed/model/normal_equations.hpp>
#include <lsqed/model/parameters.hpp>

namespace lsqed {

/// Where J is least, exactly. Every minimiser is `theta` plus a combination of `flat`.
template <std::size_t F, ExactInteger Z>
struct Minimum {
  using Exact = BasicRational<Z>;

  Theta<Exact, F> theta;           ///< The minimiser of least norm.
  Exact cost;                      ///< J there.
  Theta<Theta<Exact, F>, F> flat;  ///< A basis of the directions along which J never changes.
  Intercept intercept = Intercept::fitted;

  constexpr bool unique() const { return flat.empty(); }
  constexpr Weights<Exact, F> w() const { return split<F>(theta, intercept).w; }
  constexpr Exact b() const { return split<F>(theta, intercept).b; }

  /// The orthogonal projection of v on the flat directions.
  template <Field T>
  constexpr Theta<T, F> flat_part(const Theta<T, F>& v) const {
    Theta<T, F> part(v.size());
    auto basis = flat;  // Made orthogonal as it is used (Gram–Schmidt).
    for (std::size_t i = 0; i < basis.size(); ++i) {
      const auto dual = basis[i] / dot(basis[i], basis[i]);
      part = part + dot(as<T>(dual), v) * as<T>(basis[i]);
      for (std::size_t j = i + 1; j < basis.size(); ++j)
        basis[j] = basis[j] - dot(dual, basis[j]) * basis[i];
    }
    return part;
  }

  /// The minimiser closest to `start`, which is where stable descent from there ends.
  template <Field T>
  constexpr Theta<T, F> nearest_to(const Theta<T, F>& start) const {
    return as<T>(theta) + flat_part(start);
  }
};

/// The minimum, but with the `theta` that gives the dependent columns no weight.
template <std::size_t F, ExactInteger Z>
constexpr Minimum<F, Z> basic_minimum(const NormalEquations<F, Z>& equations) {
  const auto regression_of = [&](std::size_t column) {
    Theta<BasicRational<Z>, F> coefficients(equations.size());
    for (std::size_t k = 0; k < equations.size(); ++k)
      coefficients[k] = equations.coefficient(k, column);
    return coefficients;
  };
  Minimum<F, Z> result{regression_of(equations.sums().target()),
                       equations.cost(),
                       {},
                       equations.quadratic().intercept()};
  for (std::size_t k = 0; k < equations.size(); ++k) {
    if (equations.independent(k)) continue;
    auto direction = regression_of(k);
    direction[k] = -1;
    result.flat.push_back(direction);
  }
  return result;
}

template <std::size_t F, ExactInteger Z>
constexpr Minimum<F, Z> minimum(const NormalEquations<F, Z>& equations) {
  Minimum<F, Z> result = basic_minimum(equations);
  result.theta = result.theta - result.flat_part(result.theta);
  return result;
}

template <std::size_t F, ExactInteger Z>
constexpr Minimum<F, Z> minimum(const Moments<F, Z>& data, const Model& model = ordinary) {
  return minimum(NormalEquations<F, Z>({data, model}));
}

}  // namespace lsqed
