#pragma once

#include <cstddef>
#include <utility>

#include <lsqed/proof/user/closed_form.hpp>
#include <lsqed/proof/user/on_symbols.hpp>

// Proves a fit for one number of rows at a time. Written out in the rows, a product of sums would
// have thousands of terms, so each sum gets a variable of its own as soon as the code has formed
// it.

namespace lsqed::user {

/// What the variables stand for. Either way, every table is covered.
enum class Unknowns {
  rows,
  running_sums,  ///< A row is the sum up to it less the sum before. A running mean is one term.
};

/// The variables of a fit's rows come after those that name its sums, and a row to remove.
template <Coverage Scope>
inline constexpr std::size_t first_fitted_row =
    (Scope.features + 2) * (Scope.features + 3) / 2 / values_in_row<Scope> + 2;

template <Coverage Scope, Unknowns In, std::size_t Index>
inline constexpr InputRows<Polynomial, Scope, 1> fitted_row = [] {
  auto row = symbolic_row<Scope, first_fitted_row<Scope> + Index>();
  if constexpr (In == Unknowns::running_sums && Index != 0) {
    const auto before = symbolic_row<Scope, first_fitted_row<Scope> + Index - 1>();
    for (std::size_t j = 0; j < Scope.features; ++j) entry(row.x[0], j) -= feature(before.x[0], j);
    row.y[0] -= before.y[0];
  }
  return row;
}();

template <Coverage Scope, Unknowns In, std::size_t Count>
inline constexpr SymbolicSums<Scope> fitted_sums = [] {
  if constexpr (Count == 1)
    return fitted_row<Scope, In, 0>.sums();
  else
    return fitted_sums<Scope, In, Count - 1> + fitted_row<Scope, In, Count - 1>.sums();
}();

/// For each sum, a term of it that no other has. It comes from the second row, as code may shift
/// its data by the first or the last.
template <Coverage Scope, Unknowns In>
inline constexpr SymbolicSums<Scope> marks_of_sums = [] {
  auto marks = fitted_row<Scope, Unknowns::rows, 1>.sums();
  if constexpr (In == Unknowns::running_sums) {
    const auto first = fitted_row<Scope, Unknowns::rows, 0>.columns(0);
    const auto second = fitted_row<Scope, Unknowns::rows, 1>.columns(0);
    for (std::size_t i = 0; i < marks.size(); ++i)
      for (std::size_t j = 0; j <= i; ++j) marks(i, j) = first[i] * second[j];
  }
  return marks;
}();

/// What is known of so many rows whose fit is unique.
template <Coverage Scope, Unknowns In, std::size_t Count>
struct UniqueFit {
  Hypotheses hypotheses;
  SymbolicSums<Scope> sums = fitted_sums<Scope, In, Count>;

  constexpr UniqueFit() {
    if (Count > 2) name_sums();
    hypotheses.assume_positive(sums(ones, ones));
    assume_unique<Scope>(hypotheses, sums);
  }

 private:
  static constexpr std::size_t ones = Scope.features;

  constexpr void name_sums() {
    Variables variables = variables_after<Scope, 0>;
    const auto name = [&](std::size_t i, std::size_t j, const Polynomial& variable) {
      if (sums(i, j).terms() == 1) return;
      hypotheses.name(variable, sums(i, j), marks_of_sums<Scope, In>(i, j));
      sums(i, j) = variable;
    };
    for (std::size_t i = 0; i < sums.size(); ++i)
      for (std::size_t j = 0; j <= i; ++j)
        if (i != ones && j != ones) name(i, j, variables(Role::any));
    for (std::size_t i = 0; i < sums.size(); ++i)
      if (i != ones) name(i, ones, variables(Role::any));
    name(ones, ones, FreshVariables::total_weight);
  }
};

template <Coverage Scope, Unknowns In, std::size_t Count>
inline constexpr UniqueFit<Scope, In, Count> unique_fit{};

template <class Operation, auto Function, Coverage Scope, Unknowns In, std::size_t Count>
struct FitRun {
  static constexpr std::size_t removed = Operation::removed_rows;
  // Its own constant, with its own step budget, before the user's function is timed.
  static_assert(unique_fit<Scope, In, Count - removed>.sums.size() != 0);

  static constexpr SymbolicOutcome outcome(SymbolTrace trace = {}) {
    // Not a static member, for which g++ would put these gigabytes in the object file.
    const auto& known = unique_fit<Scope, In, Count - removed>;
    trace.hypotheses = &known.hypotheses;
    const ModelArguments<Symbol, Scope> at(Watched{Variables{}, &trace});
    InputRows<Symbol, Scope, Count> rows;
    if constexpr (removed != 0)
      set_row(rows, 0, symbolic_row<Scope, first_fitted_row<Scope> - 1>(), &trace);
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (set_row(rows, removed + I, fitted_row<Scope, In, I>, &trace), ...);
    }(std::make_index_sequence<Count - removed>{});
    const auto got = run<Operation>(Function, at, rows);
    const bool ran = trace.obstacle == Obstacle::none;
    return SymbolicOutcome::of(ran && solves<Scope>(got, known.sums, known.hypotheses), trace);
  }
};

template <class Operation, auto Function, Coverage Scope, std::size_t Count>
concept ProvedInRows = outcome_of<FitRun<Operation, Function, Scope, Unknowns::rows, Count>>.agrees;

/// Rows are the cheaper basis for code that they suit, which a few of them show. Weighted rows have
/// no other.
template <Fitting Operation, auto Function, Coverage Scope, std::size_t Count, std::size_t Update>
struct SymbolicRun<Operation, Function, Scope, Count, Update> {
  static constexpr std::size_t few = Scope.features + 3;

  static constexpr SymbolicOutcome outcome() {
    constexpr bool in_rows = requires {
      requires Scope.weights ||
                   (ProvedInRows<Operation, Function, Scope, (Count < few ? Count : few)>&&
                        ProvedInRows<Operation, Function, Scope, Count>);
    };
    constexpr Unknowns basis = in_rows ? Unknowns::rows : Unknowns::running_sums;
    return outcome_of<FitRun<Operation, Function, Scope, basis, Count>>;
  }
};

}  // namespace lsqed::user
