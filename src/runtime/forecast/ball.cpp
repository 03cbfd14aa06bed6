#include "runtime/forecast/ball.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include <lsqed/exact/rounding.hpp>

namespace lsqed::runtime {
namespace {

/// mpz_sizeinbase in base 2, which as a call takes a tenth of the time of all that is here.
Int128 length(const mpz_class& value) {
  const auto last = static_cast<mp_size_t>(mpz_size(value.get_mpz_t())) - 1;
  if (last < 0) return 0;
  return Int128{last} * GMP_NUMB_BITS + std::bit_width(mpz_getlimbn(value.get_mpz_t(), last));
}

/// sum += radius · |value|, with no temporary.
void add_product(mpz_class& sum, const mpz_class& radius, const mpz_class& value) {
  if (sgn(value) < 0)
    mpz_submul(sum.get_mpz_t(), radius.get_mpz_t(), value.get_mpz_t());
  else
    mpz_addmul(sum.get_mpz_t(), radius.get_mpz_t(), value.get_mpz_t());
}

}  // namespace

Ball::Ball(mpz_class middle, Int128 exponent, std::size_t bits)
    : middle_(std::move(middle)), exponent_(exponent), bits_(bits) {
  trim();
}

Ball::Ball(const BigRational& value, std::size_t bits) : bits_(bits) {
  const auto exact = fraction<BigInteger>(value);
  const std::int64_t shift = static_cast<std::int64_t>(bits) - 1 - binary_order(exact);
  const auto [numerator, denominator] = shifted(exact, shift);
  mpz_tdiv_qr(middle_.get_mpz_t(), radius_.get_mpz_t(), numerator.mpz().get_mpz_t(),
              denominator.mpz().get_mpz_t());
  radius_ = radius_ == 0 ? 0 : 1;
  exponent_ = -shift;
}

Int128 Ball::top() const { return exponent_ + std::max(length(middle_), length(radius_)); }

void Ball::move_to(Int128 exponent) {
  if (exponent < exponent_) {
    middle_ <<= static_cast<mp_bitcnt_t>(exponent_ - exponent);
    radius_ <<= static_cast<mp_bitcnt_t>(exponent_ - exponent);
  } else if (exponent > exponent_) {
    const auto dropped = static_cast<mp_bitcnt_t>(std::min(exponent, top()) - exponent_);
    const bool inexact = mpz_divisible_2exp_p(middle_.get_mpz_t(), dropped) == 0;
    mpz_tdiv_q_2exp(middle_.get_mpz_t(), middle_.get_mpz_t(), dropped);
    mpz_cdiv_q_2exp(radius_.get_mpz_t(), radius_.get_mpz_t(), dropped);
    if (inexact) ++radius_;
  }
  exponent_ = exponent;
}

void Ball::trim() {
  // A decaying power may be squared any number of times.
  constexpr Int128 least_exponent = -(Int128{1} << 100);
  if (is_zero()) exponent_ = 0;
  move_to(std::max({exponent_, top() - static_cast<Int128>(bits_), least_exponent}));
}

void Ball::align(Ball& b) {
  bits_ = std::max(bits_, b.bits_);
  if (is_zero()) exponent_ = b.exponent_;
  if (b.is_zero()) b.exponent_ = exponent_;
  const Int128 last_place = std::max(top(), b.top()) - static_cast<Int128>(bits_);
  move_to(std::max(std::min(exponent_, b.exponent_), last_place));
  b.move_to(exponent_);
}

Ball& Ball::operator+=(Ball b) {
  align(b);
  middle_ += b.middle_;
  radius_ += b.radius_;
  trim();
  return *this;
}

Ball operator*(const Ball& a, const Ball& b) {
  Ball product;
  product.middle_ = a.middle_ * b.middle_;
  add_product(product.radius_, a.radius_, b.middle_);
  add_product(product.radius_, b.radius_, a.middle_);
  add_product(product.radius_, a.radius_, b.radius_);
  product.exponent_ = a.exponent_ + b.exponent_;
  product.bits_ = std::max(a.bits_, b.bits_);
  product.trim();
  return product;
}

Ball hull(Ball a, Ball b) {
  a.align(b);
  // In units half as large, the midpoint and half the gap are whole.
  const mpz_class gap = abs(a.middle_ - b.middle_);
  a.radius_ = 2 * std::max(a.radius_, b.radius_) + gap;
  a.middle_ += b.middle_;
  --a.exponent_;
  return a;
}

Ball Ball::bound() const { return {abs(middle_) + radius_, exponent_, bits_}; }

Ball Ball::either_way() const {
  Ball result = *this;
  result.radius_ += abs(middle_);
  result.middle_ = 0;
  return result;
}

bool Ball::below(const Ball& other) const {
  const Ball difference = other - *this;
  return difference.middle_ > difference.radius_;
}

BigRational Ball::value_of(const mpz_class& units, std::size_t reach) const {
  const Int128 size = exponent_ + length(units);
  const Int128 kept = std::clamp(size, -static_cast<Int128>(reach), static_cast<Int128>(reach));
  const Fraction<BigInteger> value{BigInteger(kept == size ? units : sgn(units))};
  return shifted(value, static_cast<std::int64_t>(kept == size ? exponent_ : kept));
}

Ball power(const Ball& base, const BigInteger& exponent) {
  Ball result = 1;
  for (std::size_t bit = exponent.bit_length(); bit > 0; --bit) {
    result = result * result;
    if (mpz_tstbit(exponent.mpz().get_mpz_t(), bit - 1) != 0) result = result * base;
  }
  return result;
}

}  // namespace lsqed::runtime
