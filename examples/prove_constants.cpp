#include <lsqed/lsqed.hpp>

#include "bath.csv.hpp"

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

inline constexpr auto bath = lsqed::read_table<lsqed::embedded::bath_csv, "volts", "celsius">();

static_assert(lsqed::prove_dataset<bath>());
static_assert(lsqed::prove_fit<bath, gain, offset, 5>());
static_assert(lsqed::prove_stable_rate<step, bath, learning_rate>());
static_assert(lsqed::prove_steps_suffice<step, bath, learning_rate, 1000, 6>());
