#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <lsqed/proof/user/operations.hpp>
#include <lsqed/proof/user/row_counts.hpp>
#include <lsqed/symbolic/symbol.hpp>

namespace lsqed {

/// A sum over rows in three parts, which can be proved for every number of rows.
///
///     start(w)                       the sum of no rows: a number, or pairs and arrays of them
///     add(sum, x, y, w, b)           the sum with one more row
///     finish(sum, m)                 the cost or the gradient; m has the type of b
///     finish(sum, m, w, b, alpha)    or the next {w, b}
///
/// Calling it runs the loop, so the code that was proved is the code that runs.
template <class Start, class Add, class Finish>
struct Fold {
  Start start;
  Add add;
  Finish finish;

  template <Sequence X, Sequence Y, class W, Field T, class... Alpha>
  constexpr auto operator()(const X& x, const Y& y, const W& w, const T& b,
                            const Alpha&... alpha) const {
    const std::size_t m = row_count(x, y);
    auto sum = start(w);
    for (std::size_t i = 0; i < m; ++i) sum = add(sum, x[i], y[i], w, b);
    return result(sum, T(m), w, b, alpha...);
  }

  constexpr auto result(const auto& sum, const auto& m, [[maybe_unused]] const auto& w,
                        [[maybe_unused]] const auto& b, const auto&... alpha) const {
    if constexpr (sizeof...(alpha) == 0)
      return finish(sum, m);
    else
      return finish(sum, m, w, b, alpha...);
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
constexpr void make_arbitrary(Sum& sum, FreshVariables& fresh) {
  if constexpr (std::is_same_v<Sum, Symbol>) {
    sum = Symbol(fresh());
  } else if constexpr (requires { std::tuple_size<Sum>::value; }) {
    using std::get;
    [&]<std::size_t... I>(std::index_sequence<I...>) {
      (make_arbitrary(get<I>(sum), fresh), ...);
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
  constexpr std::size_t f = Scope.features;
  const Polynomial m = FreshVariables::row_count;
  FreshVariables fresh;
  const Inputs<Polynomial, f, 1> row(fresh);
  const Inputs<Symbol, f, 1> in([&] { return Polynomial(fresh()); });
  const auto finished = [&](const auto& sum) {
    const auto finish = [&](const auto&... parameters) {
      return Function.result(sum, Symbol(m), parameters...);
    };
    return polynomials_of<Operation, f>(Operation::call(finish, in));
  };

  auto sum = Function.start(in.w);
  const auto base = base_of<Operation>(row);
  if (finished(sum) != base) return false;
  make_arbitrary(sum, fresh);
  const auto before = finished(sum);
  sum = Function.add(sum, in.x[0], in.y[0], in.w, in.b);
  return finished(sum) - before ==
         scale_of(Scope.convention, m) / m * share_of<Operation>(row, base);
}

}  // namespace user
}  // namespace lsqed
