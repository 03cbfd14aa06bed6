#pragma once

// First, so that a refusal is not buried under a chain of includes.
#include <lsqed/proof/user/refusal.hpp>

#include <type_traits>
#include <utility>

#include <lsqed/proof/user/fit_on_symbols.hpp>
#include <lsqed/proof/user/fold.hpp>
#include <lsqed/proof/user/on_numbers.hpp>
#include <lsqed/proof/user/on_symbols.hpp>
#include <lsqed/proof/user/stream.hpp>

// Each prover runs a user's generic function on symbols and compares the result, coefficient by
// coefficient, with the library's. It then runs the same function on doubles. It returns true, or
// stops the build with what is wrong.

namespace lsqed {

namespace user {

/// In a function's place, it tells whether that function takes the arguments.
template <class Function>
struct SignatureCheck {
  template <class... Arguments>
  constexpr std::is_invocable<const Function&, Arguments&...> operator()(
      Arguments&... /*arguments*/) const {
    return {};
  }
};

template <class Operation, auto Function, Coverage Scope>
constexpr bool takes_symbols() {
  if constexpr (is_fold<const decltype(Function)>)
    return true;
  else
    return decltype(Operation::call(on_rows(std::declval<SignatureCheck<decltype(Function)>&>(),
                                            std::declval<InputRows<Symbol, Scope, 1>&>()),
                                    std::declval<ModelArguments<Symbol, Scope>&>()))::value;
}

template <class Operation, Coverage Scope>
constexpr auto check_coverage() {
  static_assert(Scope.rows >= 1 && Scope.max_rows >= 1 && Scope.features >= 1,
                "lsqed: a proof needs a row and a feature");
  static_assert(has_answer<Operation>(Scope, Scope.at_most(Scope.rows)),
                "lsqed: no fit is unique on so few rows; raise .rows");
  constexpr bool has_rule = Scope.decay || Scope.has_velocity() || Scope.batch != 0;
  static_assert(std::is_same_v<Operation, Step> || !has_rule,
                "lsqed: decay, momentum and batches belong to a step");
  static_assert(Scope.lambda == 0 || (Scope.lambda > 0 && Fitting<Operation> && !Scope.ridge),
                "lsqed: .lambda is the positive ridge of a fit that does not take one");
}

template <class Operation, auto Function, Coverage Scope>
constexpr auto judge_formula() {
  using RowCounts = EachRowCountOnSymbols<Operation, Function, Scope>;
  constexpr bool folds = is_fold<const decltype(Function)>;
  constexpr Induction found = [] {
    if constexpr (folds)
      return fold_induction<Operation, Function, Scope>();
    else
      return Induction::state;
  }();
  if constexpr (!takes_symbols<Operation, Function, Scope>())
    return std::type_identity<NotGeneric<decltype(Function)>>{};
  else if constexpr (found == Induction::holds)
    return Passed{};
  else if constexpr (const auto some = first_failure<RowCounts>();
                     passed<decltype(some)> && (folds || Scope.every_row_count))
    return std::type_identity<NoInduction<found>>{};
  else
    return some;
}

template <class Operation, auto Function, Coverage Scope>
constexpr auto judge() {
  check_coverage<Operation, Scope>();
  static_assert(Scope.batch == 0 || !(Scope.ridge || is_fold<const decltype(Function)>),
                "lsqed: a step in batches cannot be a Fold, or have a ridge; use decay");
  using Formula = decltype(judge_formula<Operation, Function, Scope>());
  if constexpr (passed<Formula>)
    return first_failure<EachWorkload<Operation, Function, Scope>>();
  else
    return Formula{};
}

template <template <class> class Line, Coverage Scope, auto Invariant>
constexpr auto judge_stream() {
  check_coverage<ClosedForm, Scope>();
  using Formula = decltype(judge_stream_formula<Line, Scope, Invariant>());
  if constexpr (passed<Formula>)
    return first_failure<EachFeed<Line, Scope, Stage::numbers>>();
  else
    return Formula{};
}

}  // namespace user

// A function template cannot be a template argument. The compiler says only that nothing matches,
// but it quotes the line of each prover's name, so the cure is written there.

/// Proves that `f(x, y, w, b)` is the cost, for all real inputs.
template <auto f, Coverage Scope = Coverage{}>
constexpr bool prove_cost() {  // Wrap a template: [](auto... a) { return f(a...); }
  return typename decltype(user::judge<user::Cost, f, Scope>())::type();
}

/// Proves that `f(x, y, w, b)` is {∂J/∂w, ∂J/∂b}.
template <auto f, Coverage Scope = Coverage{}>
constexpr bool prove_gradient() {  // Wrap a template: [](auto... a) { return f(a...); }
  return typename decltype(user::judge<user::Gradient, f, Scope>())::type();
}

/// Proves that `f(x, y, w, b, alpha)` is the next {w, b} of gradient descent.
template <auto f, Coverage Scope = Coverage{}>
constexpr bool prove_step() {  // Wrap a template: [](auto&... a) { return f(a...); }
  return typename decltype(user::judge<user::Step, f, Scope>())::type();
}

/// Proves that `f(x, y)` is the least-squares {w, b}, for all real data that has only one.
template <auto f, Coverage Scope = Coverage{}>
constexpr bool prove_fit() {  // Wrap a template: [](auto... a) { return f(a...); }
  return typename decltype(user::judge<user::ClosedForm, f, Scope>())::type();
}

/// Proves the same of `fit()` on a `Line<T>` that has been given rows by `add(x, y)`, and by any
/// `remove(x, y)` and `merge(other)` that it has. `invariant(totals)` is the line after such rows.
template <template <class> class Line, Coverage Scope = Coverage{}, auto invariant = user::Absent{}>
constexpr bool prove_stream() {
  return typename decltype(user::judge_stream<Line, Scope, invariant>())::type();
}

}  // namespace lsqed
