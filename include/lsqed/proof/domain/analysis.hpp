#pragma once

#include <cstddef>

#include <lsqed/proof/domain/call.hpp>
#include <lsqed/ranges/real.hpp>
#include <lsqed/ranges/whole_arithmetic.hpp>

// One row count: a run on ranges, which is the proof, and runs on real numbers, which check that
// the function is the same program on both.

namespace lsqed::ranged {

struct Output {
  Wide low = 0;
  Wide high = 0;
  Wide error = 0;
  Wide sample = 0;
};

template <std::size_t Capacity>
struct Findings {
  ArithmeticFault fault{};
  bool calls_libm = false;
  std::size_t count = 0;
  Output outputs[Capacity]{};
};

/// The most paths through comparisons of integers that are followed for one row count.
inline constexpr std::size_t most_paths = 128;

/// The sample input: values that fill every bit, with the ends of x and y among them.
template <class V>
constexpr V sample_of(const InputRange& range, Argument argument, std::size_t index,
                      std::size_t m) {
  constexpr std::size_t prime = 1009;
  const std::size_t place = 3 * index + static_cast<std::size_t>(argument) + m % prime;
  const std::size_t mixed = (place * place * 317 + place * 181) % prime;
  if (argument != Argument::parameter && index > 1 && mixed % 8 < 2)
    return static_cast<V>(mixed % 8 == 0 ? range.low : range.high);
  const Wide share = (static_cast<Wide>(mixed) + 0.7L) / (prime + 1);
  const Wide value = range.low * (1 - share) + range.high * share;
  return static_cast<V>(__builtin_fminl(__builtin_fmaxl(value, range.low), range.high));
}

/// An input. The ends of a floating-point range round as the user's own values would.
template <RangedScalar T, class V = NumberOf<T>>
constexpr T input(const InputRange& range, V sample, Trace* trace) {
  const auto low = static_cast<V>(range.low), high = static_cast<V>(range.high);
  if constexpr (Binary<V>)
    return {between(low, high, 0), sample, trace};
  else
    return {WholeRange{low, high, false}, sample, trace};
}

template <class T>
constexpr Output output_of(const T& value) {
  if constexpr (RealScalar<T>) {
    return {value.range.low, value.range.high, value.range.error, value.sample};
  } else if constexpr (RangedScalar<T>) {
    const WholeRange range = value.known();
    return {static_cast<Wide>(range.low), static_cast<Wide>(range.high), 0,
            static_cast<Wide>(value.sample)};
  } else {
    const auto number = static_cast<Wide>(value);
    return {number, number, 0, number};
  }
}

/// What f can return on m rows of the domain, over every path; or the first fault.
template <RangedScalar T, CallShape S>
constexpr Findings<S.outputs()> analyse(const auto& f, const Domain& domain, std::size_t m) {
  Findings<S.outputs()> found;
  Branches path;
  for (std::size_t paths = 0; paths < most_paths; ++paths) {
    Trace trace{.path = path};
    const auto draw = [&](const InputRange& range, Argument argument, std::size_t index) {
      return input<T>(range, sample_of<NumberOf<T>>(range, argument, index, m), &trace);
    };
    std::size_t k = 0;
    call<T, S>(f, domain, m, draw, [&]<class Value>(const Value& value) {
      if (k == S.outputs()) fail("lsqed: the result has too many numbers");
      Output next;
      if constexpr (RealScalar<T> && Binary<Value>)  // A constant, which may have been rounded.
        next = output_of(Like<Value, T>(value));
      else
        next = output_of(value);
      Output& all = found.outputs[k];
      if (k >= found.count) all = next;
      ++k;
      all.low = __builtin_fminl(all.low, next.low);
      all.high = __builtin_fmaxl(all.high, next.high);
      if (trace.follows_sample) all.sample = next.sample;
    });
    if (k > found.count) found.count = k;
    found.fault = trace.fault;
    found.calls_libm = trace.calls_libm;
    path = trace.path;
    if (trace.fault.cause != FaultCause::none || !path.advance()) return found;
  }
  found.fault = {FaultCause::too_many_paths};
  return found;
}

/// Whether f on real numbers gives, to the last bit, what the ranges' sample did.
template <class V, CallShape S>
constexpr bool matches_sample(const auto& f, const Domain& domain, std::size_t m,
                              const Findings<S.outputs()>& found) {
  const auto draw = [&](const InputRange& range, Argument argument, std::size_t index) {
    return sample_of<V>(range, argument, index, m);
  };
  std::size_t k = 0;
  bool same = true;
  call<V, S>(f, domain, m, draw, [&](const auto& value) {
    same = same && k < found.count && static_cast<Wide>(value) == found.outputs[k].sample;
    ++k;
  });
  return same;
}

/// Whether each argument is at the top of its range.
struct Corner {
  bool x;
  bool y;
  bool parameters;
};

/// The largest products of either sign, and the largest residuals.
inline constexpr Corner corners[] = {
    {true, true, true}, {true, false, true}, {true, true, false}, {false, false, false}};

/// Whether f on real numbers stays within the ranges found, at a corner of the domain.
template <class V, CallShape S>
constexpr bool holds_at(Corner corner, const auto& f, const Domain& domain, std::size_t m,
                        const Findings<S.outputs()>& found) {
  const auto draw = [&](const InputRange& range, Argument argument, std::size_t /*index*/) {
    const bool of_data = argument == Argument::x ? corner.x : corner.y;
    const bool top = argument == Argument::parameter ? corner.parameters : of_data;
    return static_cast<V>(top ? range.high : range.low);
  };
  std::size_t k = 0;
  bool within = true;
  call<V, S>(f, domain, m, draw, [&](const auto& value) {
    const auto number = static_cast<Wide>(value);
    within = within && k < found.count && found.outputs[k].low <= number &&
             number <= found.outputs[k].high;
    ++k;
  });
  return within;
}

}  // namespace lsqed::ranged
