#include <array>
#include <cstddef>
#include <span>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// refuses stale_gain in 12 lines: TooFewDigits<.*weight<0>.*correct_digits<3>
// refuses stale_offset in 12 lines: TooFewDigits<.*bias
// refuses stuck_sensor in 12 lines: (?=.*Minimiser::any).*DataDoesNotDetermineTheFit
// refuses not_even_a_minimiser in 12 lines: TooFewDigits<
// refuses weights_ignored in 12 lines: TooFewDigits<
// refuses no_digits in 12 lines: AskForThreeDigitsOrMore
// refuses zero_at_three_digits in 12 lines: WrongValue<.*cost
// refuses hidden_by_timestamps in 12 lines: WrongValue<.*weight<0>.*ordinary_data
// refuses hidden_by_tiny_data in 12 lines: WrongValue<.*cost.*point<0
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

constexpr lsqed::Dataset stuck{std::array{2, 2, 2}, std::array{10, 10, 10}};
constexpr auto expected =
    planted("stuck_sensor") ? lsqed::Minimiser::unique : lsqed::Minimiser::any;
constexpr int any_bias = planted("not_even_a_minimiser") ? 2001 : 2000;
static_assert(lsqed::prove_fit<stuck, -995, any_bias, 6, expected>());

constexpr std::array trust{1, planted("weights_ignored") ? 1 : 2, 3};
constexpr lsqed::Dataset trusted{std::array{1, 2, 4}, lsqed::weighted(std::array{1, 3, 2}, trust)};
static_assert(lsqed::prove_fit<trusted, 1.0 / 53, 112.0 / 53, 15>());

using Column = std::span<const double>;

namespace {

constexpr double cost(Column x, Column y, double w, double b) {
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += (w * x[i] + b - y[i]) * (w * x[i] + b - y[i]);
  return (planted("float_inside") ? static_cast<float>(sum) : sum) /
         (2.0 * static_cast<double>(x.size()));
}
static_assert(lsqed::check_cost<cost, sensor>());

constexpr double rough_cost(Column x, Column y, double w, double b) {
  if (planted("no_digits") || planted("zero_at_three_digits")) return 0;
  return 1.0001 * lsqed::cost(x, y, w, b);
}
static_assert(lsqed::check_cost<rough_cost, sensor, {.digits = planted("no_digits") ? 0 : 3}>());

constexpr lsqed::Dataset tiny{std::array{1.0, 2.0, 4.0}, std::array{3e-20, 4e-20, 9e-20}};
constexpr double floored_cost(Column x, Column y, double w, double b) {
  return lsqed::cost(x, y, w, b) + (planted("hidden_by_tiny_data") ? 1e-30 : 0);
}
static_assert(lsqed::check_cost<floored_cost, tiny>());

constexpr lsqed::Dataset timestamps{std::array{1.8e9, 1.8e9 + 60, 1.8e9 + 180},
                                    std::array{20, 21, 24}};
constexpr std::pair<double, double> late_gradient(Column x, Column y, double w, double b) {
  const auto [dw, db] = lsqed::gradient(x, y, w, b);
  return {dw + (planted("hidden_by_timestamps") ? 1000 * w : 0), db};
}
static_assert(lsqed::check_gradient<late_gradient, timestamps>());

constexpr lsqed::Dataset shrunk{trusted.x, trusted.y,
                                lsqed::ridge(0.3, lsqed::Intercept::penalised)};
constexpr double full_cost(Column x, Column y, Column u, double w, double b, double lambda) {
  return lsqed::cost(x, lsqed::weighted(y, u), w, b,
                     lsqed::ridge(lambda, shrunk.model.intercept()));
}
static_assert(lsqed::check_cost<full_cost, shrunk>());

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
