#pragma once

#include <lsqed/exact/concepts.hpp>

namespace lsqed {

/// What the sum of squared residuals is divided by. U is the total weight, which is the number of
/// rows m unless they are weighted. lsqed's own cost is `half_mean`.
enum class Convention {
  half_mean,          ///< 2U
  mean,               ///< U
  half_sum,           ///< 2
  sum,                ///< 1
  half_mean_by_rows,  ///< 2m, whatever the weights
  mean_by_rows,       ///< m, likewise
};

inline constexpr Convention conventions[] = {
    Convention::half_mean,         Convention::mean,        Convention::half_sum, Convention::sum,
    Convention::half_mean_by_rows, Convention::mean_by_rows};

/// A convention's cost, or gradient, over lsqed's, for m rows of total weight U.
template <Field T>
constexpr T scale_of(Convention convention, const T& m, const T& total_weight) {
  switch (convention) {
    case Convention::half_mean: return T(1);
    case Convention::mean: return T(2);
    case Convention::half_sum: return total_weight;
    case Convention::sum: return 2 * total_weight;
    case Convention::half_mean_by_rows: return total_weight / m;
    case Convention::mean_by_rows: break;
  }
  return 2 * total_weight / m;
}

}  // namespace lsqed
