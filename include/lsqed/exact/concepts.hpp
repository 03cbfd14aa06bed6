#pragma once

#include <lsqed/exact/compiler.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <lsqed/exact/int128.hpp>

namespace lsqed {

/// The floating-point types that lsqed reads exactly and rounds to.
template <class T>
concept Binary = std::same_as<T, float> || std::same_as<T, double>;

/// What the formulas need of a scalar: floats, integers, rationals and polynomials all qualify.
template <class T>
concept Ring = std::constructible_from<T, int> && requires(const T& a, T& sum) {
  { a + a } -> std::convertible_to<T>;
  { a - a } -> std::convertible_to<T>;
  { a * a } -> std::convertible_to<T>;
  sum += a;
};

/// An integer that never wraps. `/` truncates; `>>` and `low_bits` act on the magnitude.
template <class Z>
concept ExactInteger = requires(const Z& a, std::size_t n) {
  { a.bit_length() } -> std::same_as<std::size_t>;
  { a.low_bits() } -> std::same_as<std::uint64_t>;
  { a.sign() } -> std::same_as<int>;
  { a / a } -> std::same_as<Z>;
  { a % a } -> std::same_as<Z>;
  { a << n } -> std::same_as<Z>;
  { a >> n } -> std::same_as<Z>;
  { gcd(a, a) } -> std::same_as<Z>;
} && Ring<Z> && std::totally_ordered<Z>;

/// A ring in which the formulas may divide.
template <class T>
concept Field = Ring<T> && !std::integral<T> && !ExactInteger<T> && requires(const T& a) {
  { a / a } -> std::convertible_to<T>;
};

template <Ring T>
constexpr T square(const T& value) {
  return value * value;
}

template <Ring T>
constexpr T magnitude(const T& value) {
  if (value < T{}) return -value;
  return value;
}

template <Ring T>
constexpr T power(T base, std::size_t exponent) {
  T result(1);
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) result = result * base;
    if (exponent > 1) base = base * base;
  }
  return result;
}

}  // namespace lsqed
