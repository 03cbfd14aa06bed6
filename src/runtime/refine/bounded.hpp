// Double-double numbers that carry a bound on their error. Rounding must be to nearest.
//
// They are meant to be of moderate size, and no bound is below 2^-400.
// An overflow or a NaN spreads to whatever is computed from it, and `nearest` then gives nothing.
#pragma once

#include <cmath>
#include <limits>
#include <optional>

#include "runtime/kernel/double_double.hpp"

namespace lsqed::runtime::refine {

using kernel::DoubleDouble;
using kernel::two_sum;
using kernel::unit_roundoff;

/// Stands for some number within `radius` of `value`.
struct Bounded {
  DoubleDouble value{};
  double radius = 0;

  /// No less than the magnitude of that number, but for rounding.
  double size() const { return std::abs(value.high) + radius; }
};

inline Bounded exactly(double value) { return {{value, 0}, 0}; }

/// Whether all that it may be is above zero.
inline bool is_positive(const Bounded& a) { return a.value.high > 2 * a.radius; }

/// The radius of a result that `inherited` some error from its operands, and whose own roundings
/// come to at most 8u² · size. The factor covers the roundings in the radius itself, and the last
/// term any that underflow or are flushed to zero.
inline double radius_of(double inherited, double size) {
  return (inherited + 8 * unit_roundoff * unit_roundoff * size) * (1 + 0x1p-40) + 0x1p-400;
}

inline Bounded operator-(const Bounded& a) { return {{-a.value.high, -a.value.low}, a.radius}; }

inline Bounded operator+(const Bounded& a, const Bounded& b) {
  return {a.value + b.value, radius_of(a.radius + b.radius, a.size() + b.size())};
}

inline Bounded operator-(const Bounded& a, const Bounded& b) { return a + -b; }

/// In units of u²|ab|: 1 for the lows' product, 2 for the cross products, and 2 + 3 for the sums.
inline Bounded operator*(const Bounded& a, const Bounded& b) {
  const double product = a.value.high * b.value.high;
  const double cross = a.value.high * b.value.low + a.value.low * b.value.high;
  const double rest = std::fma(a.value.high, b.value.high, -product) + cross;
  // An operand that is flushed to zero has erred by up to the least normal number.
  const double inherited = a.size() * radius_of(b.radius, 0) + b.size() * radius_of(a.radius, 0);
  return {two_sum(product, rest), radius_of(inherited, std::abs(product))};
}

/// For any q, a / b = q + (a − qb) / b. With t the computed quotient of the high parts of a − qb
/// and b, the last term is t + (a − qb − tb) / b, and |b| is over half its high part.
inline Bounded operator/(const Bounded& a, const Bounded& b) {
  const double divisor = b.value.high;
  if (!(b.radius < std::abs(divisor) / 4)) return {{}, std::numeric_limits<double>::infinity()};
  const double q = a.value.high / divisor;
  const Bounded rest = a - exactly(q) * b;
  const double t = rest.value.high / divisor;
  const double doubt = rest.radius + std::abs(t) * b.radius + 3 * unit_roundoff * rest.size();
  return {two_sum(q, t), radius_of(2 * doubt / std::abs(divisor), 0)};
}

/// Of a number that is known not to be negative. For any s > 0, √a = s + (a − s²) / (√a + s), and
/// so √a is within |a − s²| / s of s.
inline Bounded sqrt(const Bounded& a) {
  const Bounded s = exactly(std::sqrt(a.value.high));
  const Bounded rest = a - s * s;
  return s + rest / Bounded{{2 * s.value.high, 0}, radius_of(rest.size() / s.value.high, 0)};
}

/// The double nearest to a · scale, for a power of two, if that is the same for all that a may be.
/// Rounding is monotonic, so the two ends decide. A zero or a tie is never settled.
inline std::optional<double> nearest(const Bounded& a, double scale) {
  const auto [high, low] = a.value;
  const double reach = radius_of(a.radius, std::abs(high));  // Also covers rounding low ± reach.
  if (high + (low - reach) != high || high + (low + reach) != high) return std::nullopt;
  const double result = high * scale;
  if (!(std::abs(result) > 0x1p-1000) || !std::isfinite(result)) return std::nullopt;
  return result;
}

}  // namespace lsqed::runtime::refine
