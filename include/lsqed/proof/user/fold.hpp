#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <lsqed/proof/user/induction.hpp>
#include <lsqed/proof/user/on_symbols.hpp>
#include <lsqed/symbolic/symbol.hpp>

namespace lsqed {

namespace user {

/// A number or a row in the scalar T.
template <class T, class Value>
constexpr decltype(auto) promoted(const Value& value) {
  if constexpr (std::is_same_v<ValueOf<Value>, T>) {
    return value;  // NOLINT(*-const-ref-from-parameter): used while the caller's argument lives
  } else if constexpr (Sequence<Value>) {
    constexpr std::size_t size = static_width<Value>;
    std::conditional_t<size == dynamic, Vector<T>, std::array<T, size == dynamic ? 0 : size>> row{};
    if constexpr (size == dynamic) row = Vector<T>(width(value));
    for (std::size_t j = 0; j < row.size(); ++j) row[j] = promoted<T>(value[j]);
    return row;
  } else if constexpr (std::is_floating_point_v<T> && std::is_arithmetic_v<Value>) {
    return static_cast<T>(value);
  } else {
    return as<T>(value);
  }
}

}  // namespace user

/// A sum over rows in three parts, which can be proved for every number of rows.
///
///     start(w)                       the sum of no rows: a number, or pairs and arrays of them
///     add(sum, x, y, w, b)           the sum with one more row
///     finish(sum, m)                 the cost or the gradient; m has the type of b
///     finish(sum, m, w, b, ...)      for a function with further arguments, such as alpha
///
/// Calling it runs the loop, so the code that was proved is the code that runs. Every number is
/// first brought to one type, as in lsqed::cost, so `w = 0` never sums in int. Called on
/// `weighted(y, u)`, it passes u after y, and m is Σu.
///
/// A fourth part, `invariant(totals, w, b)`, gives the sum after rows that have these Totals. It
/// is needed only for a sum that the prover cannot work out.
template <class Start, class Add, class Finish, class Invariant = user::Absent>
struct Fold {
  Start start;
  Add add;
  Finish finish;
  Invariant invariant{};

  template <Sequence X, Sequence Y, class W, class B, class... More>
  constexpr auto operator()(const X& x, const Y& y, const W& w, const B& b,
                            const More&... more) const {
    using T = ScalarOf<ElementOf<X>, Y, W, B, More...>;
    return run<T>(x, y, user::promoted<T>(w), user::promoted<T>(b), user::promoted<T>(more)...);
  }

  template <class Y>
  constexpr auto with_row(const auto& sum, const auto& x, const Y& y, const auto& w,
                          const auto& b) const {
    using T = std::remove_cvref_t<decltype(b)>;
    if constexpr (is_weighted<Y>)
      return add(sum, x, user::promoted<T>(y.value), user::promoted<T>(y.weight), w, b);
    else
      return add(sum, x, user::promoted<T>(y), w, b);
  }

  constexpr auto result(const auto& sum, const auto& m, [[maybe_unused]] const auto& w,
                        [[maybe_unused]] const auto& b, const auto&... more) const {
    if constexpr (sizeof...(more) == 0)
      return finish(sum, m);
    else
      return finish(sum, m, w, b, more...);
  }

 private:
  template <class T, Sequence Y>
  constexpr auto run(const auto& x, const Y& y, const auto& w, const T& b,
                     const auto&... more) const {
    const std::size_t m = row_count(x, y);
    auto sum = start(w);
    for (std::size_t i = 0; i < m; ++i) sum = with_row(sum, user::promoted<T>(x[i]), y[i], w, b);
    if constexpr (is_weighted<ElementOf<Y>>) {
      T total{};
      for (std::size_t i = 0; i < m; ++i) total += user::promoted<T>(y[i].weight);
      return result(sum, total, w, b, more...);
    } else {
      return result(sum, static_cast<T>(m), w, b, more...);
    }
  }
};

template <class Start, class Add, class Finish>
Fold(Start, Add, Finish) -> Fold<Start, Add, Finish>;
template <class Start, class Add, class Finish, class Invariant>
Fold(Start, Add, Finish, Invariant) -> Fold<Start, Add, Finish, Invariant>;

namespace user {

template <class T>
inline constexpr bool is_fold = false;
template <class... Parts>
inline constexpr bool is_fold<const Fold<Parts...>> = true;

/// A Fold, as induction.hpp drives it.
template <class Operation, auto Function, Coverage Scope>
struct FoldMachine {
  static constexpr bool is_stream = false;
  static constexpr bool has_invariant =
      !std::is_same_v<std::remove_const_t<decltype(Function.invariant)>, Absent>;

