#pragma once

#include <climits>
#include <concepts>
#include <limits>

#include <lsqed/ranges/whole.hpp>

// The operators of integer ranges. Operands are promoted and converted first, and a conversion can
// be the fault: a negative sum does not fit the size_t that it is divided by.

namespace lsqed::ranged {

template <class A, class B>
concept WholeOperands =
    Operands<A, B> && !std::floating_point<NumberOf<A>> && !std::floating_point<NumberOf<B>>;

template <class A, class B = A>
using Promoted = Like<decltype(+NumberOf<A>{}), A, B>;

template <class V>
constexpr Promoted<Whole<V>> operator+(const Whole<V>& a) {
  return a;
}
template <class V>
constexpr auto operator-(const Whole<V>& a) {
  return Promoted<Whole<V>>{} - a;
}
template <class V>
constexpr auto operator~(const Whole<V>& a) {
  return ~V{} - a;
}

template <class A, WholeOperands<A> B, class C = Common<A, B>>
constexpr C operator+(const A& left, const B& right) {
  const C a = left, b = right;
  const WholeRange p = a.known(), q = b.known();
  return {{p.low + q.low, p.high + q.high, false}, a.sample + b.sample, trace_of(a, b)};
}

template <class A, WholeOperands<A> B, class C = Common<A, B>>
constexpr C operator-(const A& left, const B& right) {
  const C a = left, b = right;
  const WholeRange p = a.known(), q = b.known();
  return {{p.low - q.high, p.high - q.low, false}, a.sample - b.sample, trace_of(a, b)};
}

template <class A, WholeOperands<A> B, class C = Common<A, B>>
constexpr C operator*(const A& left, const B& right) {
  const C a = left, b = right;
  return {is_same_value(a, b) ? squared(a.known()) : product(a.known(), b.known()),
          saturated_product(a.sample, b.sample), trace_of(a, b)};
}

/// The divisor, or 1 once it has been reported that it can be zero.
template <class V>
constexpr Whole<V> divisor(const Whole<V>& b, Trace* trace) {
  const WholeRange range = b.known();
  if (!range.has_zero()) return {range, b.sample == 0 ? range.low : b.sample, trace};
  report(trace, fault_in<V>(FaultCause::zero_divisor, range.low, range.high));
  return {only(1), 1, trace};
}

template <class A, WholeOperands<A> B, class C = Common<A, B>>
constexpr C operator/(const A& left, const B& right) {
  const C a = left, given = right;
  const C b = divisor(given, trace_of(a, given));
  return {quotient(a.known(), b.range), a.sample / b.sample, b.trace};
}

/// It is undefined wherever the quotient overflows.
template <class A, WholeOperands<A> B, class C = Common<A, B>>
constexpr C operator%(const A& left, const B& right) {
  const C a = left, given = right;
  const C b = divisor(given, trace_of(a, given));
  return {remainder(a.known(), b.range), a.sample % b.sample, (a / b).trace};
}

/// A shift has the promoted type of its left side, and its count must be below that type's width.
template <class V, class N>
constexpr Whole<V> shift(const Whole<V>& a, const Whole<N>& count, auto operation) {
  const WholeRange places = count.known();
  if (places.low < 0 || places.high >= Int128{CHAR_BIT * sizeof(V)}) {
    report(trace_of(a, count), fault_in<V>(FaultCause::shift_count, places.low, places.high));
    return a;
  }
  const Int128 on_sample = least(greatest(count.sample, places.low), places.high);
  return {at_corners(a.known(), places, operation), operation(a.sample, on_sample),
          trace_of(a, count)};
}

template <class A, WholeOperands<A> B>
constexpr auto operator<<(const A& a, const B& count) {
  return shift(Promoted<A, B>(a), Promoted<B, A>(count),
               [](Int128 value, Int128 places) { return value * (Int128{1} << places); });
}

template <class A, WholeOperands<A> B>
constexpr auto operator>>(const A& a, const B& count) {
  return shift(Promoted<A, B>(a), Promoted<B, A>(count),
               [](Int128 value, Int128 places) { return value >> places; });
}

template <class V>
constexpr Whole<V> bitwise(const Whole<V>& a, const Whole<V>& b, auto on_ranges, auto operation) {
  const WholeRange p = a.known(), q = b.known();
  return {p.is_point() && q.is_point() ? only(operation(p.low, q.low)) : on_ranges(p, q),
          operation(a.sample, b.sample), trace_of(a, b)};
}

template <class A, WholeOperands<A> B, class C = Common<A, B>>
constexpr C operator&(const A& a, const B& b) {
  return bitwise(C(a), C(b), common_bits, [](Int128 p, Int128 q) { return p & q; });
}
template <class A, WholeOperands<A> B, class C = Common<A, B>>
constexpr C operator|(const A& a, const B& b) {
  return bitwise(C(a), C(b), any_bits, [](Int128 p, Int128 q) { return p | q; });
}
template <class A, WholeOperands<A> B, class C = Common<A, B>>
constexpr C operator^(const A& a, const B& b) {
  return bitwise(C(a), C(b), any_bits, [](Int128 p, Int128 q) { return p ^ q; });
}

template <class A, WholeOperands<A> B>
constexpr A& operator%=(A& a, const B& b) {
  a = static_cast<A>(a % b);
  return a;
}
template <class A, WholeOperands<A> B>
constexpr A& operator<<=(A& a, const B& b) {
  a = static_cast<A>(a << b);
  return a;
}
template <class A, WholeOperands<A> B>
constexpr A& operator>>=(A& a, const B& b) {
  a = static_cast<A>(a >> b);
  return a;
}
template <class A, WholeOperands<A> B>
constexpr A& operator&=(A& a, const B& b) {
  a = static_cast<A>(a & b);
  return a;
}
template <class A, WholeOperands<A> B>
constexpr A& operator|=(A& a, const B& b) {
  a = static_cast<A>(a | b);
  return a;
}
template <class A, WholeOperands<A> B>
constexpr A& operator^=(A& a, const B& b) {
  a = static_cast<A>(a ^ b);
  return a;
}

// These take an integer to floating point, where it has no range. They compile, so that the prover
// can say so.

template <class A, class B>
concept WholeWithFloat =
    (RangedScalar<A> && std::integral<NumberOf<A>> && std::floating_point<B>) ||
    (RangedScalar<B> && std::integral<NumberOf<B>> && std::floating_point<A>);

template <class A, WholeWithFloat<A> B>
constexpr double operator+(const A& a, const B& b) {
  return static_cast<double>(a) + static_cast<double>(b);
}
template <class A, WholeWithFloat<A> B>
constexpr double operator-(const A& a, const B& b) {
  return static_cast<double>(a) - static_cast<double>(b);
}
template <class A, WholeWithFloat<A> B>
constexpr double operator*(const A& a, const B& b) {
  return static_cast<double>(a) * static_cast<double>(b);
}
template <class A, WholeWithFloat<A> B>
constexpr double operator/(const A& a, const B& b) {
  return static_cast<double>(a) / static_cast<double>(b);
}
template <class V, BuiltInConstant N>
constexpr double pow(const Whole<V>& base, N /*exponent*/) {
  return base;
}
template <class V>
constexpr double fma(const Whole<V>& a, const Whole<V>& b, const Whole<V>& c) {
  return a * b + c;
}

}  // namespace lsqed::ranged
