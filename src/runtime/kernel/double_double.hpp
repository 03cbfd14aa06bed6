// Numbers held as the sum of two doubles. Rounding must be to nearest.
#pragma once

namespace lsqed::runtime::kernel {

/// u: an operation on doubles errs by at most this share of its result, unless that underflows.
inline constexpr double unit_roundoff = 0x1p-53;

/// high + low, with |low| <= u |high|.
struct DoubleDouble {
  double high;
  double low;
};

/// a + b exactly, by Knuth's method.
inline DoubleDouble two_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// The two inexact additions err by u(|a.low| + |b.low|) each and the second by u²|a + b| more:
/// 3u²(|a| + |b|) in all.
inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble highs = two_sum(a.high, b.high);
  return two_sum(highs.high, highs.low + (a.low + b.low));
}

}  // namespace lsqed::runtime::kernel
