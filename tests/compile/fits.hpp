#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <optional>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// Closed-form fits as people write them. They are right unless a fault is planted.

namespace fits {

constexpr auto from_sums = []<class T>(std::span<const T> x, std::span<const T> y) {
  T n{}, sx{}, sy{}, sxx{}, sxy{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (planted("ninth_row_skipped") && i == 8) continue;
    if (planted("long_table_cut") && i == 128) break;
    n++;
    sx += x[i];
    sy += y[i];
    sxx += x[i] * x[i];
    sxy += x[i] * (planted("xx_for_xy") ? x[i] : y[i]);
  }
  const T denominator = n * sxx - sx * sx;
  const T nan = std::numeric_limits<T>::quiet_NaN();
  if (n < (planted("wants_three_rows") ? 3 : 2) || denominator == 0) return std::pair{nan, nan};
  if constexpr (planted("tolerance"))
    if (denominator < std::numeric_limits<T>::epsilon()) return std::pair{nan, nan};
  if constexpr (planted("guards_the_sum"))
    if (sx == 0) return std::pair{nan, nan};
  const T w = (n * sxy - sx * sy) / denominator;
  if constexpr (planted("divides_by_sum_of_x")) return std::pair{w, (sxy - w * sxx) / sx};
  if constexpr (planted("divides_by_first_gap"))
    return std::pair{w * (x[1] - x[0]) / (x[1] - x[0]), (sy - w * sx) / n};
  return std::pair{w, (planted("bias_sign") ? sy + w * sx : sy - w * sx) / n};
};

template <class T>
struct Line {
  T intercept, slope;
};

constexpr auto two_passes = [](auto x, auto y) {
  using T = typename decltype(x)::value_type;
  const std::size_t m = x.size();
  T mean_x{}, mean_y{}, variance{}, covariance{};
  if (m < 2) return std::optional<Line<T>>{};
  for (std::size_t i = 0; i < m; ++i) {
    mean_x += x[i] / m;
    mean_y += y[i] / m;
  }
  for (std::size_t i = 0; i < m; ++i) {
    variance += (x[i] - mean_x) * (x[i] - mean_x) / (m - 1);
    covariance += (x[i] - mean_x) * (y[i] - mean_y) / (planted("mixed_divisors") ? m : m - 1);
  }
  if (!(variance > 0)) return std::optional<Line<T>>{};
  const T slope = covariance / variance;
  return std::optional{Line<T>{mean_y - slope * mean_x, slope}};
};

/// By Cramer's rule, on x less its first value.
constexpr auto shifted = []<class T>(std::span<const T> x, std::span<const T> y) {
  using std::abs, std::fma, std::pow;
  T sx{}, sy{}, sxx{}, sxy{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    sx += x[i] - x[0];
    sy += y[i];
    sxx += pow(x[i] - x[0], 2);
    sxy = fma(x[i] - x[0], y[i], sxy);
  }
  const T determinant = sxx * x.size() - pow(sx, 2);
  if (abs(determinant) <= 0) return std::array<T, 2>{};
  const T inverse = 1 / determinant;
  const T w = (sxy * x.size() - sx * sy) * inverse;
  return std::array{w, (sxx * sy - sx * sxy) * inverse - (planted("shift_kept") ? T{} : w * x[0])};
};

constexpr auto weighted_ridge = []<class T>(auto x, auto y, auto u, T lambda) {
  T total{}, mean_x{}, mean_y{}, sxx = lambda, sxy{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const T weight = planted("unweighted_means") ? T(1) : u[i];
    total += weight;
    mean_x += weight * x[i];
    mean_y += weight * y[i];
  }
  mean_x /= total;
  mean_y /= total;
  if (planted("ridge_times_rows")) sxx *= x.size();
  for (std::size_t i = 0; i < x.size(); ++i) {
    sxx += u[i] * (x[i] - mean_x) * (x[i] - mean_x);
    sxy += u[i] * (x[i] - mean_x) * (y[i] - mean_y);
  }
  return std::pair{sxy / sxx, mean_y - sxy / sxx * mean_x};
};

constexpr auto through_origin = []<class T>(std::span<const T> x, std::span<const T> y) {
  T sxx{}, sxy{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const T factor = planted("ratio_of_sums") ? T(1) : x[i];
    sxx += factor * x[i];
    sxy += factor * y[i];
  }
  return sxy / sxx;
};

constexpr auto two_features = []<class T>(auto x, std::span<const T> y) {
  T mean0{}, mean1{}, mean_y{}, s00{}, s01{}, s11{}, s0y{}, s1y{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    mean0 += x[i][0];
    mean1 += x[i][1];
    mean_y += y[i];
  }
  mean0 /= x.size();
  mean1 /= x.size();
  mean_y /= x.size();
  for (std::size_t i = 0; i < x.size(); ++i) {
    const T d0 = x[i][0] - mean0, d1 = x[i][1] - mean1;
    s00 += d0 * d0;
    s11 += d1 * d1;
    if (!planted("features_one_at_a_time")) s01 += d0 * d1;
    s0y += d0 * y[i];
    s1y += d1 * y[i];
  }
  const T w1 = (s1y - s01 / s00 * s0y) / (s11 - s01 * s01 / s00);
  const T w0 = planted("pivots_on_covariance") ? (s1y - s11 * w1) / s01 : (s0y - s01 * w1) / s00;
  return std::pair{std::array{w0, w1}, mean_y - w0 * mean0 - w1 * mean1};
};

}  // namespace fits
