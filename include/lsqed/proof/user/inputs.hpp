#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include <lsqed/model/objective.hpp>
#include <lsqed/proof/user/coverage.hpp>
#include <lsqed/symbolic/constant.hpp>

// The arguments of a user's function, in any scalar: symbols, small numbers or doubles.

namespace lsqed::user {

/// A row of x, or w, as the user's code receives it.
template <class T, std::size_t F>
using Row = std::conditional_t<F == 1, T, std::array<T, F>>;

/// Number j of such a row, to assign to.
template <class Value>
constexpr auto& entry(Value& row, [[maybe_unused]] std::size_t j) {
  if constexpr (Sequence<Value>)
    return row[j];
  else
    return row;
}

/// In place of an argument that the function does not take.
struct Absent {};

template <bool Present, class T>
using Maybe = std::conditional_t<Present, T, Absent>;

/// What a drawn value is for. A symbol stands for any number; a source of numbers must know.
enum class Role {
  any,
  weight,   ///< Not negative.
  setting,  ///< Between 0 and 1.
};

/// Gives each number in a value, a row or an Absent the next one from a source.
template <class T, class Value>
constexpr void draw([[maybe_unused]] Value& value, auto& next, [[maybe_unused]] Role role) {
  if constexpr (std::is_same_v<Value, T>)
    value = T(next(role));
  else if constexpr (!std::is_same_v<Value, Absent>)
    for (T& number : value) number = T(next(role));
}

/// An absent setting is zero.
template <class T, class Value>
constexpr T or_zero([[maybe_unused]] const Value& value) {
  if constexpr (std::is_same_v<Value, Absent>)
    return T{};
  else
    return value;
}

/// Every argument but the data.
template <class T, Coverage Scope>
struct ModelArguments {
  using Theta = lsqed::Theta<T, Scope.features>;

  Row<T, Scope.features> w;
  T b;
  Maybe<Scope.has_velocity(), Row<T, Scope.features>> vw;
  Maybe<Scope.has_velocity(), T> vb;
  T alpha;
  Maybe<Scope.ridge, T> lambda;
  Maybe<Scope.decay, T> decay;
  Maybe<Scope.has_velocity(), T> beta;
  Maybe<Scope.batch != 0, std::size_t> update;

  constexpr explicit ModelArguments(std::invocable<Role> auto&& next,
                                    [[maybe_unused]] std::size_t number = 0)
      : w(), b(), vw(), vb(), alpha(), lambda(), decay(), beta(), update() {
    draw<T>(w, next, Role::any);
    if constexpr (Scope.intercept != Intercept::none) draw<T>(b, next, Role::any);
    draw<T>(vw, next, Role::any);
    if constexpr (Scope.intercept != Intercept::none) draw<T>(vb, next, Role::any);
    draw<T>(alpha, next, Role::setting);
    draw<T>(lambda, next, Role::setting);
    draw<T>(decay, next, Role::setting);
    draw<T>(beta, next, Role::setting);
    if constexpr (Scope.batch != 0) update = number;
  }

  constexpr Theta theta() const { return join<T, Scope.features>(w, b, Scope.intercept); }

  constexpr auto state() const {
    if constexpr (Scope.has_velocity())
      return DescentState(theta(), join<T, Scope.features>(vw, vb, Scope.intercept));
    else
      return DescentState(theta());
  }

  constexpr UpdateRule<T> rule() const {
    return {or_zero<T>(beta), Scope.nesterov, or_zero<T>(decay), Scope.batch};
  }

  /// λ, whether the function takes it or has it written in.
  constexpr T ridge() const {
    if constexpr (Scope.lambda == 0)
      return or_zero<T>(lambda);
    else if constexpr (std::is_constructible_v<T, Fraction<Integer>>)
      return T(intended_value(Scope.lambda));
    else
      return T(Scope.lambda);
  }

  constexpr Symmetric<T, Scope.features + 2> penalised(
      const Symmetric<T, Scope.features + 2>& sums) const {
    return Penalty<T>{ridge(), Scope.has_penalty() ? Scope.penalised() : 0}.added_to(sums);
  }

  /// The objective of some rows with the total weight U, under this point's penalty.
  constexpr auto objective(const Symmetric<T, Scope.features + 2>& sums, const T& total) const {
    constexpr std::size_t n = Scope.features + 1;
    if constexpr (Scope.has_penalty())
      return objective_of_sums<n>(penalised(sums), total, Scope.parameters());
    else
      return objective_of_sums<n>(sums, total, Scope.parameters());
  }
};

/// So many rows of data.
template <class T, Coverage Scope, std::size_t Count>
struct InputRows {
  using Sums = Symmetric<T, Scope.features + 2>;

  Row<T, Scope.features> x[Count];
  T y[Count];
  Maybe<Scope.weights, T> u[Scope.weights ? Count : 1];

  constexpr InputRows() : x(), y(), u() {}

  /// Row by row, which keeps new terms at the end of a polynomial.
  constexpr explicit InputRows(std::invocable<Role> auto&& next) : InputRows() {
    for (std::size_t i = 0; i < Count; ++i) {
      draw<T>(x[i], next, Role::any);
      y[i] = T(next(Role::any));
      if constexpr (Scope.weights) u[i] = T(next(Role::weight));
    }
  }

  /// Row i as (x, 1, y).
  constexpr Vector<T, Scope.features + 2> columns(std::size_t i) const {
    Vector<T, Scope.features + 2> row;
    for (std::size_t j = 0; j < Scope.features; ++j) row.push_back(feature(x[i], j));
    row.push_back(T(1));
    row.push_back(y[i]);
    return row;
  }

  /// The sums of products of those columns over some of the rows.
  constexpr Sums sums(RowRange rows = {0, Count}) const {
    Sums result(Scope.features + 2);
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      if constexpr (Scope.weights)
        result.add_products(columns(i), u[i]);
      else
        result.add_products(columns(i));
    }
    return result;
  }
};

/// f with its next argument filled in, unless that is absent.
template <class Value>
constexpr auto given(const auto& f, [[maybe_unused]] Value& value) {
  if constexpr (std::is_same_v<std::remove_const_t<Value>, Absent>)
    return f;
  else
    return [f, &value](auto&&... rest) { return f(value, rest...); };
}

/// f on the last m rows, so that a read past their end leaves the array.
template <class T, Coverage Scope, std::size_t Count>
constexpr auto on_rows(const auto& f, const InputRows<T, Scope, Count>& rows,
                       std::size_t m = Count) {
  const std::span<const Row<T, Scope.features>> x(rows.x + (Count - m), m);
  const std::span<const T> y(rows.y + (Count - m), m);
  if constexpr (!Scope.weights) {
    return [&f, x, y](auto&&... rest) { return f(x, y, rest...); };
  } else {
    const std::span<const T> u(rows.u + (Count - m), m);
    if constexpr (requires { f.add, f.finish; })  // A Fold takes weights as the library does.
      return [&f, x, y, u](auto&&... rest) { return f(x, weighted(y, u), rest...); };
    else
      return [&f, x, y, u](auto&&... rest) { return f(x, y, u, rest...); };
  }
}

}  // namespace lsqed::user
