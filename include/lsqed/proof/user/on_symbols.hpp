#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/proof/user/counter_example.hpp>
#include <lsqed/proof/user/operations.hpp>
#include <lsqed/proof/user/refusal.hpp>
#include <lsqed/symbolic/symbol.hpp>

// Proves a user's formula for one number of rows at a time.
//
// A polynomial can be divided by one term only. So that code may divide by Σu, the last weight is
// written as U less the others, which loses nothing: every list of weights has that form.

namespace lsqed::user {

/// A fresh variable for every value, whatever its role.
struct Variables {
  FreshVariables fresh;

  constexpr Polynomial operator()(Role /*role*/) { return fresh(); }
};

template <Coverage Scope>
inline constexpr std::size_t values_in_row = Scope.features + (Scope.weights ? 2 : 1);

/// The variables that come after the point and so many rows.
template <Coverage Scope, std::size_t Count>
inline constexpr Variables variables_after = [] {
  if constexpr (Count == 0) {
    Variables variables;
    const ModelArguments<Polynomial, Scope> point(variables);
    return variables;
  } else {
    Variables variables = variables_after<Scope, Count - 1>;
    for (std::size_t j = 0; j < values_in_row<Scope>; ++j) variables.fresh();
    return variables;
  }
}();

template <Coverage Scope>
inline constexpr ModelArguments<Polynomial, Scope> symbolic_point{Variables{}};

template <Coverage Scope, std::size_t Index>
constexpr InputRows<Polynomial, Scope, 1> symbolic_row() {
  return InputRows<Polynomial, Scope, 1>(Variables(variables_after<Scope, Index>));
}

/// The sums over the rows from First up to Last. A new row count costs one more row, not all again.
template <Coverage Scope, std::size_t First, std::size_t Last>
inline constexpr Symmetric<Polynomial, Scope.features + 2> symbolic_sums = [] {
  if constexpr (Last == First + 1)
    return symbolic_row<Scope, First>().sums();
  else
    return symbolic_sums<Scope, First, Last - 1> + symbolic_row<Scope, Last - 1>().sums();
}();

template <class Operation, Coverage Scope, RowRange Used>
inline constexpr Outputs<Polynomial, Scope> symbolic_want = [] {
  const Polynomial m = Used.size();
  if constexpr (Scope.weights) {
    const Polynomial total = FreshVariables::total_weight;
    auto sums = symbolic_sums<Scope, Used.first, Used.last>;
    sums.add_products(symbolic_row<Scope, Used.last - 1>().columns(0),
                      total - sums(Scope.features, Scope.features));
    return wanted<Operation>(symbolic_point<Scope>, sums, m, total);
  } else {
    return wanted<Operation>(symbolic_point<Scope>, symbolic_sums<Scope, Used.first, Used.last>, m,
                             m);
  }
}();

/// What came of a run on symbols.
struct SymbolicOutcome {
  bool agrees = false;
  Obstacle obstacle = Obstacle::not_constant;
  bool calls_cmath = false;

  static constexpr SymbolicOutcome of(bool equal, const SymbolTrace& trace) {
    return {equal && trace.obstacle == Obstacle::none, trace.obstacle, trace.calls_cmath};
  }
};

template <class Run, SymbolicOutcome Found = Run::outcome()>
constexpr SymbolicOutcome try_outcome(int /*preferred*/) {
  return Found;
}
template <class Run>
constexpr SymbolicOutcome try_outcome(long /*where the run is not a constant expression*/) {
  return {};
}

template <class Run>
inline constexpr SymbolicOutcome outcome_of = try_outcome<Run>(0);

/// One run of the user's function on symbols.
template <class Operation, auto Function, Coverage Scope, std::size_t Count, std::size_t Update>
struct SymbolicRun {
  static constexpr RowRange used = Scope.rows_of(Update, Count);
  // Its own constant, with its own step budget, before the user's function is timed.
  static_assert(!symbolic_want<Operation, Scope, used>.empty());

  /// The trace is a parameter, or clang would run the function again for each of its warnings.
  static constexpr SymbolicOutcome outcome(SymbolTrace trace = {}) {
    Watched variables{Variables{}, &trace};
    const ModelArguments<Symbol, Scope> at(variables, Update);
    InputRows<Symbol, Scope, Count> rows(variables);
    if constexpr (Scope.weights) {
      Symbol last(FreshVariables::total_weight, &trace);
      for (std::size_t i = used.first; i + 1 < used.last; ++i) last -= rows.u[i];
      rows.u[used.last - 1] = last;
    }
    const auto got = run<Operation>(Function, at, rows);
    bool equal = trace.obstacle == Obstacle::none;
    for (std::size_t k = 0; k < got.size(); ++k)
      equal = equal && polynomial_of(got[k]) == symbolic_want<Operation, Scope, used>[k];
    return SymbolicOutcome::of(equal, trace);
  }
};

/// Enough rows to tell the conventions apart.
template <class Operation, auto Function, Coverage Scope>
using RunOnAFewRows = SymbolicRun<Operation, Function, Scope,
                                  Scope.at_most(Fitting<Operation> ? Scope.features + 3 : 3), 0>;

/// `Scope` with the first convention that the function follows, or unchanged if it follows none.
template <class Operation, auto Function, Coverage Scope, std::size_t Index = 0>
constexpr Coverage with_own_convention() {
  if constexpr (Fitting<Operation> || Index == std::size(conventions)) {
    return Scope;
  } else {
    constexpr Coverage tried = [](Coverage scope) {
      scope.convention = conventions[Index];
      return scope;
    }(Scope);
    if constexpr (outcome_of<RunOnAFewRows<Operation, Function, tried>>.agrees)
      return tried;
    else
      return with_own_convention<Operation, Function, Scope, Index + 1>();
  }
}

/// A counter-example, with the convention that explains it if one does.
template <class Operation, auto Function, Coverage Scope, std::size_t Count, std::size_t Update>
constexpr auto refutation() {
  using Witness = decltype(counter_example<Operation, Function, Scope, Count, Update>());
  constexpr Coverage own = with_own_convention<Operation, Function, Scope>();
  if constexpr (outcome_of<SymbolicRun<Operation, Function, own, Count, Update>>.agrees)
    return std::type_identity<FollowsConvention<own.convention, typename Witness::type>>{};
  else
    return Witness{};
}

template <class Operation, auto Function, Coverage Scope, std::size_t Count>
struct EachUpdateOnSymbols {
  static constexpr std::size_t count =
      has_answer<Operation>(Scope, Count) ? Scope.updates(Count) : 0;

  template <std::size_t Update>
  static constexpr auto at() {
    constexpr SymbolicOutcome found =
        outcome_of<SymbolicRun<Operation, Function, Scope, Count, Update>>;
    if constexpr (found.agrees)
      return Passed{};
    else if constexpr (Refutable<Operation, Function, Scope, Count, Update>)
      return refutation<Operation, Function, Scope, Count, Update>();
    else
      return std::type_identity<CannotRunOnSymbols<found.obstacle, shown::rows<Count>>>{};
  }
};

/// From two rows up. One row comes last: dividing by m − 1 is better shown by a wrong value than
/// by a division by zero.
template <class Operation, auto Function, Coverage Scope, std::size_t Most = Scope.rows>
struct EachRowCountOnSymbols {
  static constexpr std::size_t count = Scope.at_most(Most);

  template <std::size_t Index>
  static constexpr auto at() {
    return first_failure<
        EachUpdateOnSymbols<Operation, Function, Scope, (Index + 1) % count + 1>>();
  }
};

}  // namespace lsqed::user
