#pragma once

#include <compare>
#include <concepts>
#include <type_traits>

#include <lsqed/exact/shown.hpp>
#include <lsqed/symbolic/constant.hpp>
#include <lsqed/symbolic/polynomial.hpp>

namespace lsqed {

/// Instantiated when a user's code asks a Symbol for something that only a number has.
template <class Reason>
struct CannotBeProved {
  static_assert(
      detail::never<Reason>,
      "lsqed: a proof needs + - * / alone, in the type of w. For std::pow, comparisons or "
      "a double accumulator, use the run-time audit: docs/audit.md");
  static constexpr bool value = false;
};

// NOLINTBEGIN(readability-identifier-naming): they are labels in a diagnostic.
namespace shown {
template <class>
struct comparison;
template <class>
struct conversion_to;
}  // namespace shown
// NOLINTEND(readability-identifier-naming)

/// The scalar that a prover passes to a user's code: a polynomial that mixes with built-in
/// numbers, and cannot be compared or read, so that no branch can depend on its value.
class Symbol {
 public:
  constexpr Symbol() = default;
  constexpr explicit Symbol(const Polynomial& value) : value_(value) {}
  constexpr Symbol(std::integral auto value) : value_(value) {}
  constexpr Symbol(Binary auto value) : value_(intended_value(value)) {}
  constexpr Symbol(std::same_as<long double> auto value) : Symbol(static_cast<double>(value)) {}

  friend constexpr const Polynomial& polynomial_of(const Symbol& symbol) { return symbol.value_; }

  friend constexpr Symbol operator+(const Symbol& a) { return a; }
  friend constexpr Symbol operator-(const Symbol& a) { return Symbol(-a.value_); }
  friend constexpr Symbol operator+(Symbol a, const Symbol& b) { return a += b; }
  friend constexpr Symbol operator-(Symbol a, const Symbol& b) { return a -= b; }
  friend constexpr Symbol operator*(const Symbol& a, const Symbol& b) { return {a, b}; }
  friend constexpr Symbol operator/(Symbol a, const Symbol& b) { return a /= b; }

  constexpr Symbol& operator+=(const Symbol& b) { return value_ += b.value_, *this; }
  constexpr Symbol& operator-=(const Symbol& b) { return value_ -= b.value_, *this; }
  constexpr Symbol& operator*=(const Symbol& b) { return value_ = value_ * b.value_, *this; }
  constexpr Symbol& operator/=(const Symbol& b) {
    // Anything but a constant or the row count could be zero for some data.
    if (b.value_.terms() != 0 && !b.value_.is_power_of(FreshVariables::row_count))
      fail("lsqed: a proof cannot divide by data or parameters; use the run-time audit");
    return value_ = value_ / b.value_, *this;
  }
  constexpr Symbol& operator++() { return *this += 1; }

  /// Exists to catch std::pow, std::abs and `double error = …` with a message.
  template <std::same_as<double> T>
  constexpr operator T() const {
    return CannotBeProved<shown::conversion_to<T>>::value;
  }

 private:
  constexpr Symbol(const Symbol& a, const Symbol& b) : value_(a.value_ * b.value_) {}

  Polynomial value_;
};

template <class T>
concept BuiltIn = std::is_arithmetic_v<T>;

// With a built-in number on one side, these match better than the built-in operators do.
constexpr Symbol operator+(const std::same_as<Symbol> auto& a, BuiltIn auto b) {
  return a + Symbol(b);
}
constexpr Symbol operator-(const std::same_as<Symbol> auto& a, BuiltIn auto b) {
  return a - Symbol(b);
}
constexpr Symbol operator*(const std::same_as<Symbol> auto& a, BuiltIn auto b) {
  return a * Symbol(b);
}
constexpr Symbol operator/(const std::same_as<Symbol> auto& a, BuiltIn auto b) {
  return a / Symbol(b);
}
constexpr Symbol operator+(BuiltIn auto a, const std::same_as<Symbol> auto& b) {
  return Symbol(a) + b;
}
constexpr Symbol operator-(BuiltIn auto a, const std::same_as<Symbol> auto& b) {
  return Symbol(a) - b;
}
constexpr Symbol operator*(BuiltIn auto a, const std::same_as<Symbol> auto& b) {
  return Symbol(a) * b;
}
constexpr Symbol operator/(BuiltIn auto a, const std::same_as<Symbol> auto& b) {
  return Symbol(a) / b;
}

template <BuiltIn T>
constexpr T& operator+=(T& sum, const std::same_as<Symbol> auto& /*term*/) {
  return sum = CannotBeProved<shown::conversion_to<T>>::value;
}
template <BuiltIn T>
constexpr T& operator-=(T& sum, const std::same_as<Symbol> auto& /*term*/) {
  return sum = CannotBeProved<shown::conversion_to<T>>::value;
}

template <class T>
  requires std::same_as<T, Symbol> || BuiltIn<T>
constexpr bool operator==(const std::same_as<Symbol> auto& /*a*/, const T& /*b*/) {
  return CannotBeProved<shown::comparison<T>>::value;
}
template <class T>
  requires std::same_as<T, Symbol> || BuiltIn<T>
constexpr std::strong_ordering operator<=>(const std::same_as<Symbol> auto& /*a*/, const T& /*b*/) {
  return CannotBeProved<shown::comparison<T>>::value <=> false;
}

}  // namespace lsqed
