#pragma once

#include <array>
#include <cstddef>
#include <type_traits>

#include <lsqed/data/lines.hpp>
#include <lsqed/exact/kept.hpp>
#include <lsqed/model/normal_equations.hpp>
#include <lsqed/proof/constants.hpp>

// Makes the constants that a program ships, where proof/constants.hpp checks those typed in.

namespace lsqed {

/// Plain numbers, which the provers take as template arguments.
template <class W, Binary T>
struct FittedConstants {
  W w{};  ///< A T for one feature, and a std::array for several.
  T b{};
};

template <class Type>
struct ConstantTooLarge;

namespace detail {

template <const auto& Data>
constexpr const auto& equations_of() {
  return kept([] { return NormalEquations(Quadratic(moments_of_data<Data>(), model_of<Data>())); });
}

/// θ alone. The statistics of a whole fit would cost the compiler more steps than it does.
template <Binary T, std::size_t F>
constexpr Theta<T, F> rounded_minimiser(const NormalEquations<F, Integer>& equations) {
  Theta<T, F> theta(equations.size());
  for (std::size_t k = 0; k < theta.size(); ++k)
    theta[k] = nearest<T>(equations.coefficient(k, equations.sums().target()));
  return theta;
}

template <Binary T, std::size_t N>
constexpr bool all_finite(const Vector<T, N>& values) {
  for (const T& value : values)
    if (!is_finite(value)) return false;
  return true;
}

template <const auto& Data, Binary T>
constexpr auto constants_result() {
  if constexpr (equations_of<Data>().unique() || Unread<decltype(Data)>)
    return std::conditional<all_finite(rounded_minimiser<T>(equations_of<Data>())), std::true_type,
                            ConstantTooLarge<T>>{};
  else
    return std::type_identity<DataDoesNotDetermineTheFit>{};
}

}  // namespace detail

/// The least-squares w and b of a dataset, each the T nearest to its exact value. The build stops
/// unless the data has exactly one fit.
template <const auto& Data, Binary T = double,
          class Result = typename decltype(detail::constants_result<Data, T>())::type>
consteval auto fitted_constants() {
  static_assert(!std::is_same_v<Result, DataDoesNotDetermineTheFit>,
                "lsqed: many fits suit this data; look for a stuck sensor, or too few distinct x");
  static_assert(!std::is_same_v<Result, ConstantTooLarge<T>>,
                "lsqed: a constant is too large for this type; change the data's units");
  constexpr std::size_t features = moments_of_data<Data>().features();
  constexpr auto theta = detail::rounded_minimiser<T>(detail::equations_of<Data>());
  constexpr auto line = split<features>(theta, model_of<Data>().intercept());
  using Array = std::array<T, features>;
  if constexpr (features == 1) {
    return FittedConstants<T, T>{line.w, line.b};
  } else if constexpr (!detail::holds<Result> || Unread<decltype(Data)>) {
    return FittedConstants<detail::StandIn<Array>, T>{};
  } else {
    FittedConstants<Array, T> constants{.b = line.b};
    for (std::size_t j = 0; j < features; ++j) constants.w[j] = line.w[j];
    return constants;
  }
}

}  // namespace lsqed
