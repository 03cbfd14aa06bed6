#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <limits>

#include <lsqed/symbolic/constant.hpp>
#include <lsqed/symbolic/polynomial.hpp>
#include <lsqed/symbolic/quotient.hpp>
#include <lsqed/symbolic/stand_in.hpp>
#include <lsqed/symbolic/trace.hpp>

namespace lsqed {

/// The scalar that a prover passes to a user's code: a Quotient that mixes with built-in numbers.
/// It cannot be read, and compares only where the answer is the same for all data.
class Symbol {
 public:
  static constexpr bool stands_in = true;

  constexpr Symbol() = default;
  constexpr Symbol(const Polynomial& value, SymbolTrace* trace) : value_{value, 1, trace} {}
  constexpr explicit Symbol(const Polynomial& value) : value_{value} {}
  constexpr explicit Symbol(const Fraction<Integer>& value) : value_{Polynomial(value)} {}
  constexpr Symbol(std::integral auto value) : value_{value} {}
  constexpr Symbol(Binary auto value) : Symbol(intended_value(value)) {}
  constexpr Symbol(std::same_as<long double> auto value) : Symbol(static_cast<double>(value)) {}

  friend constexpr const Quotient& quotient_of(const Symbol& symbol) { return symbol.value_; }

  friend constexpr const Polynomial& polynomial_of(const Symbol& symbol) {
    if (symbol.value_.divisors != 1) fail("lsqed: this symbol is not a polynomial");
    return symbol.value_.numerator;
  }

  /// Whether the two are shown equal for all data.
  friend constexpr bool identical(const Symbol& a, const Symbol& b) {
    return (a - b).value_.is_zero();
  }

  friend constexpr Symbol operator+(const Symbol& a) { return a; }
  friend constexpr Symbol operator-(const Symbol& a) { return Symbol() - a; }
  friend constexpr Symbol operator+(Symbol a, const Symbol& b) {
    a += b;
    return a;
  }
  friend constexpr Symbol operator-(Symbol a, const Symbol& b) {
    a -= b;
    return a;
  }
  friend constexpr Symbol operator*(const Symbol& a, const Symbol& b) { return {a, b}; }
  friend constexpr Symbol operator/(Symbol a, const Symbol& b) {
    a /= b;
    return a;
  }

  constexpr Symbol& operator+=(const Symbol& b) {
    value_.add(b.value_, 1);
    return *this;
  }
  constexpr Symbol& operator-=(const Symbol& b) {
    value_.add(b.value_, -1);
    return *this;
  }
  constexpr Symbol& operator*=(const Symbol& b) {
    *this = *this * b;
    return *this;
  }
  constexpr Symbol& operator/=(const Symbol& b) {
    value_.divide(b.value_);
    return *this;
  }

  /// Lets std::pow, std::abs and `double error = …` compile, so that the prover can explain.
  template <std::same_as<double> T>
  constexpr operator T() const {
    value_.report(Obstacle::conversion);
    return 1;
  }

 private:
  constexpr Symbol(const Symbol& a, const Symbol& b) : value_(a.value_.times(b.value_)) {}

  Quotient value_;
};

/// Operands of which one at least is a symbol.
template <class... T>
concept WithSymbol = (std::same_as<T, Symbol> || ...) && (BuiltInOr<T, Symbol> && ...);

/// This too is here to compile, so that the prover can explain.
template <BuiltIn T>
constexpr T& operator+=(T& sum, const std::same_as<Symbol> auto& term) {
  quotient_of(term).report(Obstacle::accumulator);
  return sum;
}

template <class A, class B>
  requires WithSymbol<A, B>
constexpr bool operator==(const A& a, const B& b) {
  return quotient_of(a - b).has_sign(Signs::only(0));
}
template <class A, class B>
  requires WithSymbol<A, B>
constexpr bool operator!=(const A& a, const B& b) {
  return !(a == b);
}
template <class A, class B>
  requires WithSymbol<A, B>
constexpr bool operator<(const A& a, const B& b) {
  return quotient_of(a - b).has_sign(Signs::only(-1));
}
template <class A, class B>
  requires WithSymbol<A, B>
constexpr bool operator>(const A& a, const B& b) {
  return b < a;
}
template <class A, class B>
  requires WithSymbol<A, B>
constexpr bool operator<=(const A& a, const B& b) {
  return !(b < a);
}
template <class A, class B>
  requires WithSymbol<A, B>
constexpr bool operator>=(const A& a, const B& b) {
  return !(a < b);
}
template <class A, class B>
  requires WithSymbol<A, B>
constexpr std::partial_ordering operator<=>(const A& a, const B& b) {
  if (a == b) return std::partial_ordering::equivalent;
  return a < b ? std::partial_ordering::less : std::partial_ordering::greater;
}

// An unqualified call finds these. A program may not add overloads to namespace std.

constexpr Symbol pow(const std::same_as<Symbol> auto& base,
                     const BuiltInOr<Symbol> auto& exponent) {
  quotient_of(base).note_cmath();
  const int whole = quotient_of(0 * base + exponent).exponent();
  const Symbol result = power(base, static_cast<std::size_t>(whole < 0 ? -whole : whole));
  if (whole < 0) return 1 / result;
  return result;
}

template <class A, class B, class C>
  requires WithSymbol<A, B, C>
constexpr Symbol fma(const A& a, const B& b, const C& c) {
  const Symbol result = Symbol(a) * b + c;
  quotient_of(result).note_cmath();
  return result;
}

constexpr Symbol abs(const std::same_as<Symbol> auto& value) {
  quotient_of(value).note_cmath();
  return magnitude(value);
}
constexpr Symbol fabs(const std::same_as<Symbol> auto& value) { return abs(value); }

}  // namespace lsqed

template <>
struct std::numeric_limits<lsqed::Symbol> : lsqed::LimitsOf<lsqed::Symbol, double> {};
