#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <lsqed/model/error_decay.hpp>
#include <lsqed/model/stability.hpp>
#include <lsqed/proof/constants.hpp>
#include <lsqed/proof/provers.hpp>

// Proves that a learning rate, and a number of steps, suit the data. The same α is stable under
// one convention and not under another, so each prover takes the user's step or names one.

namespace lsqed {

template <Stability Verdict>
struct UnstableRate;

namespace detail {

template <const auto& Data>
constexpr std::size_t rows_of() {
  if constexpr (requires { Data.y; })
    return width(Data.y);
  else
    return Data.rows();
}

template <const auto& Data, Convention Used>
constexpr const auto& scale_on() {
  return kept([] {
    return scale_of<Rational>(Used, rows_of<Data>(), facts_of<Data>().quadratic.total_weight());
  });
}

/// The cost that descent minimises. Decay is not scaled with the cost, so it counts for less.
template <const auto& Data, Convention Used, UpdateRule<> Rule>
constexpr const auto& descended() {
  return kept([] {
    return facts_of<Data>().quadratic.decayed(as<Rational>(Rule).decay / scale_on<Data, Used>());
  });
}

template <const auto& Data, Convention Used, UpdateRule<> Rule>
constexpr const auto& descended_objective() {
  return kept([] { return objective(descended<Data, Used, Rule>()); });
}

/// The rate at which plain descent on that cost does the same.
template <const auto& Data, Constant Alpha, Convention Used, UpdateRule<> Rule>
constexpr const auto& plain_rate() {
  return kept(
      [] { return scale_on<Data, Used>() * as<Rational>(Rule).plain_rate(Rational(Alpha.value)); });
}

template <std::size_t N>
constexpr bool is_certified_stable(const Symmetric<Rational, N>& hessian, const Rational& alpha) {
  if (alpha.sign() <= 0) fail("lsqed: the learning rate must be positive");
  const auto margin = stability_matrix(hessian, alpha);
  return certify(margin).shows_positive(margin);
}

template <const auto& Data, Constant Alpha, Convention Used, UpdateRule<> Rule>
constexpr auto rate_result() {
  static_assert(Rule.batch == 0, "lsqed: no rate makes descent in batches converge for certain");
  constexpr const auto& hessian = descended_objective<Data, Used, Rule>().hessian;
  constexpr const Rational& rate = plain_rate<Data, Alpha, Used, Rule>();
  if constexpr (Unread<decltype(Data)> || is_certified_stable(hessian, rate))
    return user::Passed{};
  else
    return std::type_identity<UnstableRate<stability(hessian, rate)>>{};
}

template <std::size_t F>
constexpr Shortfall judge_steps(const Quadratic<F>& quadratic, const Objective<Rational, F + 1>& j,
                                const Rational& alpha, std::uint64_t steps, int digits) {
  const auto target = certified_minimiser(j, minimum(NormalEquations(quadratic)).theta);
  // Enough bits that the enclosure is far narrower than any coefficient's tolerance.
  constexpr std::size_t spare_bits = 40;
  std::size_t bits = 0;
  for (const Rational& tolerance : Accuracy(quadratic.sums(), target).tolerances(digits)) {
    const Rational ratio = largest_magnitude(target) / tolerance;
    const std::size_t needed = (ratio.numerator() / ratio.denominator()).bit_length();
    if (needed > bits) bits = needed;
  }
  const auto left = error_after(j.hessian, alpha, target, steps, bits + spare_bits);
  return shortfall(quadratic.sums(), target, target - left.centre, left.radius, digits);
}

template <const auto& Data, Constant Alpha, std::uint64_t Steps, int Digits, Convention Used,
          UpdateRule<> Rule>
constexpr auto steps_result() {
  static_assert(Rule.momentum == 0, "lsqed: steps are counted for descent without momentum only");
  using Rate = decltype(rate_result<Data, Alpha, Used, Rule>());
  if constexpr (user::passed<Rate> && !Unread<decltype(Data)>) {
    constexpr Shortfall found =
        judge_steps(descended<Data, Used, Rule>(), descended_objective<Data, Used, Rule>(),
                    plain_rate<Data, Alpha, Used, Rule>(), Steps, Digits);
    return judgement<found>();
  } else {
    return Rate{};
  }
}

/// What a step must take for this data and rule, under the first convention that it follows.
template <auto Step, const auto& Data, UpdateRule<> Rule, Coverage Declared>
constexpr Coverage coverage_of() {
  constexpr Coverage scope = [] {
    Coverage result = user::coverage_for(Data, Declared);
    result.decay = result.decay || Rule.decay != 0;
    result.momentum = result.momentum || (Rule.momentum != 0 && !Rule.nesterov);
    result.nesterov = Rule.nesterov;
    return result;
  }();
  if constexpr (user::takes_symbols<user::Step, Step, scope>())
    return user::with_own_convention<user::Step, Step, scope>();
  else
    return scope;
}

/// The rule that a step follows: one that is declared to take batches descends in them.
constexpr UpdateRule<> followed(UpdateRule<> rule, const Coverage& declared) {
  if (declared.batch != 0) rule.batch = declared.batch;
  return rule;
}

/// The step's refutation if it has one, and otherwise what `verdict` makes of its convention.
template <auto Step, const auto& Data, UpdateRule<> Rule, Coverage Declared>
constexpr auto with_own_step(auto verdict) {
  constexpr Coverage scope = coverage_of<Step, Data, Rule, Declared>();
  static_assert(scope.lambda == 0, "lsqed: give the data the ridge, and let the step take lambda");
  static_assert(rows_of<Data>() <= scope.max_rows,
                "lsqed: the data has more rows than the step takes");
  // Sums may stand for more rows than the compiler can run.
  constexpr std::size_t rows = requires { Data.y; } ? rows_of<Data>() : 1;
  using Proof = decltype(user::judge<user::Step, Step, scope>());
  if constexpr (!user::passed<Proof>)
    return Proof{};
  else if constexpr (const auto run =
                         user::try_numbers<user::Step, Step, scope, user::Workload{rows}>();
                     !user::passed<decltype(run)>)
    return run;
  else
    return verdict(std::integral_constant<Convention, scope.convention>{});
}

template <auto Step, const auto& Data, Constant Alpha, UpdateRule<> Rule, Coverage Declared>
constexpr auto own_rate_result() {
  return with_own_step<Step, Data, Rule, Declared>(
      [](auto used) { return rate_result<Data, Alpha, used(), followed(Rule, Declared)>(); });
}

template <auto Step, const auto& Data, Constant Alpha, std::uint64_t Steps, int Digits,
          UpdateRule<> Rule, Coverage Declared>
constexpr auto own_steps_result() {
  return with_own_step<Step, Data, Rule, Declared>([](auto used) {
    return steps_result<Data, Alpha, Steps, Digits, used(), followed(Rule, Declared)>();
  });
}

}  // namespace detail

/// Proves that descent on a dataset converges from every start at this learning rate.
template <const auto& Data, Constant Alpha, Convention Used, UpdateRule<> Rule = UpdateRule<>{},
          class Result = typename decltype(detail::rate_result<Data, Alpha, Used, Rule>())::type>
constexpr bool prove_stable_rate() {
  static_assert(detail::holds<Result>,
                "lsqed: this rate is not below its limit; `lsqed study` gives the limit");
  return true;
}

/// The same for the user's own step, which is proved too.
template <auto step, const auto& Data, Constant Alpha, UpdateRule<> Rule = UpdateRule<>{},
          Coverage Scope = Coverage{},
          class Result =
              typename decltype(detail::own_rate_result<step, Data, Alpha, Rule, Scope>())::type>
constexpr bool prove_stable_rate() {
  static_assert(detail::holds<Result>, "lsqed: this step is wrong, or diverges at this rate");
  return true;
}

/// Proves that so many steps of exact descent from zero give every coefficient so many digits.
template <const auto& Data, Constant Alpha, std::uint64_t Steps, int Digits, Convention Used,
          UpdateRule<> Rule = UpdateRule<>{},
          class Result = typename decltype(detail::steps_result<Data, Alpha, Steps, Digits, Used,
                                                                Rule>())::type>
constexpr bool prove_steps_suffice() {
  static_assert(detail::holds<Result>,
                "lsqed: these steps at this rate do not give the digits claimed");
  return true;
}

template <auto step, const auto& Data, Constant Alpha, std::uint64_t Steps, int Digits,
          UpdateRule<> Rule = UpdateRule<>{}, Coverage Scope = Coverage{},
          class Result = typename decltype(detail::own_steps_result<step, Data, Alpha, Steps,
                                                                    Digits, Rule, Scope>())::type>
constexpr bool prove_steps_suffice() {
  static_assert(detail::holds<Result>,
                "lsqed: this step is wrong, or does not give the digits claimed in so many steps");
  return true;
}

// With neither a step nor a convention, a yes could be false of the user's code.

template <const auto& Data, Constant Alpha>
constexpr bool prove_stable_rate() {
  static_assert(user::refused<decltype(Alpha)>,
                "lsqed: write prove_stable_rate<step, data, alpha>, or add a last argument such as "
                "lsqed::Convention::half_mean");
  return true;
}

template <const auto& Data, Constant Alpha, std::uint64_t Steps, int Digits>
constexpr bool prove_steps_suffice() {
  static_assert(user::refused<decltype(Alpha)>,
                "lsqed: write prove_steps_suffice<step, data, alpha, steps, digits>, or add a last "
                "argument such as lsqed::Convention::half_mean");
  return true;
}

}  // namespace lsqed
