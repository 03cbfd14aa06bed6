#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <lsqed/exact/fraction.hpp>
#include <lsqed/exact/integer.hpp>

namespace lsqed {

/// What a floating-point constant in a user's formula stands for.
///
/// `1.0 / (2 * m)` is rounded before a prover sees it. A double therefore stands for the fraction
/// p/q with q ≤ 2^20 that it is within a relative 2^−52 of, which allows for two roundings, and a
/// float for one with q ≤ 2^10 within 2^−23. Where there is none, it stands for its exact value:
/// 0.5000001 is not 1/2, and neither is the double next to 0.5.
template <Binary F>
constexpr Fraction<Integer> intended_value(F constant) {
  constexpr std::size_t slack_bits = FloatFormat<F>::digits - 1;
  constexpr std::size_t denominator_bits = std::same_as<F, float> ? 10 : 20;
  const Fraction<Integer> exact = fraction<Integer>(constant);
  const Integer largest = Integer(1) << denominator_bits;
  if (exact.denominator <= largest) return exact;

  // The candidates are the convergents of its continued fraction.
  Fraction<Integer> rest = exact, before{0, 1}, best{1, 0};
  while (rest.denominator.sign() != 0) {
    const Integer whole = rest.numerator / rest.denominator;
    const Fraction<Integer> next{whole * best.numerator + before.numerator,
                                 whole * best.denominator + before.denominator};
    if (magnitude(next.denominator) > largest) break;
    const Integer scaled = next.numerator * exact.denominator;
    if ((magnitude(scaled - exact.numerator * next.denominator) << slack_bits) < magnitude(scaled))
      return {next.numerator * next.denominator.sign(), magnitude(next.denominator)};
    rest = {rest.denominator, rest.numerator - whole * rest.denominator};
    before = best;
    best = next;
  }
  return exact;
}

}  // namespace lsqed
