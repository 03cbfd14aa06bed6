#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace lsqed::detail {

/// A 128-bit integer in two's complement, for targets whose compiler has none. Arithmetic wraps.
/// Compilers charge for every step, so each costly operation first tries a single word.
template <bool Signed>
class TwoWords {
  using Word = std::uint64_t;
  using Unsigned = TwoWords<false>;
  friend TwoWords<!Signed>;

 public:
  TwoWords() = default;

  template <std::integral I>
  constexpr TwoWords(I value) : high_(0), low_(static_cast<Word>(value)) {
    if constexpr (std::is_signed_v<I>) high_ = value < 0 ? ~Word{} : 0;
  }

  constexpr explicit TwoWords(TwoWords<!Signed> other) : high_(other.high_), low_(other.low_) {}

  /// Truncates.
  template <std::floating_point F>
  constexpr explicit TwoWords(F value) : TwoWords(value < 0 ? -whole(-value) : whole(value)) {}

  template <std::integral I>
    requires(!std::same_as<I, bool>)
  constexpr explicit operator I() const {
    return static_cast<I>(low_);
  }

  /// A magnitude of over 64 bits is rounded twice.
  template <std::floating_point F>
  constexpr explicit operator F() const {
    const Unsigned size = magnitude();
    const F value = static_cast<F>(size.high_) * F{0x1p64} + static_cast<F>(size.low_);
    return negative() ? -value : value;
  }

  friend constexpr bool operator==(TwoWords a, TwoWords b) {
    return a.low_ == b.low_ && a.high_ == b.high_;
  }
  friend constexpr bool operator<(TwoWords a, TwoWords b) {
    return a.high_ == b.high_ ? a.low_ < b.low_ : (a.high_ ^ sign_bit) < (b.high_ ^ sign_bit);
  }
  friend constexpr bool operator>(TwoWords a, TwoWords b) { return b < a; }
  friend constexpr bool operator<=(TwoWords a, TwoWords b) { return !(b < a); }
  friend constexpr bool operator>=(TwoWords a, TwoWords b) { return !(a < b); }

  friend constexpr TwoWords operator~(TwoWords a) { return {~a.high_, ~a.low_}; }
  friend constexpr TwoWords operator&(TwoWords a, TwoWords b) {
    return {a.high_ & b.high_, a.low_ & b.low_};
  }
  friend constexpr TwoWords operator|(TwoWords a, TwoWords b) {
    return {a.high_ | b.high_, a.low_ | b.low_};
  }
  friend constexpr TwoWords operator^(TwoWords a, TwoWords b) {
    return {a.high_ ^ b.high_, a.low_ ^ b.low_};
  }

  friend constexpr TwoWords operator<<(TwoWords a, TwoWords places) {
    const Word count = places.low_;
    if (count >= 64) return {a.low_ << (count - 64), 0};
    if (count == 0) return a;
    return {a.high_ << count | a.low_ >> (64 - count), a.low_ << count};
  }
  friend constexpr TwoWords operator>>(TwoWords a, TwoWords places) {
    if ((a.high_ & sign_bit) != 0) return ~(~a >> places);
    const Word count = places.low_;
    if (count >= 64) return {0, a.high_ >> (count - 64)};
    if (count == 0) return a;
    return {a.high_ >> count, a.low_ >> count | a.high_ << (64 - count)};
  }

  friend constexpr TwoWords operator+(TwoWords a, TwoWords b) {
    return {a.high_ + b.high_ + (a.low_ + b.low_ < a.low_ ? 1 : 0), a.low_ + b.low_};
  }
  friend constexpr TwoWords operator-(TwoWords a, TwoWords b) {
    return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
  }
  friend constexpr TwoWords operator-(TwoWords a) { return 0 - a; }

