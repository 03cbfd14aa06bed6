#pragma once

#include <compare>
#include <concepts>
#include <type_traits>

#include <lsqed/symbolic/constant.hpp>
#include <lsqed/symbolic/polynomial.hpp>

namespace lsqed {

namespace detail {

/// Ends constant evaluation, which the prover notices and reports.
template <class T>
[[noreturn]] T needs_a_number() {
  fail("lsqed: a symbol has no value to read or compare");
}

}  // namespace detail

/// The scalar that a prover passes to a user's code: a polynomial that mixes with built-in
/// numbers, and cannot be compared or read, so that no branch can depend on its value.
class Symbol {
 public:
  constexpr Symbol() = default;
  constexpr explicit Symbol(const Polynomial& value) : value_(value) {}
  constexpr explicit Symbol(const Fraction<Integer>& value) : value_(value) {}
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

  constexpr Symbol& operator+=(const Symbol& b) {
    value_ += b.value_;
    return *this;
  }
  constexpr Symbol& operator-=(const Symbol& b) {
    value_ -= b.value_;
    return *this;
  }
  constexpr Symbol& operator*=(const Symbol& b) {
    value_ = value_ * b.value_;
    return *this;
  }
  constexpr Symbol& operator/=(const Symbol& b) {
    // Anything but a constant or the total weight could be zero for some data.
    if (b.value_.terms() != 0 && !b.value_.is_power_of(FreshVariables::total_weight))
      fail("lsqed: a proof cannot divide by data or parameters");
    value_ = value_ / b.value_;
    return *this;
  }
  constexpr Symbol& operator++() { return *this += 1; }

  /// Lets std::pow, std::abs and `double error = …` compile, so that the prover can explain.
  template <std::same_as<double> T>
  constexpr operator T() const {
    return detail::needs_a_number<T>();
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

// These too are here to compile, and never to return.
template <BuiltIn T>
constexpr T& operator+=(T& /*sum*/, const std::same_as<Symbol> auto& /*term*/) {
  return detail::needs_a_number<T&>();
}
template <BuiltIn T>
constexpr T& operator-=(T& /*sum*/, const std::same_as<Symbol> auto& /*term*/) {
  return detail::needs_a_number<T&>();
}

template <class T>
  requires std::same_as<T, Symbol> || BuiltIn<T>
constexpr bool operator==(const std::same_as<Symbol> auto& /*a*/, const T& /*b*/) {
  return detail::needs_a_number<bool>();
}
template <class T>
  requires std::same_as<T, Symbol> || BuiltIn<T>
constexpr std::strong_ordering operator<=>(const std::same_as<Symbol> auto& /*a*/, const T& /*b*/) {
  return detail::needs_a_number<std::strong_ordering>();
}

}  // namespace lsqed
