#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/model/results.hpp>
#include <lsqed/proof/constants.hpp>
#include <lsqed/proof/user/on_numbers.hpp>

// For constexpr functions on plain doubles, which cannot run on symbols. These are tests that
// the compiler runs, on one dataset at a few points: they are not proofs.

namespace lsqed {

/// What a spot check asks for.
struct Closeness {
  static constexpr int fewest_digits = 3;

  /// Of the size of the terms that were summed. No more is asked than rounding leaves.
  int digits = 17;
  Convention convention = Convention::half_mean;
};

template <class Output, class Where, shown::got Got, shown::want Want, shown::difference Difference>
struct WrongValue;

/// With fewer, a check would pass almost any code.
struct AskForThreeDigitsOrMore;

namespace user {

/// A dataset rounded to doubles, as the user's function receives it.
template <const auto& Data>
constexpr const auto& doubles_of() {
  return kept([] {
    constexpr Coverage scope = coverage_for(Data);
    InputRows<double, scope, width(Data.y)> rows;
    for (std::size_t i = 0; i < row_count(Data.x, Data.y); ++i) {
      std::size_t j = 0;
      auto next_feature = [&](Role /*role*/) {
        ++j;
        return as<double>(feature(Data.x[i], j - 1));
      };
      draw<double>(rows.x[i], next_feature, Role::any);
      rows.y[i] = as<double>(target_of(Data.y[i]));
      if constexpr (scope.weights) rows.u[i] = as<double>(weight_of(Data.y[i]));
    }
    return rows;
  });
}

template <const auto& Data>
constexpr const auto& moments_of_doubles() {
  return kept([] {
    constexpr const auto& rows = doubles_of<Data>();
    if constexpr (coverage_for(Data).weights)
      return moments(rows.x, weighted(std::span(rows.y), std::span(rows.u)));
    else
      return moments(rows.x, rows.y);
  });
}

/// The model, with λ as the double that the function receives.
template <const auto& Data>
constexpr Model model_of_doubles() {
  return {Data.model.intercept(), as<double>(Data.model.ridge())};
}

template <const auto& Data>
constexpr const auto& quadratic_of_doubles() {
  return kept([] { return Quadratic{moments_of_doubles<Data>(), model_of_doubles<Data>()}; });
}

/// Point 0 is w = b = 0. At the others each term of a prediction is about the size of y, and α is
/// near its limit, so that no term hides another whatever the data's units.
template <class T, Coverage Scope>
constexpr ModelArguments<T, Scope> spot(int number, const ObjectiveOf<Wide, Scope>& j,
                                        double lambda) {
  const auto or_one = [](Wide size) { return size > 0 ? size : 1; };
  UnevenNumbers<double> uneven{1, 10U * static_cast<unsigned>(number)};
  std::size_t k = 0;
  ModelArguments<T, Scope> at([&](Role role) {
    if (role == Role::setting) return static_cast<double>(1 / or_one(j.hessian.trace()));
    const Wide natural = root(or_one(j.cost_at_zero) / or_one(j.hessian(k, k)));
    ++k;
    return number == 0 ? 0.0 : static_cast<double>(uneven(role) * natural);
  });
  if constexpr (Scope.ridge) at.lambda = lambda;
  return at;
}

/// The data's own scale can hide a fault below rounding, so the last check is on as many rows of
/// ordinary numbers.
template <class Operation, auto Function, const auto& Data, Closeness Asked>
struct EachSpot {
  static constexpr std::size_t points = 3;
  static constexpr std::size_t count = points + 1;
  static constexpr std::size_t m = width(Data.y);
  static constexpr Coverage scope = coverage_for(Data, {.convention = Asked.convention});

