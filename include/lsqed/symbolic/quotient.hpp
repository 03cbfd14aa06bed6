#pragma once

#include <lsqed/exact/error.hpp>
#include <lsqed/symbolic/polynomial.hpp>
#include <lsqed/symbolic/trace.hpp>

namespace lsqed {

/// A polynomial over a product of polynomials that are assumed positive. Any other divisor is an
/// obstacle, so wherever the hypotheses hold, code that met none has not divided by zero.
struct Quotient {
  Polynomial numerator;
  Hypotheses::Divisors divisors = 1;  ///< 0 after a division by zero.
  SymbolTrace* trace = nullptr;       ///< None for a constant of the user's.

  constexpr void report(Obstacle obstacle) const {
    if (trace == nullptr) fail("lsqed: this cannot be done with a symbol");
    if (trace->obstacle == Obstacle::none) trace->obstacle = obstacle;
  }

  constexpr void note_cmath() const {
    if (trace != nullptr) trace->calls_cmath = true;
  }

  constexpr void add(const Quotient& b, int sign) {
    if (trace == nullptr) trace = b.trace;
    if (divisors == 0 || b.divisors == 0) {
      become_undefined();
      return;
    }
    if (divisors != b.divisors) {
      add_unlike(b, sign);
      return;
    }
    if (sign > 0)
      numerator += b.numerator;
    else
      numerator -= b.numerator;
    if (trace == nullptr || trace->hypotheses == nullptr) return;
    if (known()->may_be_a_sum(numerator)) known()->abbreviate(numerator);
    if (divisors != 1) known()->cancel(numerator, divisors);
  }

  constexpr Quotient times(const Quotient& b) const {
    SymbolTrace* const shared = trace != nullptr ? trace : b.trace;
    if (shared == nullptr || shared->hypotheses == nullptr)
      return {numerator * b.numerator, divisors * b.divisors, shared};
    return times_under(b, shared);
  }

  constexpr void divide(const Quotient& b) {
    if (trace == nullptr) trace = b.trace;
    Polynomial rest = b.abbreviated();
    if (rest.terms() == 0 || divisors == 0 || b.divisors == 0) {
      become_undefined();
      return;
    }
    const bool by_data = !rest.is_constant() && known() != nullptr;
    const Hypotheses::Divisors factors = by_data ? known()->take_factors(rest) : 1;
    if (!rest.is_power_of(FreshVariables::total_weight)) {
      numerator = 1;
      report(Obstacle::divisor);
      return;
    }
    if (by_data) known()->abbreviate(numerator);
    numerator = numerator / rest;
    if (known() == nullptr) return;
    const Hypotheses::Divisors below = detail::product(divisors, factors);
    const Hypotheses::Divisors shared = detail::shared_factor(below, b.divisors);
    known()->multiply(numerator, b.divisors / shared);
    divisors = below / shared;
    known()->cancel(numerator, divisors);
  }

  constexpr bool is_zero() const { return divisors != 0 && abbreviated().terms() == 0; }

  /// Whether the sign is the one asked for. That must not depend on the data.
  constexpr bool has_sign(Signs asked) const {
    const Signs may = signs();
    const bool can_have = (may.negative && asked.negative) || (may.zero && asked.zero) ||
                          (may.positive && asked.positive);
    const bool can_lack = (may.negative && !asked.negative) || (may.zero && !asked.zero) ||
                          (may.positive && !asked.positive);
    if (can_have && can_lack) report(Obstacle::comparison);
    return !can_lack;
  }

  /// Its value as the exponent of a power.
  constexpr int exponent() const {
    constexpr int largest = 64;
    for (int whole = 0; whole <= largest && divisors == 1; ++whole) {
      if (numerator == whole) return whole;
      if (numerator == -whole) return -whole;
    }
    report(Obstacle::exponent);
    return 0;
  }

 private:
  constexpr const Hypotheses* known() const {
    return trace == nullptr ? nullptr : trace->hypotheses;
  }

  constexpr Polynomial abbreviated() const {
    Polynomial value = numerator;
    if (known() != nullptr) known()->abbreviate(value);
    return value;
  }

  /// Constants have no trace to report to, so theirs is told when the value meets the data.
  constexpr void become_undefined() {
    divisors = 0;
    if (trace != nullptr) report(Obstacle::zero_divisor);
  }

  constexpr Signs signs() const {
    if (divisors == 0) return {};
    Polynomial rest = abbreviated();
    if (rest.terms() == 0) return Signs::only(0);
    if (known() != nullptr) known()->take_factors(rest);
    if (rest.is_power_of(FreshVariables::total_weight)) return Signs::only(rest.leading_sign());
    return known() == nullptr ? Signs{} : known()->signs_of(rest);
  }

  /// Over the least common denominator.
  constexpr void add_unlike(Quotient b, int sign) {
    const Hypotheses::Divisors shared = detail::shared_factor(divisors, b.divisors);
    known()->abbreviate(numerator);
    known()->abbreviate(b.numerator);
    known()->multiply(numerator, b.divisors / shared);
    known()->multiply(b.numerator, divisors / shared);
    divisors = detail::product(divisors, b.divisors / shared);
    b.divisors = divisors;
    add(b, sign);
  }

  constexpr Quotient times_under(const Quotient& b, SymbolTrace* shared) const {
    const Hypotheses& given = *shared->hypotheses;
    const bool scales = numerator.is_constant() || b.numerator.is_constant();
    const bool has_sum = given.may_abbreviate(numerator) || given.may_abbreviate(b.numerator);
    Quotient product{has_sum && !scales ? abbreviated() * b.abbreviated() : numerator * b.numerator,
                     detail::product(divisors, b.divisors), shared};
    if (scales || product.divisors != 1) given.cancel(product.numerator, product.divisors);
    return product;
  }
};

}  // namespace lsqed
