#pragma once

#include <cstddef>

#include <lsqed/exact/vector.hpp>
#include <lsqed/symbolic/polynomial.hpp>

// What a run on symbols may assume, and what it finds in its way.

namespace lsqed {

/// The signs that a value may have.
struct Signs {
  bool negative = true;
  bool zero = true;
  bool positive = true;

  static constexpr Signs only(int sign) { return {sign < 0, sign == 0, 0 < sign}; }
};

/// What is known of the variables, beyond that the total weight U is positive.
///
/// Code may divide only by products of U and the polynomials that are assumed positive. So a
/// denominator is a list of those, held as a monomial in which the k-th prime is the k-th of them,
/// and fractions are cancelled by trial division, with no need for a gcd of polynomials.
class Hypotheses {
 public:
  using Divisors = detail::Monomial;

  /// Assume a factor before any product of it, and the other factor is then known too.
  constexpr void assume_positive(const Polynomial& value) {
    if (value.is_constant()) return;
    Polynomial factor = value.primitive(total);
    take_factors(factor);
    if (!factor.is_constant()) positive_.push_back(factor);
  }

  /// U counts the rows, and there are at least so many.
  constexpr void assume_rows(std::size_t fewest) {
    fewest_rows_ = fewest;
    for (std::size_t k = 1; k < fewest; ++k) assume_positive(Polynomial(total) - k);
  }

  /// Lets a variable stand for a sum over the rows, which keeps products of sums short. `mark` is
  /// a product of variables that the sum has in one term. Name a sum before any whose mark divides
  /// its own.
  constexpr void name(const Polynomial& variable, const Polynomial& sum, const Polynomial& mark) {
    if (marks_.empty() || sum.terms() < shortest_sum_) shortest_sum_ = sum.terms();
    marks_.push_back(mark);
    const Polynomial coefficient = sum.coefficient_of(mark);
    zeros_.push_back(variable);
    Polynomial& zero = zeros_[zeros_.size() - 1];
    zero -= sum;
    if (coefficient != 1) zero = zero / coefficient;
  }

  constexpr bool may_abbreviate(const Polynomial& value) const {
    return !marks_.empty() && value.terms() >= shortest_sum_;
  }

  /// A sum is best named as its last term comes in, and not again each time that it is used.
  constexpr bool may_be_a_sum(const Polynomial& value) const {
    return value.terms() == shortest_sum_;
  }

  /// Puts names for sums where that is shorter. It adds multiples of zero, so the value stays.
  constexpr void abbreviate(Polynomial& value) const {
    if (!may_abbreviate(value)) return;
    Polynomial named = value;
    for (std::size_t k = 0; k < marks_.size(); ++k)
      if (named.has_multiple_of(marks_[k])) named += named.coefficient_of(marks_[k]) * zeros_[k];
    if (named.terms() < value.terms()) value = named;
  }

  /// Takes every positive factor out of a value that is not zero, and returns them.
  constexpr Divisors take_factors(Polynomial& value) const {
    Divisors taken = 1;
    Variable index;
    for (const Polynomial& factor : positive_) {
      while (value.divide_exactly(factor)) taken = detail::product(taken, index.prime);
      index = index.next();
    }
    return taken;
  }

  constexpr void multiply(Polynomial& value, Divisors by) const {
    Variable index;
    for (std::size_t k = 0; by != 1; ++k) {
      for (; by % index.prime == 0; by /= index.prime) value = value * positive_[k];
      index = index.next();
    }
  }

  /// Brings value / divisors to its lowest terms.
  constexpr void cancel(Polynomial& value, Divisors& divisors) const {
    value.reduce();
    Variable index;
    for (std::size_t k = 0; divisors >= index.prime; ++k) {
      while (divisors % index.prime == 0 && value.divide_exactly(positive_[k]))
        divisors /= index.prime;
      index = index.next();
    }
  }

  /// Of a value with no positive factor left. Only a line in the number of rows is decided.
  constexpr Signs signs_of(const Polynomial& value) const {
    const Polynomial line = value.primitive(total);
    const Polynomial slope = line.coefficient_of(total);
    const Polynomial at_fewest = line - slope * (Polynomial(total) - fewest_rows_);
    if (fewest_rows_ == 0 || !slope.is_constant() || !at_fewest.is_constant()) return {};
    if (at_fewest.leading_sign() == -slope.leading_sign()) return {};
    Signs signs = Signs::only(slope.leading_sign());
    signs.zero = at_fewest.terms() == 0;
    return signs;
  }

 private:
  static constexpr Variable total = FreshVariables::total_weight;
  static constexpr std::size_t capacity = 64;

  Vector<Polynomial, capacity> positive_;
  Vector<Polynomial, capacity> marks_;
  Vector<Polynomial, capacity> zeros_;  ///< Each has its mark with the coefficient −1.
  std::size_t shortest_sum_ = 0;
  std::size_t fewest_rows_ = 0;  ///< 0 where U is no count.
};

/// Why code cannot run on symbols.
enum class Obstacle {
  none,
  comparison,
  accumulator,
  conversion,
  exponent,
  divisor,
  zero_divisor,
  not_constant,
};

/// The record of one run, which every symbol in it points to. After an obstacle the run goes on
/// with values that mean nothing, since a compiler that stops does not tell a program why.
struct SymbolTrace {
  const Hypotheses* hypotheses = nullptr;
  Obstacle obstacle = Obstacle::none;  ///< The first.
  bool calls_cmath = false;
};

}  // namespace lsqed
