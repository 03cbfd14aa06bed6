#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <lsqed/exact/error.hpp>
#include <lsqed/exact/fraction.hpp>
#include <lsqed/exact/integer.hpp>
#include <lsqed/exact/rational.hpp>

namespace lsqed {

/// A variable is a prime, and a monomial is the product of its variables. Monomials then
/// multiply as integers do, and multiplying by one keeps their order.
struct Variable {
  std::uint32_t prime = 2;

  constexpr Variable next() const {
    std::uint32_t candidate = prime + 1;
    for (std::uint32_t d = 2; d * d <= candidate;)
      d = candidate % d == 0 ? (++candidate, 2) : d + 1;
    return {candidate};
  }
};

/// A polynomial in any number of variables with exact coefficients, over a one-term denominator
/// so that 1/m and 2/α can be written. Two are equal when they are the same function.
template <std::size_t MaxTerms = 4096, std::size_t Bits = 16384>
class BasicPolynomial {
  using Self = BasicPolynomial;
  using Z = BasicInteger<Bits>;
  using Monomial = UInt128;

  struct Term {
    Monomial monomial;
    Z coefficient;

    constexpr bool operator==(const Term&) const = default;
    constexpr Term times(const Term& other) const {
      return {product(monomial, other.monomial), coefficient * other.coefficient};
    }
  };

 public:
  using IntegerType = Z;

  constexpr BasicPolynomial() = default;
  constexpr BasicPolynomial(std::integral auto value) { append({1, value}); }
  constexpr BasicPolynomial(Variable variable) { append({variable.prime, 1}); }
  constexpr explicit BasicPolynomial(const Fraction<Z>& value)
      : denominator_{1, value.denominator} {
    append({1, value.numerator});
  }

  constexpr std::size_t terms() const { return size_; }

  friend constexpr Self operator+(Self a, const Self& b) { return a.add(b, 1); }
  friend constexpr Self operator-(Self a, const Self& b) { return a.add(b, -1); }
  friend constexpr Self operator-(const Self& a) { return Self().add(a, -1); }
  friend constexpr bool operator==(const Self& a, const Self& b) {
    if (a.size_ != b.size_) return false;
    // Cross-multiplied, term by term: a denominator changes neither their number nor their order.
    const bool alike = a.denominator_ == b.denominator_;
    for (std::size_t i = 0; i < a.size_; ++i) {
      const Term &left = a.slots_[i].term, &right = b.slots_[i].term;
      if (alike ? left != right : left.times(b.denominator_) != right.times(a.denominator_))
        return false;
    }
    return true;
  }

  friend constexpr Self operator*(const Self& a, const Self& b) {
    if (a.size_ > b.size_) return b * a;
    Self result;
    if (a.size_ == 0) return result;
    result.denominator_ = a.denominator_.times(b.denominator_);
    for (std::size_t i = 0; i < a.size_; ++i) result.add(b, a.slots_[i].term);
    return result;
  }

  /// The quotient wherever the divisor, which must be a single term, is not zero.
  friend constexpr Self operator/(const Self& a, const Self& b) {
    if (b.size_ == 0) fail("lsqed: division by zero");
    if (b.size_ > 1) fail("lsqed: a polynomial can be divided by one term only");
    const Term sign{1, b.slots_[0].term.coefficient.sign()};
    Self quotient;
    quotient.add(a, b.denominator_.times(sign));
    quotient.denominator_ = a.denominator_.times(b.slots_[0].term).times(sign);
    return quotient;
  }

  constexpr Self& operator+=(const Self& b) { return add(b, 1); }
  constexpr Self& operator-=(const Self& b) { return add(b, -1); }

  /// Whether this is c · variable^k for some whole k, positive or not.
  constexpr bool is_power_of(Variable variable) const {
    const auto others = [&](Monomial monomial) {
      while (monomial % variable.prime == 0) monomial /= variable.prime;
      return monomial;
    };
    return size_ == 1 && others(slots_[0].term.monomial) == 1 && others(denominator_.monomial) == 1;
  }

