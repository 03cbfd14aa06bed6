#pragma once

#include <cstdint>
#include <limits>
#include <type_traits>

#include <lsqed/reference/precision.hpp>

// Where a floating-point value can lie, and how far from the value that exact arithmetic gives.
//
// Clang allows about a million statements to an evaluation, and counts two for every call. So that
// 10,000 rows fit, each operation is a few long expressions, on builtins rather than on helpers.

namespace lsqed::ranged {

struct RealRange {
  Wide low;    ///< Of the computed value, which a compiler that fuses operations may not round.
  Wide high;   ///< Likewise.
  Wide size;   ///< At least |low| and |high|.
  Wide error;  ///< At least |computed − exact|; or one of the two marks below.
};

inline constexpr Wide overflows = -1;
inline constexpr Wide divides_by_zero = -2;

/// Wide rounds too. This is four times what one of its operations can lose, relative to the result.
inline constexpr Wide slack = 2 * std::numeric_limits<Wide>::epsilon();
/// Makes up for the roundings in a formula for an error, which are fewer than 32.
inline constexpr Wide error_margin = 1 + 8 * slack;

template <Binary F>
inline constexpr Wide roundoff = unit_roundoff(precision_of<F>);
/// The error of a subnormal result, and of any underflow in Wide.
template <Binary F>
inline constexpr Wide underflow =
    least_subnormal(precision_of<F>) / 2 + 8 * std::numeric_limits<Wide>::denorm_min();
/// Nothing up to this rounds to infinity.
template <Binary F>
inline constexpr Wide largest = std::numeric_limits<F>::max() * (1 + roundoff<F> / 4);

inline constexpr std::uint64_t exponent_bits = FloatFormat<double>::infinity;

/// The result of an operation, rounded to F. Before rounding it lay from `low` to `high`, as one
/// operation in Wide gave them, and within `error` of the exact value.
///
/// Rounding is monotonic, so the ends round to the new ends. It moves a value by at most half a
/// unit in the last place of the top binade, and no further than to the start of that binade.
/// A `fusable` result may reach the next sum unrounded, so its range holds both.
template <Binary F>
constexpr RealRange rounded(Wide low, Wide high, Wide error, bool exact, bool fusable) {
  const Wide below = exact ? low : low - __builtin_fabsl(low) * slack,
             above = exact ? high : high + __builtin_fabsl(high) * slack,
             size = __builtin_fmaxl(-below, above), finite = __builtin_fminl(size, largest<F>),
             binade = __builtin_bit_cast(
                 double,
                 (__builtin_bit_cast(std::uint64_t, static_cast<double>(finite)) & exponent_bits)),
             at_worst = __builtin_fmaxl(binade * (roundoff<F> / 2),
                                        __builtin_fminl(binade * roundoff<F>, finite - binade)),
             rounding = low == high && size == finite
                            ? __builtin_fabsl(static_cast<F>(low) - low) + size * slack
                            : at_worst;
  return size > finite ? RealRange{low, high, size, overflows}
                       : RealRange{fusable || exact ? __builtin_fminl(below, static_cast<F>(below))
                                                    : static_cast<F>(below),
                                   fusable || exact ? __builtin_fmaxl(above, static_cast<F>(above))
                                                    : static_cast<F>(above),
                                   __builtin_fmaxl(size, static_cast<F>(size)),
                                   error_margin * (error + (exact ? 0 : rounding) + underflow<F>)};
}

constexpr RealRange between(Wide low, Wide high, Wide error) {
  return {low, high, __builtin_fmaxl(-low, high), error};
}

/// Scaling by a power of two is exact, but for underflow.
constexpr bool is_power_of_two(Wide size) {
  const auto nearest = static_cast<double>(size);
  return nearest == size && (__builtin_bit_cast(std::uint64_t, nearest) & ~exponent_bits) == 0;
}

/// a′b′ − ab = a′(b′ − b) + b′(a′ − a) − (a′ − a)(b′ − b). A square is never negative.
template <Binary F>
constexpr RealRange product(RealRange a, RealRange b, bool is_square) {
  const Wide p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
  return rounded<F>(
      is_square && q < 0 ? 0 : __builtin_fminl(__builtin_fminl(p, q), __builtin_fminl(r, s)),
      __builtin_fmaxl(__builtin_fmaxl(p, q), __builtin_fmaxl(r, s)),
      a.size * b.error + b.size * a.error + a.error * b.error,
      (a.low == a.high && is_power_of_two(a.size)) || (b.low == b.high && is_power_of_two(b.size)),
      true);
}

/// a′/b′ − a/b = ((a′ − a) − (a′/b′)(b′ − b)) / b, where neither b′ nor b may be zero.
template <Binary F>
constexpr RealRange quotient(RealRange a, RealRange b) {
  const Wide nearest = __builtin_fmaxl(b.low, -b.high);
  if (nearest <= b.error) return {b.low - b.error, b.high + b.error, b.size, divides_by_zero};
  const Wide p = a.low / b.low, q = a.low / b.high, r = a.high / b.low, s = a.high / b.high;
  return rounded<F>(__builtin_fminl(__builtin_fminl(p, q), __builtin_fminl(r, s)),
                    __builtin_fmaxl(__builtin_fmaxl(p, q), __builtin_fmaxl(r, s)),
                    (a.error + a.size / nearest * b.error) / (nearest - b.error),
                    b.low == b.high && is_power_of_two(b.size), true);
}

/// A range that one operation in Wide gave, moved outwards by what that may have lost.
constexpr RealRange outwards(Wide low, Wide high, Wide error) {
  return between(low - __builtin_fabsl(low) * slack, high + __builtin_fabsl(high) * slack,
                 error * error_margin);
}

/// a′b′ with no rounding at all.
constexpr RealRange unrounded_product(RealRange a, RealRange b, bool is_square) {
  const Wide p = a.low * b.low, q = a.low * b.high, r = a.high * b.low, s = a.high * b.high;
  return outwards(
      is_square && q < 0 ? 0 : __builtin_fminl(__builtin_fminl(p, q), __builtin_fminl(r, s)),
      __builtin_fmaxl(__builtin_fmaxl(p, q), __builtin_fmaxl(r, s)),
      a.size * b.error + b.size * a.error + a.error * b.error);
}

/// fma(a, b, c). Floats go through double, since C's fma takes them there before they round again.
template <Binary F>
constexpr RealRange fused(RealRange a, RealRange b, RealRange c) {
  const RealRange p = unrounded_product(a, b, false);
  const RealRange sum =
      rounded<double>(p.low + c.low, p.high + c.high, p.error + c.error, false, true);
  if (std::is_same_v<F, double> || sum.error == overflows) return sum;
  return rounded<F>(sum.low, sum.high, sum.error, false, true);
}

constexpr RealRange unrounded_power(RealRange a, unsigned exponent) {
  if (exponent == 0) return between(1, 1, 0);
  if (exponent == 1) return a;
  if (exponent % 2 != 0) return unrounded_product(a, unrounded_power(a, exponent - 1), false);
  const RealRange half = unrounded_power(a, exponent / 2);
  return unrounded_product(half, half, true);
}

/// pow(a, exponent), from a library that is right to one unit in the last place.
template <Binary F>
constexpr RealRange raised(RealRange a, unsigned exponent) {
  const RealRange p = unrounded_power(a, exponent);
  const auto last_place = [](Wide value) {
    return 2 * error_margin * (roundoff<F> * __builtin_fabsl(value) + underflow<F>);
  };
  const RealRange result = outwards(p.low - last_place(p.low), p.high + last_place(p.high),
                                    p.error + last_place(p.size));
  if (result.size > largest<F>) return {p.low, p.high, p.size, overflows};
  return result;
}

/// How far a built-in constant may be from the number that it stands for. The compiler rounded
/// 0.1f, or 1.0f / m, before any analysis saw it. Two roundings are allowed for, and short
/// fractions such as 0.375 stand for themselves, both as in `intended_value`.
template <Binary F>
constexpr Wide doubt_in(F constant) {
  constexpr Wide short_denominator = std::is_same_v<F, float> ? 0x1p10L : 0x1p20L;
  constexpr Wide always_whole = 0x1p53L;
  const Wide size = __builtin_fabsl(constant);
  if (size >= always_whole) return 2 * roundoff<F> * size * error_margin;
  const Wide scaled = size * short_denominator;
  if (scaled >= always_whole || scaled == static_cast<Wide>(static_cast<std::int64_t>(scaled)))
    return 0;
  return 2 * (roundoff<F> * size * (1 + 4 * roundoff<F>)+underflow<F>);
}

}  // namespace lsqed::ranged
