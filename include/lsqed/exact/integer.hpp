#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/error.hpp>
#include <lsqed/exact/natural.hpp>

namespace lsqed {

/// A signed integer of up to `Bits` bits, or of any size when `Bits` is `dynamic`.
/// A result that does not fit is an error; nothing wraps.
template <std::size_t Bits>
  requires(Bits == dynamic || (Bits >= 128 && Bits % 64 == 0))
class BasicInteger {
 public:
  constexpr BasicInteger() = default;

  template <std::integral I>
    requires(sizeof(I) <= sizeof(std::uint64_t))
  constexpr BasicInteger(I value) {
    if constexpr (std::is_signed_v<I>) negative_ = value < 0;
    const auto bits = static_cast<std::uint64_t>(+value);
    if (bits != 0) limbs_.push(negative_ ? 0 - bits : bits);
  }

  constexpr int sign() const { return negative_ ? -1 : static_cast<int>(limbs_.size != 0); }
  constexpr std::size_t bit_length() const { return limbs_.bit_length(); }
  constexpr std::uint64_t low_bits() const { return limbs_.size == 0 ? 0 : limbs_.data[0]; }

  constexpr BasicInteger& operator+=(const BasicInteger& term) { return add(term, term.negative_); }
  constexpr BasicInteger& operator-=(const BasicInteger& term) {
    return add(term, !term.negative_);
  }

  friend constexpr BasicInteger operator+(BasicInteger a, const BasicInteger& b) {
    a += b;
    return a;
  }
  friend constexpr BasicInteger operator-(BasicInteger a, const BasicInteger& b) {
    a -= b;
    return a;
  }
  friend constexpr BasicInteger operator-(BasicInteger a) {
    a.set_sign(!a.negative_);
    return a;
  }

  friend constexpr BasicInteger operator*(const BasicInteger& a, const BasicInteger& b) {
    BasicInteger product;
    product.limbs_.add_product(a.limbs_, b.limbs_);
    product.negative_ = a.negative_ != b.negative_ && product.limbs_.size != 0;
    return product;
  }
  friend constexpr BasicInteger operator/(BasicInteger a, const BasicInteger& b) {
    return a.divide(b);
  }
  friend constexpr BasicInteger operator%(BasicInteger a, const BasicInteger& b) {
    a.divide(b);
    return a;
  }

  friend constexpr BasicInteger operator<<(const BasicInteger& a, std::size_t count) {
    BasicInteger result;
    if (a.limbs_.size != 0) result.limbs_.add(a.limbs_, std::uint64_t{1} << count % 64, count / 64);
    result.negative_ = a.negative_;
    return result;
  }
  friend constexpr BasicInteger operator>>(const BasicInteger& a, std::size_t count) {
    BasicInteger result;
    for (const std::size_t end = a.bit_length(); count < end; count += 64)
      result.limbs_.push(a.limbs_.bits_from(count));
    result.set_sign(a.negative_);
    return result;
  }

  friend constexpr bool operator==(const BasicInteger& a, const BasicInteger& b) {
    return a.negative_ == b.negative_ && a.limbs_.compare(b.limbs_) == 0;
  }
  friend constexpr std::strong_ordering operator<=>(const BasicInteger& a, const BasicInteger& b) {
    if (a.negative_ != b.negative_) return a.sign() <=> b.sign();
    return a.limbs_.compare(b.limbs_) * (a.negative_ ? -1 : 1) <=> 0;
  }

  friend constexpr BasicInteger gcd(BasicInteger a, BasicInteger b) {
    a.negative_ = b.negative_ = false;
    if (a.limbs_.compare(b.limbs_) < 0) std::swap(a, b);
    while (b.limbs_.size > 1) euclid_steps(a, b);
    if (b.limbs_.size == 0) return a;
    std::uint64_t u = b.limbs_.data[0];
    if (a.limbs_.size > 1) a.divide(b);
    for (std::uint64_t v = a.low_bits(); v != 0; v %= u)
      if ((u %= v) == 0) return v;
    return u;
  }

 private:
  constexpr void set_sign(bool negative) { negative_ = negative && limbs_.size != 0; }

  constexpr BasicInteger& add(const BasicInteger& term, bool negative) {
    if (negative == negative_) {
      limbs_.add(term.limbs_);
    } else if (limbs_.compare(term.limbs_) >= 0) {
      limbs_.subtract(term.limbs_);
      set_sign(negative_);
    } else {
      auto larger = term.limbs_;
      larger.subtract(limbs_);
      limbs_ = std::move(larger);
      negative_ = negative;
    }
    return *this;
  }

  /// Returns the quotient and becomes the remainder.
  constexpr BasicInteger divide(const BasicInteger& divisor) {
    if (divisor.limbs_.size == 0) fail("lsqed: division by zero");
    BasicInteger quotient;
    limbs_.divide(divisor.limbs_, quotient.limbs_);
    quotient.set_sign(negative_ != divisor.negative_);
    set_sign(negative_);
    return quotient;
  }

  /// Lehmer's method for a ≥ b: takes at once all the steps of Euclid's algorithm that the
  /// leading 62 bits decide, or one long division when they decide none.
  static constexpr void euclid_steps(BasicInteger& a, BasicInteger& b) {
    const std::size_t dropped = a.bit_length() - 62;
    auto u = static_cast<std::int64_t>(a.limbs_.bits_from(dropped));
    auto v = static_cast<std::int64_t>(b.limbs_.bits_from(dropped));
    std::int64_t ua = 1, ub = 0, va = 0, vb = 1;
    // The cofactors need a spare limb, which a number near its capacity may not have.
    while (dropped + 128 <= Bits && v + va != 0 && v + vb != 0) {
      const std::int64_t q = (u + ua) / (v + va);
      if (q != (u + ub) / (v + vb)) break;
      const std::int64_t wa = ua - q * va, wb = ub - q * vb, w = u - q * v;
      ua = va, ub = vb, u = v, va = wa, vb = wb, v = w;
    }
    BasicInteger next = ub == 0 ? a % b : a * va + b * vb;
    if (ub == 0)
      a = b;
    else
      a = a * ua + b * ub;
    b = std::move(next);
  }

  detail::Natural<Bits == dynamic ? dynamic : Bits / 64> limbs_;
  bool negative_ = false;
};

/// The default: wide enough for a degree-10 fit to ten-digit data, with its standard errors.
using Integer = BasicInteger<16384>;

/// Never runs out, but cannot be kept in a constexpr variable.
using UnboundedInteger = BasicInteger<dynamic>;

template <ExactInteger To, ExactInteger From>
constexpr To integer_cast(const From& value) {
  if constexpr (std::same_as<To, From>) {
    return value;
  } else {
    To result;
    for (std::size_t limb = (value.bit_length() + 63) / 64; limb-- != 0;)
      result = (result << 64) + To((value >> 64 * limb).low_bits());
    if (value.sign() < 0) return -result;
    return result;
  }
}

/// The least factor that makes `value` a multiple of `divisor`; both are positive.
template <ExactInteger Z>
constexpr Z missing_factor(const Z& value, const Z& divisor) {
  return divisor / gcd(value, divisor);
}

}  // namespace lsqed
