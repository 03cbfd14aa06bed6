#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/error.hpp>
#include <lsqed/exact/fraction.hpp>

// Round to nearest, ties to even, in integer arithmetic alone: the caller's rounding mode and
// flush-to-zero have no say. Overflow gives an infinity, as in IEEE 754.

namespace lsqed {

/// The F nearest to ±(bits + ε) · 2^exponent, where 0 < ε < 1 when `inexact` and 0 otherwise.
/// `bits` is below 2^63 and has at least two more digits than F.
template <Binary F>
constexpr F round_bits(bool negative, std::uint64_t bits, bool inexact, std::int64_t exponent) {
  using Layout = FloatFormat<F>;
  std::int64_t dropped = 64 - std::countl_zero(bits) - Layout::digits;
  if (exponent + dropped < Layout::least_exponent) dropped = Layout::least_exponent - exponent;
  UInt128 pattern = 0;
  if (dropped < 64) {
    const std::uint64_t half = std::uint64_t{1} << (dropped - 1);
    const std::uint64_t kept = bits >> dropped;
    const bool up = (bits & half) != 0 && (inexact || bits % half != 0 || kept % 2 != 0);
    // The hidden bit, and any carry out of the mantissa, count up the exponent field.
    const auto binade = static_cast<UInt128>(exponent + dropped - Layout::least_exponent);
    pattern = (binade << (Layout::digits - 1)) + kept + (up ? 1 : 0);
  }
  const auto size =
      static_cast<typename Layout::Bits>(pattern < Layout::infinity ? pattern : Layout::infinity);
  return std::bit_cast<F>(negative ? size | Layout::sign : size);
}

/// The e with 2^(e−1) < |value| < 2^(e+1), for a value that is not zero.
template <ExactInteger Z>
constexpr std::int64_t binary_order(const Fraction<Z>& value) {
  return static_cast<std::int64_t>(value.numerator.bit_length()) -
         static_cast<std::int64_t>(value.denominator.bit_length());
}

/// value · 2^shift.
template <ExactInteger Z>
constexpr Fraction<Z> shifted(const Fraction<Z>& value, std::int64_t shift) {
  if (shift < 0) return {value.numerator, value.denominator << static_cast<std::size_t>(-shift)};
  return {value.numerator << static_cast<std::size_t>(shift), value.denominator};
}

/// The F nearest to value · 2^exponent.
template <Binary F, ExactInteger Z>
constexpr F nearest(const Fraction<Z>& value, std::int64_t exponent = 0) {
  if (value.numerator.sign() == 0) return 0;
  const std::int64_t shift = 60 - binary_order(value);
  const auto [numerator, denominator] = shifted(value, shift);
  const Z quotient = numerator / denominator;
  return round_bits<F>(numerator.sign() < 0, quotient.low_bits(),
                       quotient * denominator != numerator, exponent - shift);
}

/// The F nearest to the square root of a value.
template <Binary F, ExactInteger Z>
constexpr F nearest_root(const Fraction<Z>& value) {
  if (value.numerator.sign() < 0) fail("lsqed: square root of a negative number");
  if (value.numerator.sign() == 0) return 0;
  const std::int64_t shift = (120 - binary_order(value)) / 2;
  const auto [numerator, denominator] = shifted(value, 2 * shift);
  const Z quotient = numerator / denominator;
  const UInt128 radicand = UInt128{(quotient >> 64).low_bits()} << 64 | quotient.low_bits();
  UInt128 root = UInt128{1} << 62;  // Newton's method falls to the integer root from above.
  while (root * root > radicand) root = (root + radicand / root) / 2;
  const bool inexact = root * root != radicand || quotient * denominator != numerator;
  return round_bits<F>(false, static_cast<std::uint64_t>(root), inexact, -shift);
}

namespace detail {

/// The F nearest to ±size · 2^exponent, for a size that is not zero.
template <Binary F>
constexpr F round_dyadic(bool negative, UInt128 size, int exponent) {
  const auto high = static_cast<std::uint64_t>(size >> 64);
  const int zeros =
      high != 0 ? std::countl_zero(high) : 64 + std::countl_zero(static_cast<std::uint64_t>(size));
  constexpr int cut = 128 - 63;
  const UInt128 aligned = size << zeros;
  const bool inexact = aligned % (UInt128{1} << cut) != 0;
  return round_bits<F>(negative, static_cast<std::uint64_t>(aligned >> cut), inexact,
                       exponent + cut - zeros);
}

// The processor converts only where it has nothing to round or to flush.

template <Binary F, std::integral V>
constexpr F converted(V value) {
  if constexpr (std::numeric_limits<V>::digits > FloatFormat<F>::digits) {
    const bool negative = value < V{};
    const UInt128 size = negative ? -static_cast<UInt128>(value) : static_cast<UInt128>(value);
    if (size >> FloatFormat<F>::digits != 0) return round_dyadic<F>(negative, size, 0);
  }
  return static_cast<F>(value);
}

template <Binary F, Binary V>
constexpr F converted(const V& value) {
  const auto bits = magnitude_bits(value);
  const bool widens = sizeof(F) > sizeof(V) && bits >= FloatFormat<V>::least_normal;
  if (widens || bits == 0 || bits >= FloatFormat<V>::infinity) return static_cast<F>(value);
  const Dyadic parts = decompose(value);
  return round_dyadic<F>(parts.mantissa < 0, static_cast<UInt128>(magnitude(parts.mantissa)),
                         parts.exponent);
}

template <class V>
struct IntegerOf {
  using Type = Integer;
};
template <class V>
  requires requires { typename V::IntegerType; }
struct IntegerOf<V> {
  using Type = typename V::IntegerType;
};
template <ExactInteger Z>
struct IntegerOf<Fraction<Z>> {
  using Type = Z;
};
}  // namespace detail

/// The integer type that a number is made of, or the default one.
template <class V>
using IntegerOf = typename detail::IntegerOf<V>::Type;

/// A number in another type: exact where T is exact, correctly rounded where T is floating.
template <Ring T, class V>
  requires std::same_as<T, V> || Number<V>
constexpr T as(const V& value) {
  if constexpr (std::same_as<T, V>)
    return value;
  else if constexpr (Binary<T> && std::is_arithmetic_v<V>)
    return detail::converted<T>(value);
  else if constexpr (Binary<T>)
    return nearest<T>(fraction<IntegerOf<V>>(value));
  else
    return T(fraction<IntegerOf<T>>(value));
}

}  // namespace lsqed
