#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/runtime/big_integer.hpp>

namespace lsqed::runtime {

struct Interval {
  BigRational low;
  BigRational high;
};

/// A real number known to lie in (middle ± radius) · 2^exponent. Every operation keeps that true,
/// at the higher precision of its operands. The exponent has room for 1e1000 to the power 1e18,
/// which MPFR's has not.
class Ball {
 public:
  static constexpr std::size_t least_bits = 62;  ///< So that a sum of two fits one limb.

  Ball() = default;
  Ball(int value) : middle_(value) {}
  Ball(mpz_class middle, Int128 exponent, std::size_t bits);
  Ball(const BigRational& value, std::size_t bits);

  friend Ball operator-(Ball a) {
    a.middle_ = -a.middle_;
    return a;
  }
  Ball& operator+=(Ball b);
  friend Ball operator+(Ball a, const Ball& b) {
    a += b;
    return a;
  }
  friend Ball operator-(Ball a, const Ball& b) {
    a += -b;
    return a;
  }
  friend Ball operator*(const Ball& a, const Ball& b);

  /// A ball around both.
  friend Ball hull(Ball a, Ball b);

  /// A narrow ball around the largest magnitude in this one.
  Ball bound() const;

  /// Zero, give or take any number in the ball.
  Ball either_way() const;

  /// Whether every number in this ball is below every number in the other.
  bool below(const Ball& other) const;

  /// The ends, exactly, except that sizes beyond 2^±reach are brought in to that.
  Interval ends(std::size_t reach) const {
    return {value_of(middle_ - radius_, reach), value_of(middle_ + radius_, reach)};
  }
  BigRational middle(std::size_t reach) const { return value_of(middle_, reach); }

 private:
  bool is_zero() const { return middle_ == 0 && radius_ == 0; }
  Int128 top() const;
  BigRational value_of(const mpz_class& units, std::size_t reach) const;
  void move_to(Int128 exponent);
  void align(Ball& b);  ///< Gives both the same exponent.
  void trim();

  mpz_class middle_;
  mpz_class radius_;
  Int128 exponent_ = 0;
  std::size_t bits_ = least_bits;
};

Ball power(const Ball& base, const BigInteger& exponent);

}  // namespace lsqed::runtime
