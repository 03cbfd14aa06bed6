#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#include <lsqed/exact/evaluation.hpp>
#include <lsqed/proof/user/on_symbols.hpp>
#include <lsqed/proof/user/operations.hpp>
#include <lsqed/proof/user/plain_number.hpp>
#include <lsqed/proof/user/refusal.hpp>

// A generic function on symbols is another program than the same function on doubles: overloads,
// sizeof and numeric_limits differ, and a symbol is never uninitialised. So the compiler also runs
// the one that ships, on enough rows to pass the usual block sizes.

namespace lsqed::user {

/// Numbers of either sign that fill every bit of S, so that a narrower type shows.
template <Binary S>
struct UnevenNumbers {
  double size = 1;
  std::uint32_t drawn = 0;

  constexpr S operator()(Role role) {
    constexpr std::uint32_t prime = 1009;
    ++drawn;
    const std::uint32_t mixed = (drawn * drawn * 317 + drawn * 181) % prime;
    const double unit = 0.2 + 0.7 * mixed / prime;
    if (role == Role::setting) return static_cast<S>(unit);
    if (role == Role::weight) return static_cast<S>(3 * unit);
    return static_cast<S>((mixed % 3 == 0 ? -2 : 2) * unit * size);
  }
};

/// The long tables repeat so many rows, which makes their sums cheap. No usual block size is a
/// multiple of it.
inline constexpr std::size_t period = 13;

/// One run: so many rows of values of about this size.
struct Workload {
  std::size_t rows;
  double size = 1;
};

/// Counts just past each power of two, whole blocks, and tails that need every smaller block.
inline constexpr Workload loads[] = {{1},  {2},  {3},   {3, 1e5}, {3, 1e-5}, {8},    {19},
                                     {35}, {63}, {100}, {131},    {256},     {1024}, {1039}};
inline constexpr std::size_t longest_load = loads[std::size(loads) - 1].rows;

template <class T, Coverage Scope>
constexpr InputRows<T, Scope, period> first_period(double size) {
  constexpr std::uint32_t past_the_point = 100;
  constexpr std::size_t unweighted_row = 4;
  InputRows<T, Scope, period> rows(UnevenNumbers<FloatOf<Scope.precision>>{size, past_the_point});
  // A batch of that row alone would have no weight.
  if constexpr (Scope.weights && Scope.batch == 0) rows.u[unweighted_row] = 0;
  return rows;
}

/// The period, again and again from the end, which is where a shorter table is taken from.
template <Coverage Scope, std::size_t Count, double Size, class S = FloatOf<Scope.precision>>
inline constexpr auto repeated_rows = [] {
  const auto pattern = first_period<S, Scope>(Size);
  InputRows<S, Scope, Count> rows;
  for (std::size_t i = 0; i < Count; ++i) {
    const std::size_t source = (Count - 1 - i) % period;
    rows.x[i] = pattern.x[source];
    rows.y[i] = pattern.y[source];
    if constexpr (Scope.weights) rows.u[i] = pattern.u[source];
  }
  return rows;
}();

/// The sums over the first so many rows of the period, for each count up to all of them.
template <Coverage Scope, double Size>
inline constexpr auto period_sums = [] {
  const auto pattern = first_period<Wide, Scope>(Size);
  Vector<Symmetric<Wide, Scope.features + 2>, period + 1> sums{pattern.sums({0, 0})};
  for (std::size_t i = 0; i < period; ++i) sums.push_back(sums[i] + pattern.sums({i, i + 1}));
  return sums;
}();

/// The sums over some rows of a table of m.
template <Coverage Scope, double Size>
constexpr Symmetric<Wide, Scope.features + 2> repeated_sums(RowRange used, std::size_t m) {
  const auto& sums = period_sums<Scope, Size>;
  const std::size_t skipped = (m - used.last) % period;
  const std::size_t end = skipped + used.size();
  const std::size_t whole_periods = end / period;
  auto result = sums[end % period];
  for (std::size_t i = 0; i < result.entries.size(); ++i)
    result.entries[i] +=
        static_cast<Wide>(whole_periods) * sums[period].entries[i] - sums[skipped].entries[i];
  return result;
}

/// The first output that is further from the reference than rounding explains, if any is.
struct Deviation {
  bool found = false;
  std::size_t output = 0;
  double got = 0, want = 0, difference = 0;
};

/// `least_gamma` is for a check that asks for only some digits.
template <class Operation, Coverage Scope, class T>
constexpr Deviation deviation(const Outputs<T, Scope>& results,
                              const ModelArguments<Wide, Scope>& at,
                              const ObjectiveOf<Wide, Scope>& j, const RowTotals& rows,
                              Wide least_gamma) {
  const Wide scale = rows.scale(Scope.convention);
  const BoundsOf<Scope> bounds(j, rows, Scope.precision, least_gamma);
  const auto want = Operation::want(j, at, scale);
  const auto allowed = Operation::allowed(j, bounds, at, scale);
  for (std::size_t k = 0; k < want.size(); ++k) {
    const auto got = static_cast<FloatOf<Scope.precision>>(results[k]);
    const auto expected = static_cast<double>(want[k]);
    if (!is_finite(got)) return {true, k, got, expected, got};
    const Wide error = got - want[k];
    if (magnitude(error) > allowed[k]) return {true, k, got, expected, static_cast<double>(error)};
  }
  return {};
}

template <class Operation, auto Function, Coverage Scope, Workload Trial, int Digits = 0,
          class T = FloatOf<Scope.precision>>
struct NumericRun {
  using S = FloatOf<Scope.precision>;
  static constexpr std::size_t m = Trial.rows;
  static constexpr std::size_t stored = m < longest_load && Trial.size == 1 ? longest_load : m;

