#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include <lsqed/exact/error.hpp>

// Work is counted in products of two machine words, so the same input is refused on any machine.

namespace lsqed::runtime {

/// Of one product of long numbers: by the school method or Karatsuba's, and the call itself.
inline double work_of_product(std::size_t bits) {
  constexpr double call = 30;
  constexpr double karatsuba_exponent = 1.585;
  const double words = static_cast<double>(bits) / 64;
  return call + std::min(words * words, 4 * std::pow(words, karatsuba_exponent));
}

/// Fails at once, with the reason, for work of about ten minutes or more at 2 products a
/// nanosecond.
inline void require_feasible(double work, const char* reason) {
  constexpr double most_work = 1.2e12;
  if (work > most_work) fail(reason);
}

}  // namespace lsqed::runtime
