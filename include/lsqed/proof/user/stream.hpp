#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/proof/user/fit_on_symbols.hpp>
#include <lsqed/proof/user/induction.hpp>
#include <lsqed/proof/user/on_numbers.hpp>

// A running fit is proved by induction where that can be done. Fed its rows one by one it is also
// a closed form, which is how it is run on numbers, refuted, and proved for some row counts.

namespace lsqed::user {

/// A running fit, as induction.hpp drives it.
template <template <class> class Line, Coverage Scope, auto Invariant = Absent{}>
struct StreamMachine {
  using State = Line<Symbol>;

  static constexpr bool is_stream = true;
  static constexpr bool has_invariant =
      !std::is_same_v<std::remove_const_t<decltype(Invariant)>, Absent>;

  // A member of that name with other parameters is an error, and is not passed over in silence.
  static constexpr bool removes =
      requires { &State::remove; } ||
      requires(State line, Row<Symbol, Scope.features> x, Symbol y) { line.remove(x, y); } ||
      requires(State line, Row<Symbol, Scope.features> x, Symbol y) { line.remove(x, y, y); };
  static constexpr bool merges =
      requires { &State::merge; } || requires(State line) { line.merge(line); };

  template <class T>
  static constexpr Line<T> start([[maybe_unused]] const ModelArguments<T, Scope>& at) {
    // Named, so that it is copied out: only a copy remembers what its constructor left unset.
    if constexpr (Scope.ridge) {
      Line<T> line{at.lambda};
      return line;
    } else {
      Line<T> line{};
      return line;
    }
  }

  template <class T>
  static constexpr void add(Line<T>& line, const InputRows<T, Scope, 1>& row,
                            const ModelArguments<T, Scope>& /*at*/) {
    if constexpr (Scope.weights)
      line.add(row.x[0], row.y[0], row.u[0]);
    else
      line.add(row.x[0], row.y[0]);
  }

  template <class T>
  static constexpr void remove(Line<T>& line, const InputRows<T, Scope, 1>& row) {
    if constexpr (Scope.weights)
      line.remove(row.x[0], row.y[0], row.u[0]);
    else
      line.remove(row.x[0], row.y[0]);
  }

  /// In place, or by returning the merged line.
  template <class Own>
  static constexpr void merge(Own& line, const Own& other) {
    if constexpr (std::is_same_v<decltype(line.merge(other)), Own>)
      line = line.merge(other);
    else
      line.merge(other);
  }

  static constexpr auto invariant(const auto& totals, const ModelArguments<Symbol, Scope>& at) {
    return given(given(Invariant, totals), at.lambda)();
  }

  /// Asking for the fit must also leave the state as it was.
  static constexpr bool ends_right(const State& before, const SymbolicSums<Scope>& sums,
                                   Premises<Scope>& premises) {
    assume_unique<Scope>(premises.hypotheses, sums);
    if (!Scope.weights) premises.hypotheses.assume_rows(Scope.fewest_rows());
    State line = before;
    const auto theta = ClosedForm::outputs<Symbol, Scope>(line.fit());
    return solves<Scope>(theta, sums, premises.hypotheses) && same_state(line, before);
  }
};

/// A way to feed rows to a running fit.
enum class Feed {
  add,
  remove,          ///< The first row is removed again.
  remove_only,     ///< It is removed while it is the only one.
  remove_to_one,   ///< It is removed from two.
  merge_into_one,  ///< The rest are merged into the first.
  merge,           ///< Two halves are merged.
  merge_empty,     ///< Lines with no rows are merged, with each other and with one that has some.
};

constexpr bool is_merge(Feed how) { return how >= Feed::merge_into_one; }

/// The operation of a running fit that is fed so.
template <Feed How>
struct Streamed : ClosedForm {
  static constexpr bool removes = How != Feed::add && !is_merge(How);
  static constexpr std::size_t removed_rows = removes ? 1 : 0;

  template <std::size_t F, std::size_t K>
  using Output = std::conditional_t<
      How == Feed::add, Coefficient<F, K>,
      std::conditional_t<removes, shown::after_removing_first_row<Coefficient<F, K>>,
                         shown::after_merging<Coefficient<F, K>>>>;

  static constexpr auto call(const auto& f, const auto& at) { return f(at); }

  /// Recursive least squares starts from I/λ, so its first update cancels by a factor ‖z‖²/λ.
  template <Coverage Scope>
  static constexpr Outputs<Wide, Scope> allowed(const ObjectiveOf<Wide, Scope>& j,
                                                const BoundsOf<Scope>& bounds,
                                                const ModelArguments<Wide, Scope>& at, Wide scale) {
    const Wide cancelled = Scope.always_unique() ? j.hessian.trace() / at.ridge() : 0;
    return ClosedForm::allowed(j, bounds, at, scale, cancelled);
  }

  /// On large values that would leave no digit. Removing and merging get a few middling tables.
  static constexpr bool suits(Coverage scope, Workload load) {
    constexpr std::size_t fewest = 8, most = 35;
    if (How == Feed::remove_to_one || How == Feed::merge_into_one) return load.rows == fewest;
    if (How != Feed::add) return fewest <= load.rows && load.rows <= most;
    // It cannot see its row count coming, so of the two longest tables one will do.
    if (load.rows > longest_load / 2) return load.rows == longest_load;
    return load.size == 1 || !scope.always_unique();
  }
};

/// The running fit as a function of all its rows. With `AsksEarly` it is also asked for its fit on
/// the way, which shows a stale cache, or a `fit` that changes the sums.
template <template <class> class Line, Coverage Scope, Feed How, bool AsksEarly>
struct Replay {
  using Machine = StreamMachine<Line, Scope>;

