#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/data/dataset.hpp>
#include <lsqed/exact/fraction.hpp>

namespace lsqed {

/// base^exponent, left unevaluated: a power rounded to double would cost a fit half its digits.
template <Number V>
struct Power {
  V base;
  std::size_t exponent;

  template <ExactInteger Z>
  constexpr Fraction<Z> fraction() const {
    const Fraction<Z> value = lsqed::fraction<Z>(base);
    return {power(value.numerator, exponent), power(value.denominator, exponent)};
  }
};

/// The rows (x, x², …, x^Degree) of a column x.
template <std::size_t Degree, Sequence X>
  requires(Degree >= 1 && Number<ElementOf<X>>)
struct Powers {
  struct Row {
    static constexpr std::size_t extent = Degree;

    ElementOf<X> value;

    constexpr std::size_t size() const { return Degree; }
    constexpr Power<ElementOf<X>> operator[](std::size_t j) const { return {value, j + 1}; }
  };

  X column;

  constexpr std::size_t size() const { return width(column); }
  constexpr Row operator[](std::size_t i) const { return {column[i]}; }
};

/// Polynomial terms: `fit(powers<3>(x), y)` fits a cubic.
template <std::size_t Degree, Sequence X>
constexpr Powers<Degree, X> powers(X x) {
  return {std::move(x)};
}

/// The same of a whole dataset, such as a table's.
template <std::size_t Degree, Sequence X, Sequence Y>
constexpr Dataset<Powers<Degree, X>, Y> powers(const Dataset<X, Y>& data) {
  return {powers<Degree>(data.x), data.y, data.model};
}

}  // namespace lsqed
