#include <array>
#include <limits>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// The limit on lines leaves no room for a second error.
// refuses renamed_column in 10 lines: TableRefused<[^,]*no_such_column, [^,]*text<.*"volts"
// refuses stuck_sensor in 10 lines: (?=.*stuck sensor).*DataDoesNotDetermineTheFit
// refuses outlier in 10 lines: ResidualAboveLimit<.*line<6
// refuses dip in 10 lines: TurnsAt<.*x<5\.0
// refuses reversed_range in 10 lines: (?=.*low end first).*RangeIsEmpty
// refuses past_float in 10 lines: ConstantTooLarge<float>
// refuses swapped in 12 lines: NotThePolynomial<2
// refuses branches in 14 lines: Obstacle::comparison
// refuses nan_limit in * lines: NaN or infinite
// refuses nan_coefficient in * lines: NaN or infinite
// refuses too_few_coefficients in * lines: pass powers<n>
// refuses zero_weights in * lines: every weight is zero
// refuses negative_weight in * lines: a weight is negative

using namespace lsqed;

constexpr std::string_view text = [] {
  if (planted("renamed_column")) return "millivolts,celsius\n0,0\n1,9\n2,16\n3,21\n4,24\n";
  if (planted("stuck_sensor")) return "volts,celsius\n0,0\n1,9\n1,16\n1,21\n1,24\n";
  if (planted("outlier")) return "volts,celsius\n# Cold\n0,0\n\n1,9\n2,17\n3,21\n4,24\n";
  return "volts,celsius\n0,0\n1,9\n2,16\n3,21\n4,24\n";
}();
constexpr auto readings = read_table<text, "volts", "celsius">();
constexpr auto bath = powers<2>(readings);
constexpr auto curve = fitted_constants<bath, float>();

static_assert(prove_residuals<bath, curve.w, curve.b, 0.25>());

constexpr int top = planted("dip") ? 6 : 4;
constexpr int bottom = planted("reversed_range") ? 5 : 0;
static_assert(prove_monotonic<curve.w, bottom, top>());

constexpr auto quadratic = [](auto x, auto w, auto b) {
  if (planted("branches") && x > 1000) return b;
  return (w[planted("swapped") ? 0 : 1] * x + w[planted("swapped") ? 1 : 0]) * x + b;
};
static_assert(prove_prediction<quadratic, 2>());

// Every other prover of data is as silent about a table that was refused.
template <const auto& Data>
constexpr bool others_pass = [] {
  constexpr auto own_fit = [](auto, auto) { return std::array{2.0, 1.0}; };
  if constexpr (Unread<decltype(Data)>)
    return prove_dataset<Data>() && prove_fit<Data, 2, 1, 9>() && check_fit<own_fit, Data>() &&
           prove_steps_suffice<Data, 5.0, 1, 6, Convention::half_mean>();
  else
    return true;
}();
static_assert(others_pass<readings>);

constexpr Dataset steep{std::array{0, 1}, std::array{0.0, planted("past_float") ? 1e39 : 1e38}};
static_assert(fitted_constants<steep, float>().b == 0);

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();
constexpr std::array weights{planted("negative_weight") ? -1 : 0, planted("zero_weights") ? 0 : 2};
constexpr Dataset rows{std::array{1, 2}, weighted(std::array{3, 5}, weights)};
static_assert(prove_residuals<rows, 2, 1, planted("nan_limit") ? unknown : 0>());
static_assert(prove_monotonic<std::array{1.0, planted("nan_coefficient") ? unknown : 0}, 0, 1>());

constexpr auto widened = powers<planted("too_few_coefficients") ? 2 : 1>(rows);
static_assert(prove_residuals<widened, 2, 1, 0>());
