#pragma once

#include <array>
#include <cstddef>
#include <optional>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/error.hpp>

namespace lsqed {

/// The parabola that J traces as one parameter t moves and the others stay put.
template <Field T>
struct Slice {
  T curvature;      ///< J″, the same for every t.
  T slope_at_zero;  ///< J′(0).
  T cost_at_zero;   ///< J(0).

  constexpr T cost(const T& t) const {
    return (curvature * t / 2 + slope_at_zero) * t + cost_at_zero;
  }
  constexpr T slope(const T& t) const { return curvature * t + slope_at_zero; }

  /// The t* with J′(t*) = 0. A parameter whose column is all zeros has a level slice, and none.
  constexpr std::optional<T> critical_point() const {
    if (curvature == T{}) return std::nullopt;
    return -slope_at_zero / curvature;
  }
};

enum class Direction { falls, level, rises };

/// A slice at t* − span, t* and t* + span.
template <Field T>
struct VariationTable {
  struct Column {
    T at;
    int slope_sign;  ///< −1, 0 or +1.
    T cost;
  };

  std::array<Column, 3> columns;
  Direction before;  ///< How J moves up to t*.
  Direction after;   ///< How it moves from there.
};

/// Nothing for a level slice, which has no t*.
template <Field T>
constexpr std::optional<VariationTable<T>> variation_table(
    const Slice<T>& slice, const std::type_identity_t<T>& span = 50) {
  if (!(span > T{})) fail("lsqed: the span must be positive");
  const std::optional<T> critical = slice.critical_point();
  if (!critical) return std::nullopt;
  const auto column = [&](const T& t) -> typename VariationTable<T>::Column {
    // Measured from t*, the slope is zero there even in floating point.
    const T slope = slice.curvature * (t - *critical);
    return {t, static_cast<int>(slope > T{}) - static_cast<int>(slope < T{}), slice.cost(t)};
  };
  const auto direction = [](const auto& from, const auto& to) {
    if (from.cost == to.cost) return Direction::level;
    return to.cost < from.cost ? Direction::falls : Direction::rises;
  };
  const std::array columns{column(*critical - span), column(*critical), column(*critical + span)};
  return VariationTable<T>{columns, direction(columns[0], columns[1]),
                           direction(columns[1], columns[2])};
}

}  // namespace lsqed
