#pragma once

#include <cstddef>
#include <limits>
#include <type_traits>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/symbolic/symbol.hpp>

namespace lsqed::user {

/// g++ evaluates the functions of <cmath> at compile time, and clang does not.
template <class S>
concept EvaluatesCmath =
    requires { typename std::enable_if_t<__builtin_fma(S(1), S(1), __builtin_pow(S(1), 2)) == 2>; };

/// A float or a double for which pow, fma and abs are constexpr.
template <Binary S>
class PlainNumber {
  using Self = PlainNumber;

 public:
  PlainNumber() = default;  ///< Uninitialised, as S would be.
  constexpr PlainNumber(BuiltIn auto value) : value_(static_cast<S>(value)) {}
  constexpr explicit operator S() const { return value_; }

  friend constexpr Self operator+(Self a) { return a; }
  friend constexpr Self operator-(Self a) { return -a.value_; }
  friend constexpr Self operator+(Self a, Self b) { return a.value_ + b.value_; }
  friend constexpr Self operator-(Self a, Self b) { return a.value_ - b.value_; }
  friend constexpr Self operator*(Self a, Self b) { return a.value_ * b.value_; }
  friend constexpr Self operator/(Self a, Self b) { return a.value_ / b.value_; }
  friend constexpr auto operator<=>(Self a, Self b) = default;

  constexpr Self& operator+=(Self b) {
    *this = value_ + b.value_;
    return *this;
  }
  constexpr Self& operator-=(Self b) {
    *this = value_ - b.value_;
    return *this;
  }
  constexpr Self& operator*=(Self b) {
    *this = value_ * b.value_;
    return *this;
  }
  constexpr Self& operator/=(Self b) {
    *this = value_ / b.value_;
    return *this;
  }
  constexpr Self& operator++() {
    *this += 1;
    return *this;
  }
  constexpr Self& operator--() {
    *this -= 1;
    return *this;
  }
  constexpr Self operator++(int) {
    ++*this;
    return *this - 1;
  }
  constexpr Self operator--(int) {
    --*this;
    return *this + 1;
  }

  /// The run on symbols has shown that the exponent is whole.
  friend constexpr Self pow(Self base, Self exponent) {
    const S result = power(base.value_, static_cast<std::size_t>(magnitude(exponent.value_)));
    return exponent.value_ < 0 ? 1 / result : result;
  }
  friend constexpr Self fma(Self a, Self b, Self c) {
    return static_cast<long double>(a.value_) * b.value_ + c.value_;
  }
  friend constexpr Self abs(Self a) { return magnitude(a.value_); }
  friend constexpr Self fabs(Self a) { return abs(a); }

 private:
  S value_;
};

}  // namespace lsqed::user

template <lsqed::Binary S>
struct std::numeric_limits<lsqed::user::PlainNumber<S>>
    : lsqed::LimitsOf<lsqed::user::PlainNumber<S>, S> {};
