#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// refuses stale_gain in 12 lines: TooFewDigits<.*weight<0>.*correct_digits<3>
// refuses stale_offset in 12 lines: TooFewDigits<.*bias
// refuses rate_on_the_limit in 12 lines: UnstableRate<.*oscillates
// refuses rate_too_large in 12 lines: UnstableRate<.*diverges
// refuses one_step_too_few in 12 lines: TooFewDigits<.*correct_digits<5>
// refuses float_inside in 12 lines: WrongValue<.*cost
// refuses gradient_doubled in 12 lines: WrongValue<.*weight<0>
// refuses step_uphill in 12 lines: WrongValue<
// refuses fit_rounds_its_slope in 12 lines: TooFewDigits<

constexpr char text[] = "volts,celsius\n0.1,10.3\n0.2,19.9\n0.4,41.2\n0.7,69.5\n";
constexpr auto sensor = lsqed::read_table<text>();

// Each assertion has one line, since compilers quote all of it.
constexpr double gain = planted("stale_gain") ? 99.2 : 99.1667;
constexpr float offset = planted("stale_offset") ? 0.52F : 0.516667F;
static_assert(lsqed::prove_fit<sensor, gain, offset, 6>());

// H = I and θ* = (2, 3): α = 1/2 halves the error, and 3 / 2^20 < 5e-6 < 3 / 2^19.
constexpr lsqed::Dataset unit{std::array{-1, 1}, std::array{1, 5}};

constexpr double high_rate = planted("rate_on_the_limit") ? 2.0 : 1.9999999999999998;
static_assert(lsqed::prove_stable_rate<unit, high_rate>());
static_assert(lsqed::prove_steps_suffice<unit, 0.5, planted("one_step_too_few") ? 19 : 20, 6>());
constexpr double low_rate = planted("rate_too_large") ? 1.8 : 1e-6;
static_assert(lsqed::prove_steps_suffice<sensor, low_rate, 1'000'000'000, 10>());

using Column = std::span<const double>;

namespace {

constexpr double cost(Column x, Column y, double w, double b) {
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += (w * x[i] + b - y[i]) * (w * x[i] + b - y[i]);
  return (planted("float_inside") ? static_cast<float>(sum) : sum) /
         (2.0 * static_cast<double>(x.size()));
}
static_assert(lsqed::check_cost<cost, sensor>());

constexpr std::pair<double, double> gradient(Column x, Column y, double w, double b) {
  const auto [dw, db] = lsqed::gradient(x, y, w, b);
  return {dw, db};
}
constexpr auto convention =
    planted("gradient_doubled") ? lsqed::Convention::mean : lsqed::Convention::half_mean;
static_assert(lsqed::check_gradient<gradient, sensor, {.convention = convention}>());

constexpr std::pair<double, double> step(Column x, Column y, double w, double b, double alpha) {
  const auto [dw, db] = gradient(x, y, w, b);
  return {w - alpha * dw, planted("step_uphill") ? b + alpha * db : b - alpha * db};
}
static_assert(lsqed::check_step<step, sensor>());

constexpr std::pair<double, double> fit(Column x, Column y) {
  const auto line = lsqed::fit(x, y);
  return {planted("fit_rounds_its_slope") ? static_cast<int>(line.w) : line.w, line.b};
}
static_assert(lsqed::check_fit<fit, sensor, 15>());

}  // namespace
