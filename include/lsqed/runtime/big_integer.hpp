#pragma once

#include <gmpxx.h>

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>

#include <lsqed/exact/error.hpp>
#include <lsqed/exact/rational.hpp>

namespace lsqed {

/// GMP's integer as an ExactInteger, so that the header library's formulas run on it.
/// It returns values where mpz_class returns expression templates, which dangle under `auto`.
class BigInteger {
 public:
  BigInteger() = default;
  explicit BigInteger(mpz_class value) : value_(std::move(value)) {}

  template <std::integral I>
    requires(sizeof(I) <= sizeof(long))
  BigInteger(I value)
      : value_(std::conditional_t<std::is_signed_v<I>, long, unsigned long>{value}) {}

  const mpz_class& mpz() const { return value_; }
  mpz_class& mpz() { return value_; }

  int sign() const { return sgn(value_); }
  std::size_t bit_length() const { return sign() == 0 ? 0 : mpz_sizeinbase(value_.get_mpz_t(), 2); }
  std::uint64_t low_bits() const { return value_.get_ui(); }

  BigInteger& operator+=(const BigInteger& b) {
    value_ += b.value_;
    return *this;
  }
  BigInteger& operator-=(const BigInteger& b) {
    value_ -= b.value_;
    return *this;
  }

  friend BigInteger operator-(const BigInteger& a) { return BigInteger(-a.value_); }
  friend BigInteger operator+(const BigInteger& a, const BigInteger& b) {
    return BigInteger(a.value_ + b.value_);
  }
  friend BigInteger operator-(const BigInteger& a, const BigInteger& b) {
    return BigInteger(a.value_ - b.value_);
  }
  friend BigInteger operator*(const BigInteger& a, const BigInteger& b) {
    return BigInteger(a.value_ * b.value_);
  }
  friend BigInteger operator/(const BigInteger& a, const BigInteger& b) {
    return BigInteger(a.value_ / b.divisor());
  }
  friend BigInteger operator%(const BigInteger& a, const BigInteger& b) {
    return BigInteger(a.value_ % b.divisor());
  }
  friend BigInteger operator<<(const BigInteger& a, std::size_t count) {
    return BigInteger(a.value_ << count);
  }
  friend BigInteger operator>>(BigInteger a, std::size_t count) {
    mpz_tdiv_q_2exp(a.value_.get_mpz_t(), a.value_.get_mpz_t(), count);
    return a;
  }

  friend bool operator==(const BigInteger& a, const BigInteger& b) { return a.value_ == b.value_; }
  friend std::strong_ordering operator<=>(const BigInteger& a, const BigInteger& b) {
    return cmp(a.value_, b.value_) <=> 0;
  }

  friend BigInteger gcd(const BigInteger& a, const BigInteger& b) {
    return BigInteger(::gcd(a.value_, b.value_));
  }
  friend std::string to_string(const BigInteger& a) { return a.value_.get_str(); }

 private:
  /// GMP would raise SIGFPE.
  const mpz_class& divisor() const {
    if (sign() == 0) fail("lsqed: division by zero");
    return value_;
  }

  mpz_class value_;
};

using BigRational = BasicRational<BigInteger>;

}  // namespace lsqed
