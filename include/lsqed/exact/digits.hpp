#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/exact/rounding.hpp>

namespace lsqed {

template <ExactInteger Z>
constexpr BasicRational<Z> ten_to_the(int exponent) {
  return Decimal{1, nullptr, 1, exponent, false, 0};
}

/// The e with 10^e ≤ |value| < 10^(e+1), for a value that is not zero.
template <ExactInteger Z>
constexpr int decimal_order(const BasicRational<Z>& value) {
  if (value.sign() == 0) fail("lsqed: zero has no leading digit");
  const BasicRational<Z> size = magnitude(value);
  auto order = static_cast<int>(binary_order(fraction<Z>(value)) * 30103 / 100000);
  while (size < ten_to_the<Z>(order)) --order;
  while (size >= ten_to_the<Z>(order + 1)) ++order;
  return order;
}

namespace detail {

/// The numbers that a printed figure stands for: from `below` halves of a unit in its last place
/// under its magnitude to `above` halves over it. A printed zero stands for zero alone.
template <ExactInteger Z>
struct Printed {
  BasicRational<Z> low, high;

  constexpr Printed(const Decimal& figure, int below, int above) {
    if (figure.digits == 0) return;
    const BasicRational<Z> size = magnitude<BasicRational<Z>>(figure);
    const BasicRational<Z> half_unit = ten_to_the<Z>(figure.exponent) / 2;
    low = size - below * half_unit;
    high = size + above * half_unit;
  }
};

template <ExactInteger Z>
constexpr bool is_between(const Fraction<Z>& value, const BasicRational<Z>& low,
                          const BasicRational<Z>& high) {
  return low.numerator() * value.denominator <= value.numerator * low.denominator() &&
         value.numerator * high.denominator() <= high.numerator() * value.denominator;
}

}  // namespace detail

/// Whether `value` is within half a unit in the last place of `figure`. It may be a `Fraction`,
/// since reducing a long one would take far longer than this does.
template <template <class> class Quotient, ExactInteger Z>
  requires Number<Quotient<Z>>
constexpr bool rounds_to(const Quotient<Z>& value, std::string_view figure) {
  const Decimal printed = decimal(figure);
  const detail::Printed<Z> range(printed, 1, 1);
  if (printed.negative) return detail::is_between(fraction<Z>(value), -range.high, -range.low);
  return detail::is_between(fraction<Z>(value), range.low, range.high);
}

/// The same of the square root of `value`, with no root taken.
template <template <class> class Quotient, ExactInteger Z>
  requires Number<Quotient<Z>>
constexpr bool root_rounds_to(const Quotient<Z>& value, std::string_view figure) {
  const Decimal printed = decimal(figure);
  const detail::Printed<Z> range(printed, 1, 1);
  return !printed.negative &&
         detail::is_between(fraction<Z>(value), square(range.low), square(range.high));
}

/// Whether the decimal expansion of `value` begins with `figure`.
template <ExactInteger Z>
constexpr bool truncates_to(const BasicRational<Z>& value, std::string_view figure) {
  const Decimal printed = decimal(figure);
  const detail::Printed<Z> range(printed, 0, 2);
  const BasicRational<Z> size = value * (printed.negative ? -1 : 1);
  return size == range.low || (range.low < size && size < range.high);
}

namespace literals {

/// An exact decimal: `0.1_q` is one tenth.
constexpr Rational operator""_q(const char* text) { return decimal(text); }

}  // namespace literals

}  // namespace lsqed
