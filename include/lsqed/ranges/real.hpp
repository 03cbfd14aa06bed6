#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <lsqed/exact/evaluation.hpp>
#include <lsqed/exact/fraction.hpp>
#include <lsqed/ranges/operators.hpp>
#include <lsqed/ranges/real_range.hpp>

namespace lsqed::ranged {

/// Stands for every float or double that some code can hold at one place.
template <Binary F, bool ExactConstants>
struct Real {
  using StandsFor = F;
  template <Binary V>
  using With = Real<V, ExactConstants>;

  union {
    RealRange range;
    bool unset;
  };
  F sample;  ///< The value on one input, to hold against a run on real numbers.
  Trace* trace;

  /// Trivial, so that `T sum;` is as uninitialised as a float.
  Real() = default;

  Real(const Real&) = default;
  constexpr Real(const Real& other)
    requires TakesUnsetForZero<F>
      : unset(true) {
    if (is_set(other.range.low)) *this = other;
  }
  Real& operator=(const Real&) = default;

  constexpr Real(RealRange values, F value, Trace* run)
      : range(values), sample(value), trace(run) {}

  template <BuiltInConstant V>
    requires(!std::same_as<V, long double>)
  constexpr Real(V value) : Real(constant(+value)) {}

  /// How the library's own formulas convert a count or a weight.
  template <ExactInteger Z>
  constexpr explicit Real(const Fraction<Z>& value) : Real(whole_number(value)) {}

  template <Binary V>
  constexpr Real(const With<V>& other) : Real(converted(other)) {}

  /// Compiles, so that the prover can explain why `double sum` or std::sqrt has no proof.
  template <BuiltInConstant V>
  constexpr explicit(!std::same_as<V, double>) operator V() const {
    report(trace, fault_in<V>(FaultCause::left_the_ranges, 0, 0));
    return V{1};
  }

  /// Reports a marked range. The run goes on with a harmless value.
  static constexpr Real failed(const RealRange& marked, Trace* run) {
    const FaultCause cause =
        marked.error == overflows ? FaultCause::does_not_fit : FaultCause::zero_divisor;
    report(run, fault_in<F>(cause, marked.low, marked.high));
    return {between(1, 1, 0), 1, run};
  }

  friend constexpr Real operator+(const Real& a) { return a; }
  friend constexpr Real operator-(const Real& a) {
    return {between(-a.range.high, -a.range.low, a.range.error), -a.sample, a.trace};
  }

  // These choose without a branch, and move no error further than it was.
  friend constexpr Real max(const Real& a, const Real& b) {
    return {between(__builtin_fmaxl(a.range.low, b.range.low),
                    __builtin_fmaxl(a.range.high, b.range.high),
                    __builtin_fmaxl(a.range.error, b.range.error)),
            a.sample < b.sample ? b.sample : a.sample, trace_of(a, b)};
  }
  friend constexpr Real min(const Real& a, const Real& b) { return -max(-a, -b); }
  friend constexpr Real clamp(const Real& a, const Real& low, const Real& high) {
    return min(max(a, low), high);
  }
  friend constexpr Real abs(const Real& a) { return max(max(a, -a), Real{}); }

  /// A comparison must come out one way on every input, both rounded and exact.
  friend constexpr bool is_less(const Real& a, const Real& b) {
    if (is_below(a.range, b.range)) return true;
    const bool touches = a.range.error + b.range.error == 0 && b.range.high <= a.range.low;
    if (!touches && !is_below(b.range, a.range))
      report(trace_of(a, b), fault_in<F>(FaultCause::comparison, 0, 0));
    return false;
  }
  friend constexpr bool is_equal(const Real& a, const Real& b) {
    return !is_less(a, b) && !is_less(b, a);
  }

 private:
  static constexpr bool is_below(const RealRange& a, const RealRange& b) {
    return a.high + 2 * (a.error + b.error) < b.low;
  }

  template <class V>
  static constexpr Real constant(V value) {
    const auto nearest = static_cast<F>(value);
    Wide error = 0;
    if constexpr (std::integral<V>)
      error = __builtin_fabsl(static_cast<Wide>(static_cast<Int128>(nearest) - value));
    else
      error = __builtin_fabsl(Wide{nearest} - value) + (ExactConstants ? 0 : doubt_in(value));
    return {between(nearest, nearest, error * error_margin), nearest, nullptr};
  }

  template <ExactInteger Z>
  static constexpr std::int64_t whole_number(const Fraction<Z>& value) {
    if (value.denominator != 1 || value.numerator.bit_length() >= 64)
      fail("lsqed: only whole numbers convert to ranges");
    return value.numerator.sign() * static_cast<std::int64_t>(value.numerator.low_bits());
  }

