#pragma once

#include <type_traits>

#include <lsqed/proof/user/fold.hpp>
#include <lsqed/proof/user/operations.hpp>
#include <lsqed/proof/user/refusal.hpp>
#include <lsqed/proof/user/row_counts.hpp>

// Each prover runs a user's generic function on symbols and compares the result, coefficient by
// coefficient, with the library's. It returns true, or stops the build with a counter-example.

namespace lsqed {

template <class Operation>
struct NoInduction {
  constexpr operator bool() const {
    static_assert(
        user::refused<Operation>,
        "lsqed: this fold is right for the row counts tried, but finish(add(sum, row)) is not "
        "finish(sum) plus the row's share for every sum, so it is not proved for all of them");
    return true;
  }
};

namespace user {

template <class Operation, auto Function, Coverage Scope>
constexpr auto judge() {
  static_assert(Scope.rows >= 1 && Scope.features >= 1, "lsqed: a proof needs a row and a feature");
  if constexpr (!is_fold<const decltype(Function)>) {
    return try_row_counts<Operation, Function, Scope>();
  } else if constexpr (holds_by_induction<Operation, Function, Scope>()) {
    return std::type_identity<std::true_type>{};
  } else {
    using Tried = typename decltype(try_row_counts<Operation, Function, Scope>())::type;
    return std::conditional<std::is_same_v<Tried, std::true_type>, NoInduction<Operation>, Tried>{};
  }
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
