#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <lsqed/exact/rounding.hpp>
#include <lsqed/model/objective.hpp>

namespace lsqed {

/// The arithmetic that some code is held to.
enum class Precision { binary64, binary32 };

template <Precision P>
using FloatOf = std::conditional_t<P == Precision::binary32, float, double>;

template <Binary T>
inline constexpr Precision precision_of =
    std::same_as<T, float> ? Precision::binary32 : Precision::binary64;

/// For error bounds and long descents, where exact numbers would grow at every step.
using Wide = long double;

/// u, the largest relative error of one rounding.
constexpr Wide unit_roundoff(Precision precision) {
  return precision == Precision::binary32 ? 0x1p-24L : 0x1p-53L;
}

/// The least positive number, which is twice the largest error of a result that underflows.
constexpr Wide least_subnormal(Precision precision) {
  return precision == Precision::binary32 ? 0x1p-149L : 0x1p-1074L;
}

/// √value. std::sqrt is not constexpr.
constexpr Wide root(Wide value) {
  if (!std::is_constant_evaluated()) return __builtin_sqrtl(value);
  if (value <= 0) return 0;
  if (value > 0x1p16L) return 0x1p8L * root(value * 0x1p-16L);
  if (value < 0x1p-16L) return 0x1p-8L * root(value * 0x1p16L);
  // Newton's method falls to the root from above.
  Wide estimate = (1 + value) / 2;
  for (;;) {
    const Wide next = (estimate + value / estimate) / 2;
    if (next >= estimate) return estimate;
    estimate = next;
  }
}

/// The leading 63 or 64 bits of a number.
template <Number V>
constexpr Wide wide(const V& number) {
  const auto value = fraction<IntegerOf<V>>(number);
  if (value.numerator.sign() == 0) return 0;
  const std::int64_t shift = 63 - binary_order(value);
  const auto [numerator, denominator] = shifted(value, shift);
  const auto bits = static_cast<Wide>((numerator / denominator).low_bits());
  const Wide unit = shift < 0 ? power<Wide>(2, static_cast<std::size_t>(-shift))
                              : power<Wide>(0.5L, static_cast<std::size_t>(shift));
  return numerator.sign() * bits * unit;
}

template <std::size_t F, ExactInteger Z>
constexpr Objective<Wide, widen(F, 1)> wide_objective(const Quadratic<F, Z>& quadratic) {
  const Moments<F, Z>& data = quadratic.sums();
  Symmetric<Wide, widen(F, 2)> sums(data.target() + 1);
  for (std::size_t i = 0; i < sums.size(); ++i)
    for (std::size_t j = 0; j <= i; ++j)
      sums(i, j) = wide(
          Fraction<Z>{data.scaled()(i, j), data.scale(i) * data.scale(j) * data.weight_scale()});
  return objective_of_sums<widen(F, 1)>(sums, wide(quadratic.total_weight()), quadratic.size());
}

}  // namespace lsqed
