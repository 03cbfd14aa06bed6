#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <type_traits>

#include <lsqed/exact/shown.hpp>
#include <lsqed/model/convention.hpp>
#include <lsqed/model/cost.hpp>

// The three functions that a user can have proved: how each is called, and what it must return.

namespace lsqed::user {

/// A row of x, or w, as the user's code receives it.
template <class T, std::size_t F>
using Row = std::conditional_t<F == 1, T, std::array<T, F>>;

template <class T, std::size_t F>
constexpr T& entry(Row<T, F>& row, [[maybe_unused]] std::size_t j) {
  if constexpr (F == 1)
    return row;
  else
    return row[j];
}

template <class T, std::size_t F, std::size_t Rows>
struct Inputs {
  Row<T, F> w{};
  T b{};
  T alpha{};
  Row<T, F> x[Rows];
  T y[Rows];

  /// Parameters first and then row by row, which keeps new terms at the end of a polynomial.
  constexpr explicit Inputs(auto next_value) : x(), y() {
    for (std::size_t j = 0; j < F; ++j) entry<T, F>(w, j) = T(next_value());
    b = T(next_value());
    alpha = T(next_value());
    for (std::size_t i = 0; i < Rows; ++i) {
      for (std::size_t j = 0; j < F; ++j) entry<T, F>(x[i], j) = T(next_value());
      y[i] = T(next_value());
    }
  }

  constexpr std::span<const Row<T, F>> x_span() const { return {x, Rows}; }
  constexpr std::span<const T> y_span() const { return {y, Rows}; }
};

/// A pair, tuple, array or struct of {w, b}, as one vector.
template <class T, std::size_t F>
constexpr Theta<T, F> flatten(const auto& result) {
  const auto& [w, b] = result;
  if (width(w) != F) fail("lsqed: the result needs one weight for each feature");
  Theta<T, F> values(F + 1);
  for (std::size_t j = 0; j < F; ++j) values[j] = feature(w, j);
  values[F] = b;
  return values;
}

struct Cost {
  template <std::size_t F, std::size_t K>
  using Output = shown::cost;

  static constexpr auto call(const auto& f, const auto& in, const auto&... data) {
    return f(data..., in.w, in.b);
  }

  template <class T, std::size_t F>
  static constexpr Theta<T, F> outputs(const auto& result) {
    return {result};
  }

  /// `scale` is that of the convention.
  template <class T, std::size_t F, std::size_t Rows>
  static constexpr Theta<T, F> want(const Inputs<T, F, Rows>& in, const T& scale) {
    return {scale * cost(in.x, in.y, in.w, in.b)};
  }
};

struct Gradient : Cost {
  template <std::size_t F, std::size_t K>
  using Output = std::conditional_t<K == F, shown::bias, shown::weight<static_cast<int>(K)>>;

  template <class T, std::size_t F>
  static constexpr Theta<T, F> outputs(const auto& result) {
    return flatten<T, F>(result);
  }

  template <class T, std::size_t F, std::size_t Rows>
  static constexpr Theta<T, F> want(const Inputs<T, F, Rows>& in, const T& scale) {
    return scale * flatten<T, F>(gradient(in.x, in.y, in.w, in.b));
  }
};

struct Step : Gradient {
  static constexpr auto call(const auto& f, const auto& in, const auto&... data) {
    return f(data..., in.w, in.b, in.alpha);
  }

  template <class T, std::size_t F, std::size_t Rows>
  static constexpr Theta<T, F> want(const Inputs<T, F, Rows>& in, const T& scale) {
    return flatten<T, F>(step(in.x, in.y, in.w, in.b, scale * in.alpha));
  }
};

/// What the result would be if no row counted: zero, or (w, b) for a step.
template <class Operation, class T, std::size_t F>
constexpr Theta<T, F> base_of(const Inputs<T, F, 1>& row) {
  return Operation::want(row, T{});
}

/// What one row adds to that, before the division by m.
template <class Operation, class T, std::size_t F>
constexpr Theta<T, F> share_of(const Inputs<T, F, 1>& row, const Theta<T, F>& base) {
  return Operation::want(row, T(1)) - base;
}

}  // namespace lsqed::user