  static constexpr Deviation on_data(int number) {
    const auto& quadratic = quadratic_of_doubles<Data>();
    const auto& j = kept([] { return wide_objective(quadratic_of_doubles<Data>()); });
    const auto lambda = as<double>(Data.model.ridge());
    const auto at = spot<double, scope>(number, j, lambda);
    const auto got = Operation::template outputs<double, scope>(
        Operation::call(on_rows(Function, doubles_of<Data>()), at));
    return deviation<Operation, scope>(got, spot<Wide, scope>(number, j, lambda), j,
                                       {m, wide(quadratic.total_weight()), scope.weights},
                                       power(0.1L, Asked.digits));
  }

  template <std::size_t Index>
  static constexpr auto at() {
    constexpr Deviation found =
        Index < points
            ? on_data(Index)
            : NumericRun<Operation, Function, scope, Workload{m}, Asked.digits>::result();
    using Output = typename Operation::template Output<scope.features, found.output>;
    using Where = std::conditional_t<(Index < points), shown::point<Index>, shown::ordinary_data>;
    return std::conditional_t<
        found.found,
        std::type_identity<WrongValue<Output, Where, shown::got{found.got}, shown::want{found.want},
                                      shown::difference{found.difference}>>,
        Passed>{};
  }
};

template <class Operation, auto Function, const auto& Data, Closeness Asked>
constexpr auto spot_checks() {
  if constexpr (Asked.digits < Closeness::fewest_digits)
    return std::type_identity<AskForThreeDigitsOrMore>{};
  else if constexpr (Unread<decltype(Data)>)
    return Passed{};
  else
    return first_failure<EachSpot<Operation, Function, Data, Asked>>();
}

template <class Operation, auto Function, const auto& Data, Closeness Asked>
using SpotChecks = typename decltype(spot_checks<Operation, Function, Data, Asked>())::type;

template <const auto& Data>
constexpr const auto& facts_of_doubles() {
  return kept([] { return Facts{moments_of_doubles<Data>(), model_of_doubles<Data>()}; });
}

template <auto Function, const auto& Data, int Digits>
constexpr auto fit_result() {
  constexpr detail::Shortfall shortfall = [] {
    if (Unread<decltype(Data)>) return detail::Shortfall{};
    constexpr Coverage scope = coverage_for(Data);
    const auto function = Function;  // A pointer would be a temporary, and on_rows refers to it.
    const auto fit = on_rows(function, doubles_of<Data>());
    Theta<double, scope.features> result;
    if constexpr (scope.ridge)
      append_result<scope>(result, fit(as<double>(Data.model.ridge())));
    else
      append_result<scope>(result, fit());
    const auto [w, b] = split<scope.features>(result);
    const auto theta = join<Rational, scope.features>(w, b, scope.intercept);
    return detail::judge_fit(facts_of_doubles<Data>(), theta, Digits);
  }();
  return detail::judgement<shortfall>();
}

}  // namespace user

template <auto f, const auto& Data, Closeness Asked = Closeness{},
          class Result = user::SpotChecks<user::Cost, f, Data, Asked>>
constexpr bool check_cost() {
  static_assert(detail::holds<Result>, "lsqed: your cost does not pass this check");
  return true;
}

template <auto f, const auto& Data, Closeness Asked = Closeness{},
          class Result = user::SpotChecks<user::Gradient, f, Data, Asked>>
constexpr bool check_gradient() {
  static_assert(detail::holds<Result>, "lsqed: your gradient does not pass this check");
  return true;
}

template <auto f, const auto& Data, Closeness Asked = Closeness{},
          class Result = user::SpotChecks<user::Step, f, Data, Asked>>
constexpr bool check_step() {
  static_assert(detail::holds<Result>, "lsqed: your step does not pass this check");
  return true;
}

/// Checks that `f(x, y)` returns the {w, b} of the fit, to so many significant digits.
template <auto f, const auto& Data, int Digits = 8,
          class Result = typename decltype(user::fit_result<f, Data, Digits>())::type>
constexpr bool check_fit() {
  static_assert(detail::holds<Result>,
                "lsqed: this coefficient is not the fit to the digits claimed");
  return true;
}

}  // namespace lsqed
