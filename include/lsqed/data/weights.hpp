#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <lsqed/data/sequence.hpp>
#include <lsqed/exact/rounding.hpp>

// A row's weight travels with its y, so whatever takes (x, y) takes weights too.

namespace lsqed {

/// One y, and the weight of its row.
template <class Y, class U>
struct Weighted {
  Y value;
  U weight;
};

template <class T>
inline constexpr bool is_weighted = false;
template <class Y, class U>
inline constexpr bool is_weighted<Weighted<Y, U>> = true;

template <class Y>
constexpr const auto& target_of(const Y& y) {
  if constexpr (is_weighted<Y>)
    return y.value;
  else
    return y;  // NOLINT(*-const-ref-from-parameter): used within the caller's expression
}

template <class Y>
constexpr auto weight_of([[maybe_unused]] const Y& y) {
  if constexpr (is_weighted<Y>)
    return y.weight;
  else
    return 1;
}

template <Sequence Y, Sequence U>
struct WeightedColumn {
  Y values;
  U weights;

  constexpr std::size_t size() const { return width(values); }
  constexpr Weighted<ElementOf<Y>, ElementOf<U>> operator[](std::size_t i) const {
    return {values[i], weights[i]};
  }
};

/// `fit(x, weighted(y, u))` counts row i with the weight u[i] ≥ 0.
template <Sequence Y, Sequence U>
constexpr WeightedColumn<Y, U> weighted(Y y, U weights) {
  if (width(y) != width(weights)) fail("lsqed: y and its weights have different lengths");
  return {std::move(y), std::move(weights)};
}

/// The weight of a row whose y has the uncertainty σ: the double nearest to 1/σ². Exact
/// reciprocals would make the sums longer with every row.
template <ExactInteger Z = Integer>
constexpr double inverse_variance(const Number auto& sigma) {
  const Fraction<Z> exact = fraction<Z>(sigma);
  if (exact.numerator.sign() <= 0) fail("lsqed: an uncertainty must be above zero");
  const auto weight =
      nearest<double>(Fraction<Z>{square(exact.denominator), square(exact.numerator)});
  if (!is_finite(weight) || decompose(weight).mantissa == 0)
    fail("lsqed: this uncertainty gives a weight outside the range of double");
  return weight;
}

}  // namespace lsqed
