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
  constexpr BasicInteger(I value)
      : negative_(std::is_signed_v<I> && static_cast<std::int64_t>(value) < 0),
        abs_(negative_ ? -static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value)) {}

  constexpr bool is_one() const { return abs_.size == 1 && abs_.limbs.data[0] == 1 && !negative_; }
  constexpr int sign() const { return negative_ ? -1 : static_cast<int>(abs_.size != 0); }
  constexpr std::size_t bit_length() const { return abs_.bit_length(); }
  constexpr std::uint64_t low_bits() const { return abs_.size == 0 ? 0 : abs_.limbs.data[0]; }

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
    // Most products are of single limbs, and compilers charge for every statement.
    if (a.abs_.size == 1 && b.abs_.size == 1)
      return {UInt128{a.abs_.limbs.data[0]} * b.abs_.limbs.data[0], a.negative_ != b.negative_};
    // Not ?:, on which g++ 12 crashes here.
    if (a.abs_.size < b.abs_.size) return b.times_shorter(a);
    return a.times_shorter(b);
  }
  friend constexpr BasicInteger operator/(BasicInteger a, const BasicInteger& b) {
    if (b.is_one()) return a;
    return a.divide(b);
  }
  friend constexpr BasicInteger operator%(BasicInteger a, const BasicInteger& b) {
    a.divide(b);
    return a;
  }

  friend constexpr BasicInteger operator<<(const BasicInteger& a, std::size_t count) {
    BasicInteger result;
    if (a.abs_.size != 0) result.abs_.add(a.abs_, std::uint64_t{1} << count % 64, count / 64);
    result.negative_ = a.negative_;
    return result;
  }
  friend constexpr BasicInteger operator>>(const BasicInteger& a, std::size_t count) {
    BasicInteger result;
    result.abs_.shift_down(a.abs_, count);
    result.set_sign(a.negative_);
    return result;
  }

  friend constexpr bool operator==(const BasicInteger& a, const BasicInteger& b) {
    return a.negative_ == b.negative_ && a.abs_.compare(b.abs_) == 0;
  }
  friend constexpr std::strong_ordering operator<=>(const BasicInteger& a, const BasicInteger& b) {
    if (a.negative_ != b.negative_) return a.sign() <=> b.sign();
    return a.abs_.compare(b.abs_) * (a.negative_ ? -1 : 1) <=> 0;
  }

  friend constexpr BasicInteger gcd(BasicInteger a, BasicInteger b) {
    if (b.is_one()) return b;
    if (a.is_one()) return a;
    a.negative_ = false;
    b.negative_ = false;
    if (a.abs_.size > 1 && b.abs_.size > 1) {
      // The denominators of doubles are long, but nearly all twos.
      const std::size_t in_a = a.abs_.twos(), in_b = b.abs_.twos();
      if (in_a + in_b > 16) return gcd(a >> in_a, b >> in_b) << (in_a < in_b ? in_a : in_b);
    }
    if (b.abs_.size > 1 && a.abs_.compare(b.abs_) < 0) std::swap(a, b);
    while (b.abs_.size > 1) euclid_steps(a, b);
    if (b.abs_.size == 0) return a;
    std::uint64_t u = b.abs_.limbs.data[0];
    if (a.abs_.size > 1) a.divide(b);
    std::uint64_t v = a.low_bits();
    // Two of Euclid's steps to a turn, which halves the statements that a compiler counts.
    for (; v != 0 && u % v != 0; v %= u) u %= v;
    return v == 0 ? u : v;
  }

 private:
  constexpr BasicInteger(UInt128 size, bool negative) : negative_(negative), abs_(size) {}

  constexpr BasicInteger times_shorter(const BasicInteger& factor) const {
    BasicInteger product;
    if (factor.abs_.size == 1 && factor.abs_.limbs.data[0] == 1) {
      product.abs_ = abs_;
    } else {
      for (std::size_t i = 0; i < factor.abs_.size; ++i)
        if (factor.abs_.limbs.data[i] != 0) product.abs_.add(abs_, factor.abs_.limbs.data[i], i);
    }
    product.negative_ = negative_ != factor.negative_ && product.abs_.size != 0;
    return product;
  }

  constexpr void set_sign(bool negative) { negative_ = negative && abs_.size != 0; }

  constexpr BasicInteger& add(const BasicInteger& term, bool negative) {
    if (abs_.size != 0 && negative == negative_) {
      abs_.add(term.abs_);
    } else if (abs_.size == 0) {
      abs_ = term.abs_;
      set_sign(negative);
    } else if (abs_.compare(term.abs_) >= 0) {
      abs_.subtract(term.abs_);
      set_sign(negative_);
    } else {
      auto larger = term.abs_;
      larger.subtract(abs_);
      abs_ = std::move(larger);
      negative_ = negative;
    }
    return *this;
  }

  /// Returns the quotient and becomes the remainder.
  constexpr BasicInteger divide(const BasicInteger& divisor) {
    if (divisor.abs_.size == 0) fail("lsqed: division by zero");
    BasicInteger quotient;
    abs_.divide(divisor.abs_, quotient.abs_);
    quotient.set_sign(negative_ != divisor.negative_);
    set_sign(negative_);
    return quotient;
  }

  /// Lehmer's method for a ≥ b: takes at once all the steps of Euclid's algorithm that the
  /// leading 62 bits decide, or one long division when they decide none.
  static constexpr void euclid_steps(BasicInteger& a, BasicInteger& b) {
    // The leading bits of of_a · a + of_b · b.
    struct Combination {
      std::int64_t top, of_a, of_b;
    };
    const std::size_t dropped = a.bit_length() - 62;
    Combination u{static_cast<std::int64_t>(a.abs_.bits_from(dropped)), 1, 0};
    Combination v{static_cast<std::int64_t>(b.abs_.bits_from(dropped)), 0, 1};
    // The cofactors need a spare limb, which a number near its capacity may not have.
    while (dropped + 128 <= Bits && v.top + v.of_a != 0 && v.top + v.of_b != 0) {
      const std::int64_t q = (u.top + u.of_a) / (v.top + v.of_a);
      if (q != (u.top + u.of_b) / (v.top + v.of_b)) break;
      const Combination rest{u.top - q * v.top, u.of_a - q * v.of_a, u.of_b - q * v.of_b};
      u = v;
      v = rest;
    }
    BasicInteger next = u.of_b == 0 ? a % b : a * v.of_a + b * v.of_b;
    if (u.of_b == 0)
      a = b;
    else
      a = a * u.of_a + b * u.of_b;
    b = std::move(next);
  }

  bool negative_ = false;
  detail::Natural<Bits == dynamic ? dynamic : Bits / 64> abs_;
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
    for (std::size_t limb = (value.bit_length() + 63) / 64; limb != 0; --limb)
      result = (result << 64) + To((value >> 64 * (limb - 1)).low_bits());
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
