#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/data/lines.hpp>
#include <lsqed/exact/shown.hpp>
#include <lsqed/model/accuracy.hpp>
#include <lsqed/proof/harness.hpp>
#include <lsqed/reference/minimisers.hpp>

// Proves that a user's coefficients fit their data. What elimination finds is first checked by
// multiplying, so that it need not be trusted.

namespace lsqed {

/// A number, or a std::array of them, as a template argument.
template <class T>
struct Constant {
  T value;

  constexpr Constant(const T& constant) : value(constant) {}
};

template <class Coefficient, class CorrectDigits, shown::got Got, shown::want Want,
          shown::difference Difference>
struct TooFewDigits;

/// The data leaves a direction free, as a stuck sensor or a repeated column does.
struct DataDoesNotDetermineTheFit;

/// What `prove_fit` asks of data that may have many minimisers.
enum class Minimiser { unique, any };

namespace detail {

/// The first coefficient that falls short, if one does.
struct Shortfall {
  bool found = false;
  bool bias = false;
  int index = 0, digits = 0;
  double got = 0, want = 0, difference = 0;
};

/// `theta` may be off by `radius` either way, and must have the digits even so.
template <std::size_t F, std::size_t N>
constexpr Shortfall shortfall(const Moments<F>& data, const Vector<Rational, N>& target,
                              const Vector<Rational, N>& theta, const Rational& radius,
                              int digits) {
  if (digits < 1) fail("lsqed: claim at least one digit");
  const Accuracy accuracy(data, target);
  for (std::size_t k = 0; k < theta.size(); ++k) {
    const Rational worst = theta[k] + radius * (theta[k] < target[k] ? -1 : 1);
    if (!accuracy.accepts(k, worst, digits))
      return {true,
              k == data.features(),
              static_cast<int>(k),
              accuracy.correct_digits(k, worst, digits),
              as<double>(theta[k]),
              as<double>(target[k]),
              as<double>(theta[k] - target[k])};
  }
  return {};
}

template <Shortfall S>
constexpr auto judgement() {
  using Coefficient = std::conditional_t<S.bias, shown::bias, shown::weight<S.index>>;
  if constexpr (S.found)
    return std::type_identity<
        TooFewDigits<Coefficient, shown::correct_digits<S.digits>, shown::got{S.got},
                     shown::want{S.want}, shown::difference{S.difference}>>{};
  else
    return std::type_identity<std::true_type>{};
}

/// J is convex, so a point where its gradient vanishes is a minimiser.
template <std::size_t N>
constexpr const Vector<Rational, N>& certified_minimiser(const Objective<Rational, N>& j,
                                                         const Vector<Rational, N>& theta) {
  if (!is_zero(j.gradient(theta))) fail("lsqed: internal error: the minimiser fails its check");
  return theta;  // NOLINT(*-const-ref-from-parameter): used within the caller's expression
}

/// Where there are many minimisers, any one of them will do.
template <std::size_t F>
constexpr Shortfall judge_fit(const Facts<F, Integer>& facts, const Theta<Rational, F>& theta,
                              int digits) {
  if (theta.size() != facts.objective.size()) fail("lsqed: w needs one entry for each feature");
  auto target = facts.minimum.nearest_to(theta);
  if (!facts.minimum.unique()) {
    const auto margins = Accuracy(facts.moments, target).tolerances(digits);
    target = minimiser_within(facts.minimum, theta, margins).value_or(target);
  }
  return shortfall(facts.moments, certified_minimiser(facts.objective, target), theta, 0, digits);
}

template <const auto& Data, Constant W, Constant B, int Digits, Minimiser Expected>
constexpr auto fit_result() {
  constexpr const auto& facts = facts_of<Data>();
  if constexpr (Unread<decltype(Data)>) {
    return std::type_identity<std::true_type>{};
  } else if constexpr (Expected == Minimiser::any ||
                       facts.certificate.shows_positive(facts.objective.hessian)) {
    constexpr std::size_t features = facts.moments.features();
    constexpr Shortfall found = judge_fit(
        facts, join<Rational, features>(W.value, B.value, facts.model.intercept()), Digits);
    return judgement<found>();
  } else {
    return std::type_identity<DataDoesNotDetermineTheFit>{};
  }
}

}  // namespace detail

/// Proves that W and B are the least-squares fit of a dataset to so many significant digits.
template <
    const auto& Data, Constant W, Constant B, int Digits, Minimiser Expected = Minimiser::unique,
    class Result = typename decltype(detail::fit_result<Data, W, B, Digits, Expected>())::type>
constexpr bool prove_fit() {
  constexpr bool determined = !std::is_same_v<Result, DataDoesNotDetermineTheFit>;
  static_assert(determined, "lsqed: many lines fit this data; add lsqed::Minimiser::any if meant");
  static_assert(detail::holds<Result> || !determined,
                "lsqed: this coefficient is not the fit to the digits claimed");
  return true;
}

}  // namespace lsqed
