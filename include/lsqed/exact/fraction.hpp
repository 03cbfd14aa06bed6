#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/error.hpp>
#include <lsqed/exact/integer.hpp>

namespace lsqed {

/// A quotient with a positive denominator that is not reduced, for the paths where a gcd would
/// cost more than the work itself.
template <ExactInteger Z>
struct Fraction {
  Z numerator;
  Z denominator = 1;

  template <ExactInteger To>
  constexpr Fraction<To> fraction() const {
    return {integer_cast<To>(numerator), integer_cast<To>(denominator)};
  }

  friend constexpr Fraction operator*(const Fraction& a, const Fraction& b) {
    return {a.numerator * b.numerator, a.denominator * b.denominator};
  }
  friend constexpr Fraction operator-(const Fraction& a, const Fraction& b) {
    return {a.numerator * b.denominator - b.numerator * a.denominator,
            a.denominator * b.denominator};
  }
};

/// The IEEE 754 layout of float and double.
template <Binary F>
struct FloatFormat {
  using Bits = std::conditional_t<std::same_as<F, float>, std::uint32_t, std::uint64_t>;
  static constexpr int digits = std::numeric_limits<F>::digits;
  static constexpr int least_exponent = std::numeric_limits<F>::min_exponent - digits;
  static constexpr Bits sign = Bits{1} << (8 * sizeof(F) - 1);
  static constexpr Bits least_normal = Bits{1} << (digits - 1);
  static constexpr Bits infinity = sign - least_normal;
};

// Under -ffast-math, clang assumes that a float which is passed or returned by value is finite. So
// whatever looks for NaN and infinity takes a reference, and reads the bits.

/// The bits of |value|.
template <Binary F>
constexpr auto magnitude_bits(const F& value) {
  auto bits = std::bit_cast<typename FloatFormat<F>::Bits>(value);
  // Hides where they came from, or the optimiser would turn a test of them into one of the float.
  if (!__builtin_is_constant_evaluated()) __asm__("" : "+r"(bits));
  return bits & ~FloatFormat<F>::sign;
}

template <Binary F>
constexpr bool is_finite(const F& value) {
  return magnitude_bits(value) < FloatFormat<F>::infinity;
}

template <Binary F>
constexpr void require_finite(const F& value) {
  if (!is_finite(value)) fail("lsqed: a value is NaN or infinite");
}

/// mantissa · 2^exponent, with the mantissa odd or both zero.
struct Dyadic {
  std::int64_t mantissa;
  int exponent;
};

template <Binary F>
constexpr Dyadic decompose(const F& value) {
  require_finite(value);
  constexpr std::uint64_t hidden = FloatFormat<F>::least_normal;
  const auto bits = std::bit_cast<typename FloatFormat<F>::Bits>(value);
  const auto biased = static_cast<int>((bits & ~FloatFormat<F>::sign) / hidden);
  const std::uint64_t mantissa = bits % hidden + (biased == 0 ? 0 : hidden);
  if (mantissa == 0) return {0, 0};
  const int zeros = __builtin_ctzll(mantissa);
  const auto odd = static_cast<std::int64_t>(mantissa >> zeros);
  return {bits >= FloatFormat<F>::sign ? -odd : odd,
          FloatFormat<F>::least_exponent + (biased == 0 ? 0 : biased - 1) + zeros};
}

/// Anything with an exact rational value: integers, floats, decimals, rationals, powers.
template <class V>
concept Number = std::integral<V> || Binary<V> || ExactInteger<V> ||
                 requires(const V& value) { value.template fraction<Integer>(); };

/// The exact value of a number.
template <ExactInteger Z, Number V>
constexpr Fraction<Z> fraction(const V& value) {
  if constexpr (std::integral<V>) {
    return {value};
  } else if constexpr (ExactInteger<V>) {
    return {integer_cast<Z>(value)};
  } else if constexpr (Binary<V>) {
    const Dyadic parts = decompose(value);
    if (parts.exponent < 0)
      return {parts.mantissa, Z(1) << static_cast<std::size_t>(-parts.exponent)};
    return {Z(parts.mantissa) << static_cast<std::size_t>(parts.exponent)};
  } else {
    return value.template fraction<Z>();
  }
}

}  // namespace lsqed