  constexpr auto operator()(auto x, auto y, const auto& at) const {
    return fed(
        x.size(), at,
        [&](auto& line, std::size_t first, std::size_t last) {
          for (std::size_t i = first; i < last; ++i) line.add(x[i], y[i]);
        },
        [&](auto& line) { line.remove(x[0], y[0]); });
  }

  constexpr auto operator()(auto x, auto y, auto u, const auto& at) const {
    return fed(
        x.size(), at,
        [&](auto& line, std::size_t first, std::size_t last) {
          for (std::size_t i = first; i < last; ++i) line.add(x[i], y[i], u[i]);
        },
        [&](auto& line) { line.remove(x[0], y[0], u[0]); });
  }

 private:
  /// With an even count the last row comes after the removal or merge, to show any harm they hid.
  static constexpr std::size_t rows_before(std::size_t m) {
    if (How == Feed::remove_only) return 1;
    if (How == Feed::remove_to_one) return m < 2 ? m : 2;
    return m % 2 == 0 ? m - 1 : m;
  }

  static constexpr std::size_t rows_merged_into(std::size_t before) {
    if (How == Feed::merge_empty) return 0;
    return How == Feed::merge_into_one ? 1 : (before + 1) / 2;
  }

  /// With fewer rows the fit may not be unique, since one may have no weight.
  static constexpr void ask([[maybe_unused]] auto& line, [[maybe_unused]] std::size_t rows) {
    if constexpr (AsksEarly)
      if (rows > Scope.parameters() + 1) static_cast<void>(line.fit());
  }

  static constexpr auto fed(std::size_t m, const auto& at, auto add,
                            [[maybe_unused]] auto remove_first) {
    const std::size_t before = rows_before(m);
    auto line = Machine::start(at);
    if constexpr (is_merge(How)) {
      const std::size_t split = rows_merged_into(before);
      const auto none = line;
      auto other = line;
      add(line, 0, split);
      add(other, split, before);
      ask(line, split);
      ask(other, before - split);
      if (How == Feed::merge_empty) Machine::merge(line, none);
      Machine::merge(line, other);
      if (How == Feed::merge_empty) Machine::merge(line, none);
    } else {
      add(line, 0, before);
      ask(line, before);
      if constexpr (How != Feed::add) remove_first(line);
    }
    add(line, before, m);
    return line.fit();
  }
};

enum class Stage { refute, symbols, numbers };

/// One stage of the checks, for each way to feed rows that the running fit has.
template <template <class> class Line, Coverage Scope, Stage Checked>
struct EachFeed {
  static constexpr std::size_t count = static_cast<std::size_t>(Feed::merge_empty) + 1;

  template <std::size_t Index>
  static constexpr auto at() {
    constexpr Feed how{Index};
    using Operation = Streamed<how>;
    using Machine = StreamMachine<Line, Scope>;
    constexpr Replay<Line, Scope, how, Checked == Stage::numbers> replay;
    constexpr std::size_t few = Scope.parameters() + 3;
    constexpr std::size_t most = how == Feed::add || Scope.rows < few ? Scope.rows : few;
    constexpr std::size_t sample = Scope.at_most(few);
    if constexpr (how != Feed::add && !(Operation::removes ? Machine::removes : Machine::merges))
      return Passed{};  // NOLINT(bugprone-branch-clone): it has no such member
    else if constexpr (Checked == Stage::symbols)
      return first_failure<EachRowCountOnSymbols<Operation, replay, Scope, most>>();
    else if constexpr (Checked == Stage::numbers)
      return first_failure<EachWorkload<Operation, replay, Scope>>();
    else if constexpr (Refutable<Operation, replay, Scope, sample, 0>)
      return counter_example<Operation, replay, Scope, sample, 0>();
    else
      return Passed{};
  }
};

template <class Refusal>
concept StoppedAtDivisor = requires { requires Refusal::cause == Obstacle::divisor; };

/// Where induction fails, a counter-example says more than the part that failed.
template <template <class> class Line, Coverage Scope, auto Invariant>
constexpr auto judge_stream_formula() {
  using Machine = StreamMachine<Line, Scope, Invariant>;
  constexpr Induction found = induction<Machine, Scope>();
  using Unproved = std::type_identity<NoInduction<found>>;
  if constexpr (found == Induction::holds) {
    return Passed{};
  } else if constexpr (const auto some = first_failure<EachFeed<Line, Scope, Stage::symbols>>();
                       passed<decltype(some)>) {
    return std::conditional_t<Scope.every_row_count || Machine::has_invariant, Unproved, Passed>{};
  } else if constexpr (const auto wrong = first_failure<EachFeed<Line, Scope, Stage::refute>>();
                       !passed<decltype(wrong)>) {
    return wrong;
  } else if constexpr (Scope.always_unique() && StoppedAtDivisor<typename decltype(some)::type>) {
    return Unproved{};  // Only induction knows the divisors of recursive least squares.
  } else {
    return some;
  }
}

}  // namespace lsqed::user
