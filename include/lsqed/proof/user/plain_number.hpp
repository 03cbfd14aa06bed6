#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <limits>
#include <type_traits>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/evaluation.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/symbolic/stand_in.hpp>

namespace lsqed {

/// A float or a double that mends two flaws of constant evaluation: clang's has no pow, fma or abs,
/// and g++'s can take an uninitialised number for zero.
template <Binary S>
class PlainNumber {
  using Self = PlainNumber;

 public:
  static constexpr bool stands_in = true;

  PlainNumber() = default;  ///< Uninitialised, as S would be.
  constexpr PlainNumber(BuiltIn auto value) : value_(static_cast<S>(value)) {}
  constexpr explicit PlainNumber(const Fraction<Integer>& value) : value_(as<S>(value)) {}

  PlainNumber(const Self&) = default;
  constexpr PlainNumber(const Self& other)
    requires TakesUnsetForZero<S>
      : unset_(true) {
    if (is_set(other.value_)) *this = other;
  }
  Self& operator=(const Self&) = default;

  template <Binary V>
  constexpr explicit(!std::same_as<V, double>) operator V() const {
    return static_cast<V>(value_);
  }

  friend constexpr Self operator+(const Self& a) { return a; }
  friend constexpr Self operator-(const Self& a) { return -a.value_; }
  friend constexpr Self operator+(const Self& a, const Self& b) { return a.value_ + b.value_; }
  friend constexpr Self operator-(const Self& a, const Self& b) { return a.value_ - b.value_; }
  friend constexpr Self operator*(const Self& a, const Self& b) { return a.value_ * b.value_; }
  friend constexpr Self operator/(const Self& a, const Self& b) { return a.value_ / b.value_; }

  constexpr bool operator==(const BuiltInOr<Self> auto& b) const {
    return value_ == Self(b).value_;
  }
  constexpr std::partial_ordering operator<=>(const BuiltInOr<Self> auto& b) const {
    return value_ <=> Self(b).value_;
  }

  constexpr Self& operator+=(const Self& b) {
    value_ += b.value_;
    return *this;
  }
  constexpr Self& operator-=(const Self& b) {
    value_ -= b.value_;
    return *this;
  }
  constexpr Self& operator*=(const Self& b) {
    value_ *= b.value_;
    return *this;
  }
  constexpr Self& operator/=(const Self& b) {
    value_ /= b.value_;
    return *this;
  }

  friend constexpr Self abs(const Self& a) { return magnitude(a.value_); }
  friend constexpr Self fabs(const Self& a) { return abs(a); }

 private:
  union {
    S value_;
    bool unset_;
  };
};

template <class T>
concept Plain = std::same_as<T, PlainNumber<float>> || std::same_as<T, PlainNumber<double>>;

template <BuiltIn T>
constexpr T& operator+=(T& sum, const Plain auto& term) {
  sum = static_cast<T>(sum + static_cast<double>(term));
  return sum;
}

/// The run on symbols has shown that the exponent is whole.
template <Plain P>
constexpr P pow(const P& base, const BuiltInOr<P> auto& exponent) {
  const auto whole = static_cast<double>(exponent);
  const P result = power(base, static_cast<std::size_t>(magnitude(whole)));
  return whole < 0 ? 1 / result : result;
}

template <class A, class B, class C, Plain P = decltype(A{} * B{} + C{})>
constexpr P fma(const A& a, const B& b, const C& c) {
  const long double factor = static_cast<double>(a);
  return factor * static_cast<double>(b) + static_cast<double>(c);
}

}  // namespace lsqed

template <lsqed::Binary S>
struct std::numeric_limits<lsqed::PlainNumber<S>> : lsqed::LimitsOf<lsqed::PlainNumber<S>, S> {};
