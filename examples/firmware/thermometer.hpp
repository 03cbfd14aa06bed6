#pragma once

#include <cstddef>
#include <utility>

// The firmware's own code, which knows nothing of lsqed.

inline constexpr float gain = 100.026F;
inline constexpr float offset = -50.0231F;
inline constexpr double learning_rate = 0.5;

inline constexpr auto gradient = [](auto x, auto y, auto w, auto b) {
  decltype(1.0 * w) dw{}, db{};  // A double, even if w is an int.
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = w * x[i] + b - y[i];
    dw += error * x[i];
    db += error;
  }
  const double share = 1.0 / static_cast<double>(x.size());
  return std::pair{share * dw, share * db};
};

inline constexpr auto step = [](auto x, auto y, auto w, auto b, auto alpha) {
  const auto [dw, db] = gradient(x, y, w, b);
  return std::pair{w - alpha * dw, b - alpha * db};
};
