#pragma once

#include <lsqed/exact/concepts.hpp>

namespace lsqed {

/// What the sum of squared residuals is divided by. lsqed's own cost is `half_mean`.
enum class Convention {
  half_mean,  ///< 2m
  mean,       ///< m
  half_sum,   ///< 2
  sum,        ///< 1
};

/// A convention's cost, or gradient, over lsqed's, for m rows.
template <Ring T>
constexpr T scale_of(Convention convention, const T& m) {
  const T twice(convention == Convention::mean || convention == Convention::sum ? 2 : 1);
  if (convention == Convention::half_sum || convention == Convention::sum) return twice * m;
  return twice;
}

}  // namespace lsqed
