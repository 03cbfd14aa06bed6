#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/data/lines.hpp>
#include <lsqed/exact/kept.hpp>
#include <lsqed/exact/shown.hpp>
#include <lsqed/exact/univariate.hpp>
#include <lsqed/model/slice.hpp>
#include <lsqed/proof/constants.hpp>

// A polynomial is strictly monotonic exactly when its slope is not zero throughout and never
// changes sign. The slope may touch zero, as that of x³ does.

namespace lsqed {

template <class Place>
struct TurnsAt;
template <Direction Actual>
struct GoesTheOtherWay;
struct IsConstant;
struct RangeIsEmpty;

namespace detail {

/// Of w[0]·x + w[1]·x² + …
template <Constant W>
constexpr const auto& slope_of() {
  return kept([] {
    Vector<Rational, static_width<decltype(W.value)>> coefficients;
    for (std::size_t k = 0; k < width(W.value); ++k)
      coefficients.push_back(Rational(feature(W.value, k)) * (k + 1));
    return Univariate(coefficients);
  });
}

template <Constant W>
constexpr const auto& turns_of() {
  return kept([] { return SignChanges(slope_of<W>()); });
}

template <Constant W, Constant Low, Constant High, Direction... Wanted>
constexpr auto monotonic_result() {
  constexpr Rational low(Low.value);
  constexpr Rational high(High.value);
  if constexpr (high <= low) {
    return std::type_identity<RangeIsEmpty>{};
  } else if constexpr (IsStandIn<decltype(W.value)>) {
    return std::type_identity<std::true_type>{};
  } else if constexpr (slope_of<W>().is_zero()) {
    return std::type_identity<IsConstant>{};
  } else if constexpr (turns_of<W>().between(low, high) != 0) {
    return std::type_identity<TurnsAt<shown::x<turns_of<W>().one_between(low, high)>>>{};
  } else {
    constexpr Direction actual =
        slope_of<W>().sign_beside(low, Side::above) > 0 ? Direction::rises : Direction::falls;
    return std::conditional<((Wanted == actual) && ...), std::true_type, GoesTheOtherWay<actual>>{};
  }
}

}  // namespace detail

/// Proves that w[0]·x + w[1]·x² + … rises strictly, or falls strictly, on all of [Low, High].
/// A Direction, if one is given, says which.
template <
    Constant W, Constant Low, Constant High, Direction... Wanted,
    class Result = typename decltype(detail::monotonic_result<W, Low, High, Wanted...>())::type>
constexpr bool prove_monotonic() {
  constexpr bool has_range = !std::is_same_v<Result, RangeIsEmpty>;
  static_assert(has_range, "lsqed: the range needs its low end first, and below its high end");
  static_assert(detail::holds<Result> || !has_range,
                "lsqed: this polynomial does not rise or fall as claimed over the whole range");
  return true;
}

}  // namespace lsqed
