#pragma once

#include <compare>
#include <concepts>
#include <utility>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/error.hpp>
#include <lsqed/exact/fraction.hpp>
#include <lsqed/exact/integer.hpp>

namespace lsqed {

/// An exact rational, always in lowest terms with a positive denominator.
template <ExactInteger Z>
class BasicRational {
 public:
  using IntegerType = Z;

  constexpr BasicRational() = default;

  template <std::integral I>
  constexpr BasicRational(I value) : numerator_(value) {}

  constexpr BasicRational(Z numerator, Z denominator)
      : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
    if (denominator_.sign() == 0) fail("lsqed: division by zero");
    Z common = gcd(numerator_, denominator_);
    if (denominator_.sign() < 0) common = -common;
    if (common == 1) return;
    numerator_ = numerator_ / common;
    denominator_ = denominator_ / common;
  }

  constexpr BasicRational(const Fraction<Z>& value)
      : BasicRational(value.numerator, value.denominator) {}

  /// Explicit for floats, because the exact value of the double 0.1 is not 1/10.
  template <Number V>
    requires(!std::integral<V>)
  constexpr explicit(Binary<V>) BasicRational(const V& value)
      : BasicRational(lsqed::fraction<Z>(value)) {}

  /// For a numerator and a positive denominator that are known to have no common factor.
  static constexpr BasicRational of_coprime(Z numerator, Z denominator) {
    BasicRational result;
    result.numerator_ = std::move(numerator);
    result.denominator_ = std::move(denominator);
    return result;
  }

  constexpr const Z& numerator() const { return numerator_; }
  constexpr const Z& denominator() const { return denominator_; }
  constexpr int sign() const { return numerator_.sign(); }

  template <ExactInteger To>
  constexpr Fraction<To> fraction() const {
    return {integer_cast<To>(numerator_), integer_cast<To>(denominator_)};
  }

  friend constexpr BasicRational operator-(BasicRational a) {
    a.numerator_ = -a.numerator_;
    return a;
  }

  friend constexpr BasicRational operator+(const BasicRational& a, const BasicRational& b) {
    if (a.sign() == 0) return b;
    if (b.sign() == 0) return a;
    if (a.denominator_ == b.denominator_) return {a.numerator_ + b.numerator_, a.denominator_};
    // Only a factor that the denominators share can cancel, and it is the cheaper one to search.
    const Z shared = gcd(a.denominator_, b.denominator_);
    const Z a_only = a.denominator_ / shared;
    const Z b_only = b.denominator_ / shared;
    BasicRational sum(a.numerator_ * b_only + b.numerator_ * a_only, shared);
    sum.denominator_ = sum.denominator_ * a_only * b_only;
    return sum;
  }
  friend constexpr BasicRational operator-(const BasicRational& a, const BasicRational& b) {
    return a + -b;
  }

  friend constexpr BasicRational operator*(const BasicRational& a, const BasicRational& b) {
    return product({a.numerator_, b.denominator_}, {b.numerator_, a.denominator_});
  }
  friend constexpr BasicRational operator/(const BasicRational& a, const BasicRational& b) {
    return product({a.numerator_, b.numerator_}, {b.denominator_, a.denominator_});
  }

  constexpr BasicRational& operator+=(const BasicRational& b) {
    *this = *this + b;
    return *this;
  }
  constexpr BasicRational& operator-=(const BasicRational& b) {
    *this = *this - b;
    return *this;
  }
  constexpr BasicRational& operator*=(const BasicRational& b) {
    *this = *this * b;
    return *this;
  }
  constexpr BasicRational& operator/=(const BasicRational& b) {
    *this = *this / b;
    return *this;
  }

  friend bool operator==(const BasicRational&, const BasicRational&) = default;
  friend constexpr std::strong_ordering operator<=>(const BasicRational& a,
                                                    const BasicRational& b) {
    if (a.sign() != b.sign()) return a.sign() <=> b.sign();
    return a.numerator_ * b.denominator_ <=> b.numerator_ * a.denominator_;
  }

 private:
  /// For factors already cancelled crosswise, whose product is in lowest terms.
  static constexpr BasicRational product(BasicRational a, const BasicRational& b) {
    a.numerator_ = a.numerator_ * b.numerator_;
    a.denominator_ = a.denominator_ * b.denominator_;
    return a;
  }

  Z numerator_;
  Z denominator_ = 1;
};

using Rational = BasicRational<Integer>;

/// a / b, with nothing cut off.
template <ExactInteger Z>
constexpr BasicRational<Z> quotient(const Z& a, const Z& b) {
  return {a, b};
}
template <Field T>
constexpr T quotient(const T& a, const T& b) {
  return a / b;
}

/// −1, 0 or 1. A NaN or an infinity is an error.
template <Number V>
constexpr int sign_of(const V& value) {
  if constexpr (std::integral<V>)
    return static_cast<int>(V{} < value) - static_cast<int>(value < V{});
  else if constexpr (Binary<V>)
    return sign_of(decompose(value).mantissa);
  else if constexpr (requires { value.sign(); })
    return value.sign();
  else
    return fraction<Integer>(value).numerator.sign();
}

}  // namespace lsqed
