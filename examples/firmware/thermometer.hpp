#pragma once

#include "calibration.hpp"

inline constexpr int full_scale = 4095;

inline constexpr auto quadratic = [](auto x, auto w, auto b) { return (w[1] * x + w[0]) * x + b; };
inline constexpr auto celsius = [](auto counts) { return quadratic(counts, curve.w, curve.b); };

template <class T>
struct Line {
  T slope, intercept;
};

/// The line through all the readings so far, by Welford's updates.
template <class T>
struct Trend {
  T n{}, mean_x{}, mean_y{}, cxx{}, cxy{};

  constexpr void add(T x, T y) {
    n++;
    const T dx = x - mean_x;
    mean_x += dx / n;
    mean_y += (y - mean_y) / n;
    cxx += dx * (x - mean_x);
    cxy += dx * (y - mean_y);
  }
  constexpr Line<T> fit() const { return {cxy / cxx, mean_y - cxy / cxx * mean_x}; }
};
