#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <lsqed/exact/error.hpp>
#include <lsqed/exact/fraction.hpp>
#include <lsqed/exact/integer.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/symbolic/terms.hpp>

namespace lsqed {

/// A polynomial in any number of variables with exact coefficients, over a one-term denominator
/// so that 1/m and 2/α can be written. Two are equal when they are the same function.
template <std::size_t MaxTerms = 4096, std::size_t Bits = 16384>
class BasicPolynomial {
  using Self = BasicPolynomial;
  using Z = BasicInteger<Bits>;
  using Monomial = detail::Monomial;
  using Term = detail::Term<Z>;

 public:
  using IntegerType = Z;

  constexpr BasicPolynomial() = default;
  constexpr BasicPolynomial(std::integral auto value) { top_.append({1, value}); }
  constexpr BasicPolynomial(Variable variable) { top_.append({variable.prime, 1}); }
  constexpr explicit BasicPolynomial(const Fraction<Z>& value) : bottom_{1, value.denominator} {
    top_.append({1, value.numerator});
  }

  constexpr std::size_t terms() const { return top_.size; }

  friend constexpr Self operator+(Self a, const Self& b) { return a.add(b, 1); }
  friend constexpr Self operator-(Self a, const Self& b) { return a.add(b, -1); }
  friend constexpr Self operator-(const Self& a) { return Self().add(a, -1); }

  /// Cross-multiplied, term by term: a denominator changes neither their number nor their order.
  friend constexpr bool operator==(const Self& a, const Self& b) {
    if (a.top_.size != b.top_.size) return false;
    const bool same_denominator = a.bottom_ == b.bottom_;
    for (std::size_t i = 0; i < a.top_.size; ++i) {
      const Term& left = a.top_.slots[i].term;
      const Term& right = b.top_.slots[i].term;
      if (same_denominator ? left != right : left.times(b.bottom_) != right.times(a.bottom_))
        return false;
    }
    return true;
  }

  friend constexpr Self operator*(const Self& a, const Self& b) {
    if (a.top_.size > b.top_.size) return b * a;
    Self result;
    if (a.top_.size == 0) return result;
    result.bottom_ = a.bottom_.times(b.bottom_);
    for (std::size_t i = 0; i < a.top_.size; ++i) result.top_.add(b.top_, a.top_.slots[i].term);
    return result;
  }

  /// The quotient wherever the divisor, which must be a single term, is not zero.
  friend constexpr Self operator/(const Self& a, const Self& b) {
    if (b.top_.size == 0) fail("lsqed: division by zero");
    const Term& divisor = b.only_term();
    const Term sign{1, divisor.coefficient.sign()};
    Self quotient;
    quotient.top_.add(a.top_, b.bottom_.times(sign));
    quotient.bottom_ = a.bottom_.times(divisor).times(sign);
    return quotient;
  }

  constexpr Self& operator+=(const Self& b) { return add(b, 1); }
  constexpr Self& operator-=(const Self& b) { return add(b, -1); }

  /// As for integers, where each is a single term with no denominator.
  friend constexpr Self missing_factor(const Self& value, const Self& divisor) {
    Self factor;
    factor.top_.append(value.only_term().missing_from(divisor.only_term()));
    return factor;
  }

  /// Whether this is c · variable^k for some whole k, positive or not.
  constexpr bool is_power_of(Variable variable) const {
    const auto others = [&](Monomial monomial) {
      while (monomial % variable.prime == 0) monomial /= variable.prime;
      return monomial;
    };
    return top_.size == 1 && others(only_term().monomial) == 1 && others(bottom_.monomial) == 1;
  }

  constexpr bool is_constant() const {
    return top_.size == 0 || (top_.size == 1 && top_.slots[0].term.monomial == bottom_.monomial);
  }

  /// The sign of the highest term, which for a constant is its own.
  constexpr int leading_sign() const {
    return top_.size == 0 ? 0 : top_.slots[top_.size - 1].term.coefficient.sign();
  }

  /// Cancels what the denominator shares with every term.
  constexpr void reduce() {
    const Term shared = top_.common_factor(bottom_);
    top_.divide(shared);
    bottom_ = bottom_.over(shared);
  }

  /// The numerator, without any whole number or power of `variable` that divides it.
  constexpr Self primitive(Variable variable) const {
    Self result;
    result.top_ = top_;
    Term shared = top_.common_factor({0, 0});
    Monomial power = 1;
    while (top_.size != 0 && shared.monomial / power % variable.prime == 0) power *= variable.prime;
    shared.monomial = power;
    result.top_.divide(shared);
    return result;
  }

