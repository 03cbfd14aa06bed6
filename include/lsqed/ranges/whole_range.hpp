#pragma once

#include <concepts>
#include <limits>

#include <lsqed/exact/concepts.hpp>

// What an operation on integers of up to 64 bits can give, as if no type were too small for it.

namespace lsqed::ranged {

struct WholeRange {
  Int128 low;
  Int128 high;
  bool nonzero;  ///< A guard has ruled out zero, though it may lie between the ends.

  constexpr bool has_zero() const { return low <= 0 && 0 <= high && !nonzero; }
  constexpr bool is_point() const { return low == high; }

  template <std::integral V>
  constexpr bool fits() const {
    return std::numeric_limits<V>::min() <= low && high <= std::numeric_limits<V>::max();
  }
};

constexpr Int128 least(Int128 a, Int128 b) { return a < b ? a : b; }
constexpr Int128 greatest(Int128 a, Int128 b) { return a < b ? b : a; }

constexpr WholeRange only(Int128 value) { return {value, value, false}; }

constexpr WholeRange hull(WholeRange a, WholeRange b) {
  return {least(a.low, b.low), greatest(a.high, b.high), false};
}

constexpr WholeRange intersection(WholeRange a, WholeRange b) {
  WholeRange both{greatest(a.low, b.low), least(a.high, b.high), a.nonzero || b.nonzero};
  if (both.nonzero && both.low == 0) both.low = 1;
  if (both.nonzero && both.high == 0) both.high = -1;
  return both;
}

/// What is left of a range without one value.
constexpr WholeRange without(WholeRange a, Int128 value) {
  return {a.low == value ? value + 1 : a.low, a.high == value ? value - 1 : a.high,
          a.nonzero || value == 0};
}

/// For an operation that is monotonic in each operand while the other is held.
constexpr WholeRange at_corners(WholeRange a, WholeRange b, auto operation) {
  const Int128 p = operation(a.low, b.low), q = operation(a.low, b.high);
  const Int128 r = operation(a.high, b.low), s = operation(a.high, b.high);
  return {least(least(p, q), least(r, s)), greatest(greatest(p, q), greatest(r, s)), false};
}

/// Only two large unsigned numbers have a product past 127 bits, and no type holds it anyway.
constexpr Int128 saturated_product(Int128 a, Int128 b) {
  constexpr auto largest = static_cast<Int128>(~UInt128{} / 2);
  Int128 product = 0;
  return product_overflows(a, b, product) ? largest : product;
}

constexpr WholeRange absolute(WholeRange a) {
  const Int128 nearest = greatest(greatest(a.low, -a.high), a.has_zero() ? 0 : 1);
  return {nearest, greatest(-a.low, a.high), false};
}

constexpr WholeRange product(WholeRange a, WholeRange b) {
  WholeRange result = at_corners(a, b, saturated_product);
  result.nonzero = !a.has_zero() && !b.has_zero();
  return result;
}

constexpr WholeRange squared(WholeRange a) { return product(absolute(a), absolute(a)); }

/// By a divisor that is never zero.
constexpr WholeRange quotient(WholeRange a, WholeRange b) {
  if (b.low < 0 && 0 < b.high)
    return hull(quotient(a, {b.low, -1, true}), quotient(a, {1, b.high, true}));
  return at_corners(a, b, [](Int128 p, Int128 q) { return p / q; });
}

/// It has the sign of a, and is smaller than b.
constexpr WholeRange remainder(WholeRange a, WholeRange b) {
  if (a.is_point() && b.is_point()) return only(a.low % b.low);
  const Int128 limit = absolute(b).high - 1;
  return {least(0, greatest(a.low, -limit)), greatest(0, least(a.high, limit)), false};
}

/// Of a | b and a ^ b: every number with no more bits than the operands have.
constexpr WholeRange any_bits(WholeRange a, WholeRange b) {
  const WholeRange both = hull(a, b);
  Int128 limit = 1;
  while (both.low < -limit || limit <= both.high) limit *= 2;
  return {both.low < 0 ? -limit : 0, limit - 1, false};
}

/// Of a & b, which is no more than an operand that is not negative.
constexpr WholeRange common_bits(WholeRange a, WholeRange b) {
  WholeRange result = any_bits(a, b);
  if (a.low >= 0) result = intersection(result, {0, a.high, false});
  if (b.low >= 0) result = intersection(result, {0, b.high, false});
  return result;
}

}  // namespace lsqed::ranged
