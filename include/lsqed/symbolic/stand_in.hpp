#pragma once

#include <concepts>
#include <limits>
#include <type_traits>

#include <lsqed/exact/concepts.hpp>

// What the scalars that a prover passes in place of a double share, so that code which compiles
// with one compiles with the other.

namespace lsqed {

template <class T>
concept BuiltIn = std::is_arithmetic_v<T>;

template <class T>
concept StandIn = T::stands_in;

template <class T, class Scalar>
concept BuiltInOr = std::same_as<T, Scalar> || BuiltIn<T>;

// With a built-in number on one side, these match better than the built-in operators do.
template <StandIn T>
constexpr T operator+(const T& a, BuiltIn auto b) {
  return a + T(b);
}
template <StandIn T>
constexpr T operator-(const T& a, BuiltIn auto b) {
  return a - T(b);
}
template <StandIn T>
constexpr T operator*(const T& a, BuiltIn auto b) {
  return a * T(b);
}
template <StandIn T>
constexpr T operator/(const T& a, BuiltIn auto b) {
  return a / T(b);
}
template <StandIn T>
constexpr T operator+(BuiltIn auto a, const T& b) {
  return T(a) + b;
}
template <StandIn T>
constexpr T operator-(BuiltIn auto a, const T& b) {
  return T(a) - b;
}
template <StandIn T>
constexpr T operator*(BuiltIn auto a, const T& b) {
  return T(a) * b;
}
template <StandIn T>
constexpr T operator/(BuiltIn auto a, const T& b) {
  return T(a) / b;
}

template <BuiltIn T>
constexpr T& operator-=(T& sum, const StandIn auto& term) {
  sum += -term;
  return sum;
}

template <StandIn T>
constexpr T& operator++(T& a) {
  a += 1;
  return a;
}
template <StandIn T>
constexpr T& operator--(T& a) {
  a -= 1;
  return a;
}
template <StandIn T>
constexpr T operator++(T& a, int) {
  T before = a;
  a += 1;
  return before;
}
template <StandIn T>
constexpr T operator--(T& a, int) {
  T before = a;
  a -= 1;
  return before;
}

/// The limits of S, for a type T that stands in for it. By default each would be 0, and a guard
/// with a tolerance would pass for an exact one.
template <class T, Binary S>
struct LimitsOf : std::numeric_limits<S> {
  static constexpr T epsilon() { return std::numeric_limits<S>::epsilon(); }
  static constexpr T min() { return std::numeric_limits<S>::min(); }
  static constexpr T denorm_min() { return std::numeric_limits<S>::denorm_min(); }
  static constexpr T max() { return std::numeric_limits<S>::max(); }
  static constexpr T lowest() { return std::numeric_limits<S>::lowest(); }
  // These two are no real numbers. A result that depends on them is refuted.
  static constexpr T infinity() { return max(); }
  static constexpr T quiet_NaN() { return max(); }  // NOLINT(*-identifier-naming)
};

}  // namespace lsqed
