#pragma once

#include <cstddef>
#include <type_traits>

#include <lsqed/data/lines.hpp>
#include <lsqed/exact/kept.hpp>
#include <lsqed/exact/shown.hpp>
#include <lsqed/proof/constants.hpp>

// Holds shipped constants to a limit at every row, in exact arithmetic.

namespace lsqed {

/// The worst row, and its w·x + b − y.
template <class Where, shown::residual RowResidual, shown::limit Limit>
struct ResidualAboveLimit;

namespace detail {

struct RowResidual {
  bool counts = false;  ///< A row whose weight is zero is no row.
  std::size_t row = 0;
  Fraction<Integer> value{};

  constexpr Fraction<Integer> size() const {
    return {magnitude(value.numerator), value.denominator};
  }

  /// Of two as large, the earlier.
  constexpr RowResidual or_worse(const RowResidual& later) const {
    if (!counts || (size() - later.size()).numerator.sign() < 0) return later;
    return *this;
  }
};

constexpr RowResidual residual_at(const auto& data, const auto& w, const auto& b, std::size_t row) {
  const auto& x = data.x[row];
  const auto& y = data.y[row];
  if (width(x) != width(w))
    fail("lsqed: w needs one entry for each feature; for a polynomial, pass powers<n>(data)");
  const int weight = sign_of(weight_of(y));
  if (weight < 0) fail("lsqed: a weight is negative");
  if (weight == 0) return {};
  Fraction<Integer> shortfall = fraction<Integer>(target_of(y)) - fraction<Integer>(b);
  for (std::size_t j = 0; j < width(w); ++j)
    shortfall = shortfall - fraction<Integer>(feature(w, j)) * fraction<Integer>(feature(x, j));
  return {true, row, {-shortfall.numerator, shortfall.denominator}};
}

/// Each run of so many rows has the compiler's whole step budget.
inline constexpr std::size_t rows_in_run = 32;

template <const auto& Data, Constant W, Constant B, std::size_t First, std::size_t Count>
constexpr const auto& worst_residual() {
  return kept([] {
    if constexpr (Count > rows_in_run) {
      constexpr std::size_t half = Count / 2;
      return worst_residual<Data, W, B, First, half>().or_worse(
          worst_residual<Data, W, B, First + half, Count - half>());
    } else {
      RowResidual worst;
      for (std::size_t row = First; row < First + Count; ++row)
        worst = worst.or_worse(residual_at(Data, W.value, B.value, row));
      return worst;
    }
  });
}

constexpr bool is_within(const RowResidual& worst, const Number auto& limit) {
  if (!worst.counts) fail("lsqed: every weight is zero");
  return (worst.size() - fraction<Integer>(limit)).numerator.sign() <= 0;
}

template <const auto& Data, Constant W, Constant B, Constant Limit>
constexpr auto judge_residuals() {
  constexpr const RowResidual& worst = worst_residual<Data, W, B, 0, row_count(Data.x, Data.y)>();
  constexpr bool within = is_within(worst, Limit.value);
  constexpr std::size_t line = line_of(Data.y, worst.row);
  using Where = std::conditional_t<line != 0, shown::line<line>, shown::row<worst.row>>;
  return std::conditional<within, std::true_type,
                          ResidualAboveLimit<Where, shown::residual{as<double>(worst.value)},
                                             shown::limit{as<double>(Limit.value)}>>{};
}

template <const auto& Data, Constant W, Constant B, Constant Limit>
constexpr auto residuals_result() {
  if constexpr (Unread<decltype(Data)> || IsStandIn<decltype(W.value)>)
    return std::type_identity<std::true_type>{};
  else
    return judge_residuals<Data, W, B, Limit>();
}

}  // namespace detail

/// Proves that |w·x + b − y| ≤ Limit at every row of a dataset, but those whose weight is zero.
template <const auto& Data, Constant W, Constant B, Constant Limit,
          class Result = typename decltype(detail::residuals_result<Data, W, B, Limit>())::type>
  requires requires { Data.y; }
constexpr bool prove_residuals() {
  static_assert(detail::holds<Result>,
                "lsqed: this row is the furthest from the constants, and is over the limit");
  return true;
}

}  // namespace lsqed
