#pragma once

#include <type_traits>

#include <lsqed/proof/user/fold.hpp>
#include <lsqed/proof/user/on_numbers.hpp>
#include <lsqed/proof/user/on_symbols.hpp>

// Each prover runs a user's generic function on symbols and compares the result, coefficient by
// coefficient, with the library's. It then runs the same function on doubles. It returns true, or
// stops the build with what is wrong.

namespace lsqed {

namespace user {

template <class Operation, auto Function, Coverage Scope>
constexpr auto judge_formula() {
  using RowCounts = EachRowCountOnSymbols<Operation, Function, Scope>;
  if constexpr (!is_fold<const decltype(Function)>)
    return first_failure<RowCounts>();
  else if constexpr (holds_by_induction<Operation, Function, Scope>())
    return Passed{};
  else if constexpr (passed<decltype(first_failure<RowCounts>())>)
    return std::type_identity<NoInduction<Operation>>{};
  else
    return first_failure<RowCounts>();
}

template <class Operation, auto Function, Coverage Scope>
constexpr auto judge() {
  static_assert(Scope.rows >= 1 && Scope.max_rows >= 1 && Scope.features >= 1,
                "lsqed: a proof needs a row and a feature");
  static_assert(
      std::is_same_v<Operation, Step> || !(Scope.decay || Scope.has_velocity() || Scope.batch != 0),
      "lsqed: decay, momentum and batches belong to a step");
  static_assert(Scope.batch == 0 || !(Scope.ridge || is_fold<const decltype(Function)>),
                "lsqed: a step in batches cannot be a Fold, or have a ridge; use decay");
  using Formula = decltype(judge_formula<Operation, Function, Scope>());
  if constexpr (passed<Formula>)
    return first_failure<EachLoad<Operation, Function, Scope>>();
  else
    return Formula{};
}

}  // namespace user

/// Proves that `f(x, y, w, b)` is the cost, for all real inputs.
template <auto f, Coverage Scope = Coverage{}>
constexpr bool prove_cost() {
  return typename decltype(user::judge<user::Cost, f, Scope>())::type();
}

/// Proves that `f(x, y, w, b)` is {∂J/∂w, ∂J/∂b}.
template <auto f, Coverage Scope = Coverage{}>
constexpr bool prove_gradient() {
  return typename decltype(user::judge<user::Gradient, f, Scope>())::type();
}

/// Proves that `f(x, y, w, b, alpha)` is the next {w, b} of gradient descent.
template <auto f, Coverage Scope = Coverage{}>
constexpr bool prove_step() {
  return typename decltype(user::judge<user::Step, f, Scope>())::type();
}

}  // namespace lsqed
