#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include <lsqed/exact/digits.hpp>
#include <lsqed/model/objective.hpp>
#include <lsqed/proof/constants.hpp>
#include <lsqed/proof/user/operations.hpp>

// For constexpr functions on plain doubles, which cannot run on symbols. These are tests that
// the compiler runs, on one dataset at a few points: they are not proofs.

namespace lsqed {

/// What a spot check asks for.
struct Closeness {
  /// Of the size of the terms that were summed, so cancellation is no excuse or trap.
  int digits = 12;
  Convention convention = Convention::half_mean;
};

template <class Output, class Point, shown::got Got, shown::want Want, shown::difference Difference>
struct WrongValue;

namespace user {

/// A dataset rounded to doubles, or the magnitudes of that.
template <const auto& Data, bool Magnitudes>
inline constexpr auto doubles_of = [] {
  constexpr std::size_t f = static_features<decltype(Data.x)>;
  Dataset<Vector<Row<double, f>, width(Data.y)>, Vector<double, width(Data.y)>> result{
      {}, {}, Data.intercept};
  const auto convert = [](const auto& value) {
    return Magnitudes ? magnitude(as<double>(value)) : as<double>(value);
  };
  for (std::size_t i = 0; i < row_count(Data.x, Data.y); ++i) {
    Row<double, f> row{};
    for (std::size_t j = 0; j < f; ++j) entry<double, f>(row, j) = convert(feature(Data.x[i], j));
    result.x.push_back(row);
    result.y.push_back(convert(Data.y[i]));
  }
  return result;
}();

constexpr auto call_on(const auto& data, auto call) {
  return call(std::span(data.x.begin(), data.x.size()), std::span(data.y.begin(), data.y.size()));
}

/// The exact outputs, from the objective. At −|θ| on the data's magnitudes every term has one
/// sign, so the same call gives the size of what was summed.
template <class Operation, std::size_t N>
constexpr Vector<Rational, N> exact_outputs(const Objective<Rational, N>& j,
                                            const Vector<Rational, N>& theta, const Rational& alpha,
                                            const Rational& scale) {
  if constexpr (std::is_same_v<Operation, Cost>)
    return {scale * j.cost(theta)};
  else if constexpr (std::is_same_v<Operation, Gradient>)
    return scale * j.gradient(theta);
  else
    return j.step(theta, scale * alpha);
}

/// At point 0, w = b = 0; at the others the parameters are uneven fractions of either sign.
template <class Operation, auto Function, const auto& Data, Closeness Asked>
constexpr detail::Shortfall spot_check(int point) {
  constexpr std::size_t f = static_features<decltype(Data.x)>;
  constexpr const auto& data = doubles_of<Data, false>;
  int drawn = 0;
  Inputs<double, f, 1> in([&] {
    ++drawn;
    return point * (drawn + point) * (drawn % 2 == point % 2 ? 0.37 : -0.29);
  });
  in.alpha = 0.013;
  const auto got = Operation::template outputs<double, f>(
      call_on(data, [&](auto x, auto y) { return Operation::call(Function, in, x, y); }));

  const auto theta = join<Rational, f>(in.w, in.b);
  auto negated = theta;
  for (Rational& value : negated) value = -magnitude(value);
  const Rational alpha(in.alpha), scale = scale_of<Rational>(Asked.convention, data.y.size());
  const auto want = exact_outputs<Operation>(objective(moments_of<data>), theta, alpha, scale);
  const auto size = exact_outputs<Operation>(objective(moments_of<doubles_of<Data, true>>), negated,
                                             -alpha, scale);
  for (std::size_t k = 0; k < want.size(); ++k) {
    const Rational error = Rational(got[k]) - want[k];
    if (magnitude(error) > ten_to_the<Integer>(-Asked.digits) * magnitude(size[k]))
      return {true, k == f, static_cast<int>(k), 0, got[k], as<double>(want[k]), as<double>(error)};
  }
  return {};
}

template <class Operation, auto Function, const auto& Data, Closeness Asked, int Point = 0>
constexpr auto spot_checks() {
  constexpr detail::Shortfall s = spot_check<Operation, Function, Data, Asked>(Point);
  using Output = typename Operation::template Output<static_features<decltype(Data.x)>, s.index>;
  if constexpr (s.found)
    return std::type_identity<WrongValue<Output, shown::point<Point>, shown::got{s.got},
                                         shown::want{s.want}, shown::difference{s.difference}>>{};
  else if constexpr (Point == 2)
    return std::type_identity<std::true_type>{};
  else
    return spot_checks<Operation, Function, Data, Asked, Point + 1>();
}

template <auto Function, const auto& Data, int Digits>
constexpr auto fit_result() {
  constexpr const auto& data = doubles_of<Data, false>;
  constexpr detail::Shortfall shortfall = [] {
    const auto [w, b] = call_on(data, Function);
    return detail::judge_fit(facts_of<data>, w, b, Digits);
  }();
  return detail::judgement<shortfall>();
}

}  // namespace user

template <auto f, const auto& Data, Closeness Asked = Closeness{},
          class Result = typename decltype(user::spot_checks<user::Cost, f, Data, Asked>())::type>
constexpr bool check_cost() {
  static_assert(detail::holds<Result>, "lsqed: your cost is wrong on this dataset");
  return true;
}

template <
    auto f, const auto& Data, Closeness Asked = Closeness{},
    class Result = typename decltype(user::spot_checks<user::Gradient, f, Data, Asked>())::type>
constexpr bool check_gradient() {
  static_assert(detail::holds<Result>, "lsqed: your gradient is wrong on this dataset");
  return true;
}

template <auto f, const auto& Data, Closeness Asked = Closeness{},
          class Result = typename decltype(user::spot_checks<user::Step, f, Data, Asked>())::type>
constexpr bool check_step() {
  static_assert(detail::holds<Result>, "lsqed: your step is wrong on this dataset");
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