  template <class T>
  static constexpr auto start(const ModelArguments<T, Scope>& at) {
    return Function.start(at.w);
  }

  template <class T>
  static constexpr void add(auto& sum, const InputRows<T, Scope, 1>& row,
                            const ModelArguments<T, Scope>& at) {
    if constexpr (Scope.weights)
      sum = Function.with_row(sum, row.x[0], Weighted<T, T>{row.y[0], row.u[0]}, at.w, at.b);
    else
      sum = Function.with_row(sum, row.x[0], row.y[0], at.w, at.b);
  }

  static constexpr auto invariant(const auto& totals, const ModelArguments<Symbol, Scope>& at) {
    return Function.invariant(totals, at.w, at.b);
  }

  static constexpr Outputs<Symbol, Scope> finished(const auto& sum,
                                                   const ModelArguments<Symbol, Scope>& at) {
    const auto finish = [&](const auto&... point) {
      return Function.result(sum, Symbol(FreshVariables::total_weight, nullptr), point...);
    };
    return Operation::template outputs<Symbol, Scope>(Operation::call(finish, at));
  }

  /// What it must finish with. With weights, the number of rows is a variable that it never sees.
  static constexpr Outputs<Symbol, Scope> want(const SymbolicSums<Scope>& sums,
                                               Variables& variables) {
    const Polynomial total = FreshVariables::total_weight;
    const Polynomial m = Scope.weights ? variables(Role::any) : total;
    Outputs<Symbol, Scope> values;
    for (const Polynomial& value : wanted<Operation>(symbolic_point<Scope>, sums, m, total))
      values.push_back(Symbol(value));
    return values;
  }

  static constexpr bool ends_right(const auto& sum, const SymbolicSums<Scope>& sums,
                                   Premises<Scope>& given) {
    return same_values(finished(sum, given.at), want(sums, given.variables));
  }

  /// A plain sum needs no invariant: the finished value starts at that of no rows, and from any
  /// state at all a row adds its own share, with m a variable.
  static constexpr SymbolicOutcome outcome(Variables variables = {}) {
    const ModelArguments<Symbol, Scope> at(variables);
    const InputRows<Symbol, Scope, 1> row(variables);
    Variables same_count = variables;
    const auto of_none = want(SymbolicSums<Scope>(Scope.features + 2), same_count);
    const auto of_one = want(symbolic_row<Scope, 0>().sums(), variables);
    auto sum = start(at);
    const bool starts_right = same_values(finished(sum, at), of_none);
    for (Symbol* member : members_of<Symbol>(sum)) *member = Symbol(variables(Role::any));
    const auto before = finished(sum, at);
    add(sum, row, at);
    return SymbolicOutcome::of(
        starts_right && same_values(finished(sum, at) - before, of_one - of_none), {});
  }
};

template <class Operation, auto Function, Coverage Scope>
constexpr Induction fold_induction() {
  using Machine = FoldMachine<Operation, Function, Scope>;
  if constexpr (!is_transparent<StateOf<Machine, Scope>>())
    return Induction::state;
  else if constexpr (requires { requires !Machine::has_invariant && outcome_of<Machine>.agrees; })
    return Induction::holds;
  else
    return induction<Machine, Scope>();
}

}  // namespace user
}  // namespace lsqed
