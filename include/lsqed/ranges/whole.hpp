#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>

#include <lsqed/exact/evaluation.hpp>
#include <lsqed/ranges/operators.hpp>
#include <lsqed/ranges/trace.hpp>
#include <lsqed/ranges/whole_range.hpp>

namespace lsqed::ranged {

template <class V>
concept MachineInteger = std::integral<V> && !std::same_as<V, bool> && sizeof(V) < sizeof(Int128);

/// Stands for every integer of type V that some code can hold at one place. A result or a
/// conversion that V cannot hold is a fault, even where the language would wrap it.
template <MachineInteger V>
struct Whole {
  using StandsFor = V;
  template <MachineInteger To>
  using With = Whole<To>;

  union {
    WholeRange range;
    bool unset;
  };
  Int128 sample;  ///< The value on one input, to hold against a run on real integers.
  Trace* trace;
  std::size_t id;  ///< Shared by copies of one value; 0 for a constant.

  /// Trivial, so that `T sum;` is as uninitialised as an int.
  Whole() = default;

  Whole(const Whole&) = default;
  constexpr Whole(const Whole& other)
    requires TakesUnsetForZero<V>
      : unset(true) {
    if (is_set(other.range.low)) *this = other;
  }
  Whole& operator=(const Whole&) = default;

  /// A new value.
  constexpr Whole(WholeRange values, Int128 value, Trace* run)
      : Whole(values, value, run, run != nullptr ? run->new_id() : 0) {}

  /// Off the sample's own path, the sample means nothing but must stay harmless.
  constexpr Whole(WholeRange values, Int128 value, Trace* run, std::size_t number)
      : range(values.fits<V>() ? values : unfit(values, run)),
        sample(range.low <= value && value <= range.high ? value : range.low),
        trace(run),
        id(number) {}

  template <BuiltInConstant From>
    requires(!std::floating_point<From>)
  constexpr Whole(From value) : Whole(only(+value), +value, nullptr, 0) {}

  template <class From>
  constexpr Whole(const Whole<From>& other)
      : Whole(other.known(), other.sample, other.trace, other.id) {}

  /// Its range on this path.
  constexpr WholeRange known() const {
    return trace != nullptr && trace->fact_count != 0 ? trace->narrowed(id, range) : range;
  }

  constexpr explicit operator bool() const { return !is_equal(*this, Whole{}); }

  /// A built-in integer can hold a value that is the same for every input. For any other this
  /// compiles, so that the prover can explain. To int it is explicit, or `c ? x : 0` would not.
  template <BuiltInConstant To>
  constexpr explicit(!std::same_as<To, double> && !std::same_as<To, std::int64_t>) operator To()
      const {
    if constexpr (MachineInteger<To>)
      if (known().is_point()) return static_cast<To>(Whole<To>(*this).range.low);
    report(trace, fault_in<To>(FaultCause::left_the_ranges, 0, 0));
    return To{1};
  }

  // These choose without a branch, so they may stand in a loop over many rows.
  friend constexpr Whole min(const Whole& a, const Whole& b) {
    return {at_corners(a.known(), b.known(), least), least(a.sample, b.sample), trace_of(a, b)};
  }
  friend constexpr Whole max(const Whole& a, const Whole& b) {
    return {at_corners(a.known(), b.known(), greatest), greatest(a.sample, b.sample),
            trace_of(a, b)};
  }
  friend constexpr Whole clamp(const Whole& a, const Whole& low, const Whole& high) {
    return min(max(a, low), high);
  }
  friend constexpr Whole<decltype(+V{})> abs(const Whole& a) {
    return {absolute(a.known()), greatest(a.sample, -a.sample), a.trace};
  }

  friend constexpr bool is_less(const Whole& a, const Whole& b) {
    const WholeRange p = a.known(), q = b.known();
    if (p.high < q.low) return true;
    if (q.high <= p.low || is_same_value(a, b)) return false;
    if (branch(a, b, a.sample < b.sample))
      return learn(a, {p.low, q.high - 1, false}, b, {p.low + 1, q.high, false}, true);
    return learn(a, {q.low, p.high, false}, b, {q.low, p.high, false}, false);
  }

  friend constexpr bool is_equal(const Whole& a, const Whole& b) {
    const WholeRange p = a.known(), q = b.known();
    const WholeRange both = intersection(p, q);
    if (both.high < both.low) return false;
    if ((p.is_point() && q.is_point()) || is_same_value(a, b)) return true;
    if (branch(a, b, a.sample == b.sample)) return learn(a, both, b, both, true);
    return learn(a, q.is_point() ? without(p, q.low) : p, b, p.is_point() ? without(q, p.low) : q,
                 false);
  }

  friend constexpr bool is_same_value(const Whole& a, const Whole& b) {
    return a.id != 0 && a.id == b.id;
  }

 private:
  static constexpr WholeRange unfit(WholeRange values, Trace* run) {
    report(run, fault_in<V>(FaultCause::does_not_fit, values.low, values.high));
    return only(1);
  }

  /// This path's answer to a comparison that can go either way.
  static constexpr bool branch(const Whole& a, const Whole& b, bool on_sample) {
    Trace* const run = trace_of(a, b);
    if (run == nullptr || run->path.is_full()) report(run, {FaultCause::too_many_paths});
    if (run->fault.cause != FaultCause::none) return false;
    const bool answer = run->path.answer();
    if (answer != on_sample) run->follows_sample = false;
    return answer;
  }

  /// Records where an answer puts each side, and passes the answer on.
  static constexpr bool learn(const Whole& a, WholeRange of_a, const Whole& b, WholeRange of_b,
                              bool answer) {
    Trace* const run = trace_of(a, b);
    if (run->fault.cause != FaultCause::none) return answer;
    run->learn(a.id, of_a);
    run->learn(b.id, of_b);
    return answer;
  }
};

}  // namespace lsqed::ranged

template <class V>
struct std::numeric_limits<lsqed::ranged::Whole<V>> : std::numeric_limits<V> {};
