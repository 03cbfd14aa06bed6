#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/proof/user/on_symbols.hpp>
#include <lsqed/proof/user/refusal.hpp>

// Ties the code that evaluates a calibration to the polynomial that its constants were proved for.
// A rounding bound cannot: it compares the code with itself.

namespace lsqed {

template <std::size_t Degree>
struct NotThePolynomial {};

namespace user {

template <auto Function, std::size_t Degree>
struct PredictionRun {
  static constexpr SymbolicOutcome outcome(SymbolTrace trace = {}) {
    Watched variables{Variables{}, &trace};
    const ModelArguments<Symbol, Coverage{.features = Degree}> at(variables);
    const Symbol x = variables(Role::any);
    Symbol want = at.b;
    for (std::size_t k = 0; k < Degree; ++k) want += feature(at.w, k) * power(x, k + 1);
    const bool equal = identical(Symbol(Function(x, at.w, at.b)), want);
    return SymbolicOutcome::of(equal, trace);
  }
};

template <auto Function, std::size_t Degree>
constexpr auto judge_prediction() {
  using W = Row<Symbol, Degree>;
  if constexpr (!std::is_invocable_v<decltype(Function), const Symbol&, const W&, const Symbol&>) {
    return std::type_identity<NotGeneric<decltype(Function)>>{};
  } else {
    constexpr SymbolicOutcome found = outcome_of<PredictionRun<Function, Degree>>;
    if constexpr (found.obstacle != Obstacle::none)
      return std::type_identity<CannotRunOnSymbols<found.obstacle, shown::rows<1>>>{};
    else
      return std::conditional<found.agrees, std::true_type, NotThePolynomial<Degree>>{};
  }
}

}  // namespace user

/// Proves that `f(x, w, b)` is w[0]·x + w[1]·x² + … + b for all real inputs. For a line, w is a
/// number.
template <auto f, std::size_t Degree = 1>
  requires(Degree >= 1)
constexpr bool prove_prediction() {  // Wrap a template: [](auto... a) { return f(a...); }
  using Result = typename decltype(user::judge_prediction<f, Degree>())::type;
  if constexpr (std::is_same_v<Result, NotThePolynomial<Degree>>) {
    static_assert(user::refused<Result>,
                  "lsqed: your function is not b + w[0]*x + w[1]*x^2 + ... of this degree. Look at "
                  "the order of the coefficients");
    return true;
  } else {
    return Result();
  }
}

}  // namespace lsqed
