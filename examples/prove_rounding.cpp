#include <cstdint>

#include <lsqed/lsqed.hpp>

constexpr auto gradient = [](auto x, auto y, auto w, auto b) {
  decltype(1.0F * w) dw{}, db{};  // At least a float, even if w is an int.
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = w * x[i] + b - y[i];
    dw += error * x[i];
    db += error;
  }
  return std::pair{dw / x.size(), db / x.size()};
};

constexpr lsqed::Domain domain{
    .rows = {1, 100}, .x = {0, 10}, .y = {0, 100}, .w = {-10, 10}, .b = {-10, 10}};
static_assert(lsqed::prove_rounding<gradient, float, domain, 0.0053>());

constexpr double worst = lsqed::rounding_bound<gradient, float, domain>;
constexpr std::array each = lsqed::rounding_bounds<gradient, float, domain>;  // dw, then db

// A polynomial: one x, and a range for each coefficient.
constexpr auto celsius = [](auto x, auto w, auto b) { return (w[1] * x + w[0]) * x + b; };
constexpr lsqed::Domain sensor{.x = {0, 3.3}, .w = {{90, 110}, {-2, 2}}, .b = {-60, -40}};
static_assert(lsqed::prove_rounding<celsius, float, sensor, 1e-4>());

// A slope with 8 fractional bits, from 12-bit readings.
constexpr auto slope = [](auto x, auto y) {
  decltype(+x[0]) sx{}, sy{}, sxx{}, sxy{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    sx += x[i];
    sy += y[i];
    sxx += x[i] * x[i];
    sxy += x[i] * y[i];
  }
  const auto m = static_cast<std::int64_t>(x.size());
  const auto spread = m * sxx - lsqed::cast<std::int64_t>(sx) * sx;
  if (spread == 0) return decltype(spread){};
  return ((m * sxy - lsqed::cast<std::int64_t>(sx) * sy) << 8) / spread;
};
constexpr lsqed::Domain readings{.rows = {2, 16}, .x = {0, 4095}, .y = {0, 4095}};
static_assert(lsqed::prove_no_overflow<slope, std::int32_t, readings>());

int main() {
  const std::array x{0, 2, 4}, y{1, 2, 3};
  return worst == each[0] && slope(x, y) == 128 ? 0 : 1;
}
