#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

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
template <class Start, class Add, class Finish>
struct Fold {
  Start start;
  Add add;
  Finish finish;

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

namespace user {

template <class T>
inline constexpr bool is_fold = false;
template <class Start, class Add, class Finish>
inline constexpr bool is_fold<const Fold<Start, Add, Finish>> = true;

/// Makes every number in a sum a fresh variable: the state after any rows at all.
template <class Sum>
constexpr void make_arbitrary(Sum& sum, Variables& variables) {
  if constexpr (std::is_same_v<Sum, Symbol>) {
    sum = Symbol(variables(Role::any));
  } else if constexpr (requires { std::tuple_size<Sum>::value; }) {
    using std::get;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (make_arbitrary(get<I>(sum), variables), ...);
    }(std::make_index_sequence<std::tuple_size_v<Sum>>{});
  } else {
    static_assert(std::is_same_v<Sum, Symbol>,
                  "lsqed: a fold's sum must be of b's type, or pairs, tuples and arrays of it");
  }
}

/// The finished value starts at that of no rows, and from any state a row adds its own share,
/// with m a variable. By induction the fold is then right for every m.
template <class Operation, auto Function, Coverage Scope>
constexpr bool holds_by_induction() {
  const Polynomial total = FreshVariables::total_weight;
  Variables variables;
  const Point<Symbol, Scope> at(variables);
  const Rows<Symbol, Scope, 1> row(variables);
  // With weights, the number of rows is another variable, which a fold never sees.
  const Polynomial m = Scope.weights ? variables(Role::any) : total;
  const auto finished = [&](const auto& sum) {
    const auto finish = [&](const auto&... point) {
      return Function.result(sum, Symbol(total), point...);
    };
    Outputs<Polynomial, Scope> values;
    for (const Symbol& value :
         Operation::template outputs<Symbol, Scope>(Operation::call(finish, at)))
      values.push_back(polynomial_of(value));
    return values;
  };
  const auto of_rows = [&](std::size_t count) {
    const auto sums = symbolic_row<Scope, 0>().sums({0, count});
    return wanted<Operation>(symbolic_point<Scope>, sums, m, total);
  };

  auto sum = Function.start(at.w);
  const auto of_none = of_rows(0);
  if (finished(sum) != of_none) return false;
  make_arbitrary(sum, variables);
  const auto before = finished(sum);
  if constexpr (Scope.weights)
    sum =
        Function.with_row(sum, row.x[0], Weighted<Symbol, Symbol>{row.y[0], row.u[0]}, at.w, at.b);
  else
    sum = Function.with_row(sum, row.x[0], row.y[0], at.w, at.b);
  return finished(sum) - before == of_rows(1) - of_none;
}

}  // namespace user
}  // namespace lsqed