  friend constexpr TwoWords operator*(TwoWords a, TwoWords b) {
    const Word crossed = a.high_ * b.low_ + a.low_ * b.high_;
    Word low = 0;
    if (!__builtin_mul_overflow(a.low_, b.low_, &low)) return {crossed, low};
    return {crossed + high_product(a.low_, b.low_), low};
  }
  friend constexpr TwoWords operator/(TwoWords a, TwoWords b) {
    if ((a.high_ | b.high_) == 0) return {0, a.low_ / b.low_};
    const TwoWords size(long_quotient(a.magnitude(), b.magnitude()));
    return a.negative() == b.negative() ? size : -size;
  }
  friend constexpr TwoWords operator%(TwoWords a, TwoWords b) {
    if ((a.high_ | b.high_) == 0) return {0, a.low_ % b.low_};
    return a - a / b * b;
  }

  constexpr TwoWords& operator+=(TwoWords b) {
    *this = *this + b;
    return *this;
  }
  constexpr TwoWords& operator-=(TwoWords b) {
    *this = *this - b;
    return *this;
  }
  constexpr TwoWords& operator*=(TwoWords b) {
    *this = *this * b;
    return *this;
  }
  constexpr TwoWords& operator/=(TwoWords b) {
    *this = *this / b;
    return *this;
  }
  constexpr TwoWords& operator%=(TwoWords b) {
    *this = *this % b;
    return *this;
  }
  constexpr TwoWords& operator>>=(TwoWords b) {
    *this = *this >> b;
    return *this;
  }

  /// Sets `product` to a · b, and says whether that wrapped.
  friend constexpr bool product_overflows(TwoWords a, TwoWords b, TwoWords& product) {
    product = a * b;
    if ((a.high_ | b.high_) == 0) return product.negative();
    if (b == 0) return false;
    // The least number over −1 wraps back to itself, which the quotient alone would miss.
    return product / b != a || (a.negative() && b.negative() && product.negative());
  }

 private:
  static constexpr Word sign_bit = Signed ? Word{1} << 63 : 0;
  static constexpr Word half_mask = 0xFFFF'FFFF;

  constexpr TwoWords(Word high, Word low) : high_(high), low_(low) {}

  constexpr bool negative() const { return (high_ & sign_bit) != 0; }
  constexpr Unsigned magnitude() const {
    const TwoWords size = negative() ? -*this : *this;
    return {size.high_, size.low_};
  }

  template <std::floating_point F>
  static constexpr TwoWords whole(F size) {
    const auto high = static_cast<Word>(size / F{0x1p64});
    return {high, static_cast<Word>(size - static_cast<F>(high) * F{0x1p64})};
  }

  /// The top word of a · b, from the products of their halves.
  static constexpr Word high_product(Word a, Word b) {
    const Word first = (a >> 32) * (b & half_mask) + ((a & half_mask) * (b & half_mask) >> 32);
    const Word second = (a & half_mask) * (b >> 32) + (first & half_mask);
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
  }

  static constexpr int bit_length(Unsigned a) {
    return a.high_ != 0 ? 128 - __builtin_clzll(a.high_) : 64 - __builtin_clzll(a.low_ | 1);
  }

  /// Divides the top 64 bits of what is left by the divisor's top 32, rounded up. That errs low,
  /// and finds about 31 bits of the quotient each time.
  static constexpr Unsigned long_quotient(Unsigned rest, Unsigned divisor) {
    const int dropped = bit_length(divisor) > 32 ? bit_length(divisor) - 32 : 0;
    const Word leading = (divisor >> dropped).low_ + (dropped != 0 ? 1 : 0);
    Unsigned quotient = 0;
    while (!(rest < divisor)) {
      const int excess = bit_length(rest) - dropped - 64;
      const int shift = excess > 0 ? excess : 0;
      const Word estimate = (rest >> (dropped + shift)).low_ / leading;
      const Unsigned digits = Unsigned(estimate != 0 ? estimate : 1) << shift;
      quotient = quotient + digits;
      rest = rest - digits * divisor;
    }
    return quotient;
  }

  Word high_;
  Word low_;
};

}  // namespace lsqed::detail