  /// Divides by a primitive polynomial if that leaves no remainder, and says whether it did.
  constexpr bool divide_exactly(const Self& divisor) { return top_.divide_exactly(divisor.top_); }

  /// Whether some term has this product of variables.
  constexpr bool has_multiple_of(const Self& variables) const {
    const Monomial wanted = variables.only_term().monomial;
    for (std::size_t i = 0; i < top_.size; ++i)
      if (top_.slots[i].term.monomial % wanted == 0) return true;
    return false;
  }

  /// What multiplies a product of variables, in the terms that have it.
  constexpr Self coefficient_of(const Self& variables) const {
    const Monomial wanted = variables.only_term().monomial;
    Self result;
    result.bottom_ = bottom_;
    for (std::size_t i = 0; i < top_.size; ++i) {
      const Term& term = top_.slots[i].term;
      if (term.monomial % wanted == 0)
        result.top_.append({term.monomial / wanted, term.coefficient});
    }
    return result;
  }

  /// The partial derivative by a variable, given as the polynomial that it makes.
  constexpr Self derivative(const Self& by) const {
    const Variable variable{static_cast<std::uint32_t>(by.only_term().monomial)};
    if (by != variable) fail("lsqed: only a variable can be differentiated by");
    if (bottom_.monomial % variable.prime == 0) fail("lsqed: the variable is a divisor");
    Self result;
    result.bottom_ = bottom_;
    for (std::size_t i = 0; i < top_.size; ++i) {
      const Term& term = top_.slots[i].term;
      int exponent = 0;
      for (Monomial rest = term.monomial; rest % variable.prime == 0; rest /= variable.prime)
        ++exponent;
      result.top_.append({term.monomial / variable.prime, term.coefficient * exponent});
    }
    return result;
  }

  /// The value where each variable v is `value_of(v)`.
  constexpr BasicRational<Z> evaluate(std::invocable<Variable> auto value_of) const {
    const auto value = [&](const Term& term) {
      BasicRational<Z> product = term.coefficient;
      Monomial rest = term.monomial;
      for (std::uint32_t d = 2; rest != 1; ++d)
        for (; rest % d == 0; rest /= d) product *= value_of(Variable{d});
      return product;
    };
    BasicRational<Z> total;
    for (std::size_t i = 0; i < top_.size; ++i) total += value(top_.slots[i].term);
    return total / value(bottom_);
  }

 private:
  constexpr const Term& only_term() const {
    if (top_.size != 1) fail("lsqed: a polynomial can be divided by one term only");
    return top_.slots[0].term;
  }

  constexpr Self& add(const Self& b, int sign) {
    if (b.top_.size == 0) return *this;
    if (this == &b) return add(Self(b), sign);
    if (top_.size == 0 && sign > 0) {
      *this = b;
      return *this;
    }
    if (top_.size == 0) bottom_ = b.bottom_;
    if (bottom_ == b.bottom_) {
      top_.add(b.top_, {1, sign});
      return *this;
    }
    // Both are brought over the least common denominator.
    const Term for_b = b.bottom_.missing_from(bottom_);
    expand_by(bottom_.missing_from(b.bottom_));
    top_.add(b.top_, {for_b.monomial, for_b.coefficient * sign});
    return *this;
  }

  /// Multiplies the numerator and the denominator alike.
  constexpr void expand_by(const Term& factor) {
    if (factor.monomial == 1 && factor.coefficient.is_one()) return;
    for (std::size_t i = 0; i < top_.size; ++i)
      top_.slots[i].term = top_.slots[i].term.times(factor);
    bottom_ = bottom_.times(factor);
  }

  detail::Terms<Z, MaxTerms> top_;
  Term bottom_{1, 1};  ///< Its coefficient is positive.
};

/// Megabytes in size: meant for constant evaluation, where only the terms in use cost anything.
using Polynomial = BasicPolynomial<>;

/// Hands out variables that have not been used before. The first of all is kept for the total
/// weight U, which is the number of rows where there are no weights.
class FreshVariables {
 public:
  static constexpr Variable total_weight{};

  constexpr Variable operator()() {
    last_ = last_.next();
    return last_;
  }

 private:
  Variable last_ = total_weight;
};

}  // namespace lsqed
