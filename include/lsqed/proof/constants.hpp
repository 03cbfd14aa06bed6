#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <lsqed/exact/shown.hpp>
#include <lsqed/model/accuracy.hpp>
#include <lsqed/model/error_decay.hpp>
#include <lsqed/model/stability.hpp>
#include <lsqed/proof/harness.hpp>

// Proofs that a user's constants suit their data. Each returns true or stops the build.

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

template <Stability Verdict>
struct UnstableRate;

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

/// Against the nearest minimiser, where there are many.
template <std::size_t F>
constexpr Shortfall judge_fit(const Facts<F, Integer>& facts, const auto& w, const auto& b,
                              int digits) {
  if (width(w) != facts.moments.features()) fail("lsqed: w needs one entry for each feature");
  const auto theta = join<Rational, F>(w, b, facts.minimum.intercept);
  return shortfall(facts.moments, facts.minimum.nearest_to(theta), theta, 0, digits);
}

template <std::size_t F>
constexpr Shortfall judge_steps(const Facts<F, Integer>& facts, const Rational& alpha,
                                std::uint64_t steps, int digits) {
  const auto& target = facts.minimum.theta;
  // Enough bits that the enclosure is far narrower than any coefficient's tolerance.
  const Accuracy accuracy(facts.moments, target);
  std::size_t bits = 0;
  for (std::size_t k = 0; k < target.size(); ++k) {
    const Rational ratio = largest_magnitude(target) / accuracy.tolerance(k, digits);
    if (const std::size_t needed = (ratio.numerator() / ratio.denominator()).bit_length();
        needed > bits)
      bits = needed;
  }
  const auto left = error_after(facts.objective.hessian, alpha, target, steps, bits + 40);
  return shortfall(facts.moments, target, target - left.centre, left.radius, digits);
}

template <const auto& Data, Constant W, Constant B, int Digits>
constexpr auto fit_result() {
  constexpr Shortfall found = judge_fit(facts_of<Data>, W.value, B.value, Digits);
  return judgement<found>();
}

template <const auto& Data, Constant Alpha>
constexpr auto rate_result() {
  constexpr Stability verdict = stability(facts_of<Data>.objective.hessian, Rational(Alpha.value));
  return std::conditional<verdict == Stability::stable, std::true_type, UnstableRate<verdict>>{};
}

template <const auto& Data, Constant Alpha, std::uint64_t Steps, int Digits>
constexpr auto steps_result() {
  if constexpr (holds<typename decltype(rate_result<Data, Alpha>())::type>) {
    constexpr Shortfall found = judge_steps(facts_of<Data>, Rational(Alpha.value), Steps, Digits);
    return judgement<found>();
  } else {
    return rate_result<Data, Alpha>();
  }
}

}  // namespace detail

/// Proves that W and B are the least-squares fit of a dataset to so many significant digits.
template <const auto& Data, Constant W, Constant B, int Digits,
          class Result = typename decltype(detail::fit_result<Data, W, B, Digits>())::type>
constexpr bool prove_fit() {
  static_assert(detail::holds<Result>,
                "lsqed: this coefficient is not the fit to the digits claimed");
  return true;
}

/// Proves that descent on a dataset converges from every start at this learning rate.
template <const auto& Data, Constant Alpha,
          class Result = typename decltype(detail::rate_result<Data, Alpha>())::type>
constexpr bool prove_stable_rate() {
  static_assert(detail::holds<Result>,
                "lsqed: this rate is not below 2/L; `lsqed study` gives the limit");
  return true;
}

/// Proves that so many steps of exact descent from zero give every coefficient so many digits.
template <
    const auto& Data, Constant Alpha, std::uint64_t Steps, int Digits,
    class Result = typename decltype(detail::steps_result<Data, Alpha, Steps, Digits>())::type>
constexpr bool prove_steps_suffice() {
  static_assert(detail::holds<Result>,
                "lsqed: these steps at this rate do not give the digits claimed");
  return true;
}

}  // namespace lsqed