  /// Of a pass in batches: the first two updates, the last, and the first of the next pass.
  static constexpr Deviation result(UnevenNumbers<S> numbers = {}) {
    const auto& rows = repeated_rows<Scope, stored, Trial.size, T>;
    const std::size_t updates = Scope.updates(m);
    for (std::size_t update = 0; update < updates; ++update) {
      if (update > 1 && update + 2 < updates) continue;
      const ModelArguments<T, Scope> at(UnevenNumbers<S>(numbers), update);
      const ModelArguments<Wide, Scope> precise(UnevenNumbers<S>(numbers), update);
      const RowRange used = rows_used<Operation>(Scope, update, m);
      const auto sums = repeated_sums<Scope, Trial.size>(used, m);
      const RowTotals totals{used.size(), sums(Scope.features, Scope.features), Scope.weights};
      // Not const, or clang would run the function three more times for its warnings.
      Deviation first = deviation<Operation, Scope>(run<Operation>(Function, at, rows, m), precise,
                                                    precise.objective(sums, totals.weight), totals,
                                                    Digits == 0 ? 0 : power(0.1L, Digits));
      if (first.found) return first;
    }
    return {};
  }
};

template <class Run>
concept WithinBounds = requires { typename std::enable_if_t<!Run::result().found>; };
template <class Run>
concept OutOfBounds = requires { typename std::enable_if_t<Run::result().found>; };

/// Whether it is for want of a constexpr pow or fma that the function cannot run on S.
template <class Operation, auto Function, Coverage Scope, class S>
concept NeedsPlainNumbers =
    Binary<S> && !FoldsLibm<S> && outcome_of<RunOnAFewRows<Operation, Function, Scope>>.calls_cmath;

/// `Digits` is 0 for as many as rounding leaves.
template <class Operation, auto Function, Coverage Scope, Workload Trial, int Digits = 0,
          class T = FloatOf<Scope.precision>>
constexpr auto try_numbers() {
  using Run = NumericRun<Operation, Function, Scope, Trial, Digits, T>;
  using Count = shown::rows<Trial.rows>;
  if constexpr (WithinBounds<Run>) {
    return Passed{};
  } else if constexpr (OutOfBounds<Run>) {
    constexpr Deviation found = Run::result();
    using Output = typename Operation::template Output<Scope.features, found.output>;
    return std::type_identity<
        WrongWhenRun<typename Run::S, Output, Count, shown::got{found.got}, shown::want{found.want},
                     shown::difference{found.difference}>>{};
  } else if constexpr (NeedsPlainNumbers<Operation, Function, Scope, T>) {
    return try_numbers<Operation, Function, Scope, Trial, Digits, PlainNumber<T>>();
  } else {
    return std::type_identity<CannotRunOnNumbers<typename Run::S, Count>>{};
  }
}

/// One of the loads, with whole blocks and a tail. Only one, as a PlainNumber costs more steps.
inline constexpr std::size_t rows_to_find_unset = 35;

/// Whether the function reads a number that was never set, which the run on S may take for zero.
template <class Operation, auto Function, Coverage Scope, std::size_t Rows,
          class S = FloatOf<Scope.precision>,
          class Run = NumericRun<Operation, Function, Scope, Workload{Scope.at_most(Rows)}, 0,
                                 PlainNumber<S>>>
concept ReadsUnset =
    Rows == rows_to_find_unset && TakesUnsetForZero<S> && !WithinBounds<Run> && !OutOfBounds<Run>;

/// A load past the code's row limit is run at that limit.
template <class Operation, auto Function, Coverage Scope>
struct EachWorkload {
  static constexpr std::size_t count = std::size(loads);

  static constexpr bool suits([[maybe_unused]] Workload load) {
    if constexpr (requires { Operation::suits(Scope, load); })
      return Operation::suits(Scope, load);
    else
      return true;
  }

  template <std::size_t Index>
  static constexpr auto at() {
    constexpr Workload load = loads[Index];
    constexpr std::size_t rows = Scope.at_most(load.rows);
    if constexpr (!has_answer<Operation>(Scope, rows) || !suits(load))
      return Passed{};
    else if constexpr (ReadsUnset<Operation, Function, Scope, load.rows>)
      return std::type_identity<CannotRunOnNumbers<FloatOf<Scope.precision>, shown::rows<rows>>>{};
    else
      return try_numbers<Operation, Function, Scope, Workload{rows, load.size}>();
  }
};

}  // namespace lsqed::user