  template <Binary V>
  static constexpr Real converted(const With<V>& from) {
    const RealRange values = sizeof(F) > sizeof(V) ? from.range
                                                   : rounded<F>(from.range.low, from.range.high,
                                                                from.range.error, false, true);
    if (values.error < 0) return failed(values, from.trace);
    return {values, static_cast<F>(from.sample), from.trace};
  }
};

// A float widens without loss, so these take either type as it is. Adding zero is exact. They spell
// out trace_of, to save the steps of a call.

template <class A, class B, bool E, class F = decltype(A{} + B{})>
constexpr Real<F, E> operator+(const Real<A, E>& a, const Real<B, E>& b) {
  const RealRange sum =
      rounded<F>(a.range.low + b.range.low, a.range.high + b.range.high,
                 a.range.error + b.range.error, a.range.size == 0 || b.range.size == 0, false);
  return sum.error < 0 ? Real<F, E>::failed(sum, trace_of(a, b))
                       : Real<F, E>(sum, a.sample + b.sample, a.trace ? a.trace : b.trace);
}

template <class A, class B, bool E, class F = decltype(A{} + B{})>
constexpr Real<F, E> operator-(const Real<A, E>& a, const Real<B, E>& b) {
  const RealRange sum =
      rounded<F>(a.range.low - b.range.high, a.range.high - b.range.low,
                 a.range.error + b.range.error, a.range.size == 0 || b.range.size == 0, false);
  return sum.error < 0 ? Real<F, E>::failed(sum, trace_of(a, b))
                       : Real<F, E>(sum, a.sample - b.sample, a.trace ? a.trace : b.trace);
}

template <class A, class B, bool E, class F = decltype(A{} + B{})>
constexpr Real<F, E> operator*(const Real<A, E>& a, const Real<B, E>& b) {
  const RealRange result = product<F>(a.range, b.range, &a.range == &b.range);
  return result.error < 0 ? Real<F, E>::failed(result, trace_of(a, b))
                          : Real<F, E>(result, a.sample * b.sample, a.trace ? a.trace : b.trace);
}

template <class A, class B, bool E, class F = decltype(A{} + B{})>
constexpr Real<F, E> operator/(const Real<A, E>& a, const Real<B, E>& b) {
  const RealRange result = quotient<F>(a.range, b.range);
  return result.error < 0 ? Real<F, E>::failed(result, trace_of(a, b))
                          : Real<F, E>(result, a.sample / b.sample, a.trace ? a.trace : b.trace);
}

template <class T>
concept RealScalar = RangedScalar<T> && Binary<NumberOf<T>>;

template <class A, class B>
concept RealWithConstant =
    (RealScalar<A> && BuiltInConstant<B>) || (BuiltInConstant<A> && RealScalar<B>);

template <class A, RealWithConstant<A> B, class C = Common<A, B>>
constexpr C operator+(const A& a, const B& b) {
  return C(a) + C(b);
}
template <class A, RealWithConstant<A> B, class C = Common<A, B>>
constexpr C operator-(const A& a, const B& b) {
  return C(a) - C(b);
}
template <class A, RealWithConstant<A> B, class C = Common<A, B>>
constexpr C operator*(const A& a, const B& b) {
  return C(a) * C(b);
}
template <class A, RealWithConstant<A> B, class C = Common<A, B>>
constexpr C operator/(const A& a, const B& b) {
  return C(a) / C(b);
}

/// As in <cmath>: float if every argument is, and otherwise double.
template <class... Arguments>
using LibmNumber =
    std::conditional_t<(std::same_as<NumberOf<Arguments>, float> && ...), float, double>;

/// With a whole exponent that is not negative.
template <RealScalar A, BuiltInConstant N, class F = LibmNumber<A, N>, class R = Like<F, A>>
constexpr R pow(const A& base, N exponent) {
  const auto whole = static_cast<unsigned>(exponent < N{} ? N{} : exponent);
  if (static_cast<Wide>(whole) != static_cast<Wide>(exponent)) return static_cast<F>(base);
  if (base.trace != nullptr) base.trace->calls_libm = true;
  const RealRange result = raised<F>(base.range, whole);
  if (result.error < 0) return R::failed(result, base.trace);
  if constexpr (!FoldsLibm<F>)
    return {result, static_cast<F>(power<Wide>(base.sample, whole)), base.trace};
  else
    return {result, static_cast<F>(__builtin_pow(base.sample, whole)), base.trace};
}

template <class A, class B, class C, class F = LibmNumber<A, B, C>,
          class R = Like<F, A, std::conditional_t<RangedScalar<B>, B, C>>>
constexpr R fma(const A& first, const B& second, const C& third) {
  const R a = first, b = second, c = third;
  Trace* const trace = c.trace != nullptr ? c.trace : trace_of(a, b);
  if (trace != nullptr) trace->calls_libm = true;
  const RealRange result = fused<F>(a.range, b.range, c.range);
  if (result.error < 0) return R::failed(result, trace);
  if constexpr (!FoldsLibm<F>)
    return {result, static_cast<F>(Wide{a.sample} * b.sample + c.sample), trace};
  else if constexpr (std::same_as<F, float>)
    return {result, __builtin_fmaf(a.sample, b.sample, c.sample), trace};
  else
    return {result, __builtin_fma(a.sample, b.sample, c.sample), trace};
}

}  // namespace lsqed::ranged

template <class F, bool ExactConstants>
struct std::numeric_limits<lsqed::ranged::Real<F, ExactConstants>> : std::numeric_limits<F> {};