  /// The partial derivative by a variable, given as the polynomial that it makes.
  constexpr Self derivative(const Self& by) const {
    const Variable variable{static_cast<std::uint32_t>(by.slots_[0].term.monomial)};
    if (by != variable) fail("lsqed: only a variable can be differentiated by");
    if (denominator_.monomial % variable.prime == 0) fail("lsqed: the variable is a divisor");
    Self result;
    result.denominator_ = denominator_;
    for (std::size_t i = 0; i < size_; ++i) {
      const Term& term = slots_[i].term;
      int exponent = 0;
      for (Monomial rest = term.monomial; rest % variable.prime == 0; rest /= variable.prime)
        ++exponent;
      result.append({term.monomial / variable.prime, term.coefficient * exponent});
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
    for (std::size_t i = 0; i < size_; ++i) total += value(slots_[i].term);
    return total / value(denominator_);
  }

 private:
  /// For a term whose monomial is above all that are here.
  constexpr void append(const Term& term) {
    if (term.coefficient.sign() == 0) return;
    if (size_ == MaxTerms) fail("lsqed: a polynomial has too many terms");
    slots_[size_++] = Slot{.term = term};
  }

  static constexpr Monomial product(Monomial a, Monomial b) {
    if (__builtin_mul_overflow(a, b, &a)) fail("lsqed: a polynomial's degree is too high");
    return a;
  }

  /// Adds factor · (b's numerator) to the numerator. The two ordered lists are merged from the
  /// back, so that no term is copied more than once.
  constexpr void add(const Self& b, const Term& factor) {
    if (b.size_ == 0) return;
    product(b.slots_[b.size_ - 1].term.monomial, factor.monomial);  // The rest are smaller.
    std::size_t end = size_ + b.size_;
    for (std::size_t i = size_, j = b.size_; i != 0 && j != 0;) {
      const Monomial mine = slots_[i - 1].term.monomial,
                     theirs = b.slots_[j - 1].term.monomial * factor.monomial;
      i -= mine >= theirs ? 1 : 0, j -= mine <= theirs ? 1 : 0, end -= mine == theirs ? 1 : 0;
    }
    if (end > MaxTerms) fail("lsqed: a polynomial has too many terms");
    std::size_t i = size_;
    size_ = end;
    bool cancelled = false;
    const bool unscaled = factor.coefficient.is_one();
    for (std::size_t j = b.size_; j-- != 0;) {
      Slot slot = b.slots_[j];
      slot.term.monomial *= factor.monomial;
      if (!unscaled) slot.term.coefficient = slot.term.coefficient * factor.coefficient;
      while (i != 0 && slots_[i - 1].term.monomial > slot.term.monomial)
        slots_[--end] = Slot(slots_[--i]);
      if (i != 0 && slots_[i - 1].term.monomial == slot.term.monomial)
        cancelled |= (slot.term.coefficient += slots_[--i].term.coefficient).sign() == 0;
      slots_[--end] = slot;
    }
    if (!cancelled) return;
    for (end = size_, size_ = i; i < end; ++i) append(slots_[i].term);
  }

  constexpr Self& add(const Self& b, int sign) {
    if (b.size_ == 0) return *this;
    if (this == &b) return add(Self(b), sign);
    if (size_ == 0 && sign > 0) return *this = b;
    if (size_ == 0) denominator_ = b.denominator_;
    const Term &mine = denominator_, &theirs = b.denominator_;
    if (mine == theirs) {
      add(b, Term{1, sign});
      return *this;
    }
    // Bring both over the least common denominator.
    Monomial shared = mine.monomial;
    for (Monomial other = theirs.monomial; other != 0;) {
      const Monomial rest = shared % other;
      shared = other;
      other = rest;
    }
    const Z common = gcd(mine.coefficient, theirs.coefficient);
    const Term for_mine{theirs.monomial / shared, theirs.coefficient / common};
    const Term for_theirs{mine.monomial / shared, mine.coefficient / common * sign};
    if (for_mine.monomial != 1 || !for_mine.coefficient.is_one()) {
      for (std::size_t i = 0; i < size_; ++i) slots_[i].term = slots_[i].term.times(for_mine);
      denominator_ = denominator_.times(for_mine);
    }
    add(b, for_theirs);
    return *this;
  }

  /// An unused slot holds no integer, so compilers spend nothing on it.
  union Slot {
    bool unused;
    Term term;
  };

  Slot slots_[MaxTerms]{};  ///< In increasing order of monomial, with no zero coefficient.
  std::size_t size_ = 0;
  Term denominator_{1, 1};  ///< Its coefficient is positive.
};

/// Megabytes in size: meant for constant evaluation, where only the terms in use cost anything.
using Polynomial = BasicPolynomial<>;

/// Hands out variables that have not been used before. The first of all is kept for m.
class FreshVariables {
 public:
  static constexpr Variable row_count{};

  constexpr Variable operator()() { return last_ = last_.next(); }

 private:
  Variable last_ = row_count;
};

}  // namespace lsqed
