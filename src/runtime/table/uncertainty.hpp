#pragma once

#include <cstddef>
#include <limits>
#include <optional>

#include <lsqed/reference/precision.hpp>

#include "runtime/table/scan.hpp"

namespace lsqed::runtime {

/// The double nearest to 1/σ², if long double settles it, as it does for all but about one σ in a
/// hundred. lsqed::inverse_variance gives the same, and the rest.
inline std::optional<double> quick_inverse_variance(const ShortDecimal& sigma) {
  // Up to here a power of ten has no rounding error in 64 bits.
  constexpr int exact_powers = 27;
  if (sigma.negative || sigma.significand == 0) return std::nullopt;
  if (sigma.exponent < -exact_powers || sigma.exponent > exact_powers) return std::nullopt;
  const Wide ten = power<Wide>(10, static_cast<std::size_t>(magnitude(sigma.exponent)));
  const auto digits = static_cast<Wide>(sigma.significand);
  const Wide weight = square(sigma.exponent < 0 ? ten / digits : 1 / (digits * ten));
  // That is at most five roundings, of half an epsilon each.
  constexpr Wide margin = 4 * std::numeric_limits<Wide>::epsilon();
  const auto low = static_cast<double>(weight * (1 - margin));
  if (low != static_cast<double>(weight * (1 + margin))) return std::nullopt;
  return low;
}

}  // namespace lsqed::runtime
