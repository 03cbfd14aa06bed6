#pragma once

#include <algorithm>
#include <span>

#include <lsqed/audit/request.hpp>
#include <lsqed/reference/precision.hpp>

// The audit's lists of doubles, and the model's vectors.

namespace lsqed::audit {

inline Vector<Wide> widened(std::span<const double> values) {
  Vector<Wide> result(values.size());
  std::ranges::copy(values, result.begin());
  return result;
}

inline Values narrowed(const Vector<Wide>& values) { return {values.begin(), values.end()}; }

inline bool all_finite(std::span<const double> values) {
  return std::ranges::all_of(values, is_finite<double>);
}

/// (w, b) as the model's θ, which has no b without an intercept.
inline Vector<BigRational> exactly(const Values& point, std::size_t size) {
  Vector<BigRational> theta(size);
  for (std::size_t k = 0; k < size; ++k) theta[k] = BigRational(point[k]);
  return theta;
}

}  // namespace lsqed::audit
