// What the calibration provers accept, and, read from their results, what they refuse.
// wrong_calibration.cpp shows that such a result stops the build.

#include <array>
#include <cmath>
#include <type_traits>

#include <lsqed/lsqed.hpp>

namespace {

using namespace lsqed;
using std::array;

// Constants.

constexpr Dataset trusted{array{1, 2, 4}, weighted(array{1, 3, 2}, array{1, 2, 3})};
static_assert(fitted_constants<trusted>().w == 1.0 / 53);
static_assert(fitted_constants<trusted, float>().b == 112.0F / 53);

constexpr Dataset shrunk{array{1, 2}, array{3, 5}, ridge(1)};
static_assert(fitted_constants<shrunk>().w == 2.0 / 3 && fitted_constants<shrunk>().b == 3);

// Rounded to double and then to float, this slope would be a tie, and go down to 1.
constexpr char near_a_tie[] = "x,y\n1,1.0000000596046447753906250000000000001\n";
constexpr auto one_row = read_table<near_a_tie>(Intercept::none);
static_assert(fitted_constants<one_row, float>().w == 0x1.000002p0F);

constexpr char parabola_text[] = "x,y\n0,0.7\n1,0.9\n2,0.9\n5,-0.3\n";
constexpr auto parabola = powers<2>(read_table<parabola_text>());
constexpr auto curve = fitted_constants<parabola, float>();
static_assert(curve.w == array{0.3F, -0.1F} && curve.b == 0.7F);
static_assert(prove_fit<parabola, curve.w, curve.b, 7>());

// Residuals.

template <const auto& Data, Constant W, Constant B, Constant Limit>
using Residuals = typename decltype(detail::residuals_result<Data, W, B, Limit>())::type;

template <class Where, double Residual, double Limit>
using Above = ResidualAboveLimit<Where, shown::residual{Residual}, shown::limit{Limit}>;

constexpr Dataset bent{array{1, 2, 3}, array{3.25, 4.5, 7.0}};
static_assert(prove_residuals<bent, 2, 1, 0.5>());
constexpr double under_half = 0x1.fffffffffffffp-2;
static_assert(std::same_as<Residuals<bent, 2, 1, under_half>,
                           Above<shown::row<std::size_t{1}>, 0.5, under_half>>);
static_assert(
    std::same_as<Residuals<bent, 2, 0, 1>, Above<shown::row<std::size_t{0}>, -1.25, 1.0>>);

// It is the floats that are held to the limit, and not the decimals that they were rounded from.
static_assert(prove_residuals<parabola, curve.w, curve.b, 1e-7>());
static_assert(!detail::holds<Residuals<parabola, curve.w, curve.b, 0>>);

constexpr Dataset straight{array{1, 2}, array{3, 5}};
static_assert(prove_residuals<straight, 2, 1, 0>());
static_assert(!detail::holds<Residuals<straight, 2, 1, -1>>);

constexpr Dataset plane{array{array{1, 0}, array{0, 1}}, array{3, 5}};
static_assert(prove_residuals<plane, array{2, 4}, 1, 0>());
static_assert(!detail::holds<Residuals<plane, array{4, 2}, 1, 1>>);

constexpr char untidy_text[] =
    "\xEF\xBB\xBF# A comment\r\n"
    "\r\n"
    "note,x,y,u\r\n"
    "\"on two\r\nlines\",1,3,1\r\n"
    "# Another\r\n"
    ",,,\r\n"
    "ignored,2,99,0\r\n"
    "\r\n"
    "slight,3,8,0.001\r\n"
    "last,4,9,1";
constexpr auto unweighted = read_table<untidy_text, "x", "y">();
static_assert(line_of(unweighted.y, 0) == 4 && line_of(unweighted.y, 3) == 11);
static_assert(
    std::same_as<Residuals<unweighted, 2, 1, 0.5>, Above<shown::line<std::size_t{8}>, -94.0, 0.5>>);

// A small weight does not shrink a residual, and the lines outlast a change of x.
constexpr auto untidy = powers<2>(read_table<untidy_text, "x", "y", weights_in("u")>());
static_assert(std::same_as<Residuals<untidy, array{2, 0}, 1, 0.5>,
                           Above<shown::line<std::size_t{10}>, -1.0, 0.5>>);

/// Rows are taken in runs. None is lost at the edge of one.
template <std::size_t Odd>
constexpr auto one_odd_row = [] {
  Dataset<array<int, 67>, array<int, 67>> data{};
  data.y[Odd] = 2;
  return data;
}();

template <std::size_t... Odd>
constexpr bool finds =
    (std::same_as<Residuals<one_odd_row<Odd>, 0, 0, 1>, Above<shown::row<Odd>, -2.0, 1.0>> && ...);
static_assert(finds<0, 15, 16, 32, 33, 66>);

// Monotonic polynomials.

template <Constant W, Constant Low, Constant High, Direction... Wanted>
using Monotonic = typename decltype(detail::monotonic_result<W, Low, High, Wanted...>())::type;

template <Constant W, Constant Low, Constant High, double X>
constexpr bool turns_at = std::same_as<Monotonic<W, Low, High>, TurnsAt<shown::x<X>>>;

static_assert(prove_monotonic<2.5, 0, 4095>() && prove_monotonic<-1, 0, 1, Direction::falls>());
static_assert(prove_monotonic<array{1, 0, 0}, -1, 1>());
static_assert(
    std::same_as<Monotonic<-1, 0, 1, Direction::rises>, GoesTheOtherWay<Direction::falls>>);
static_assert(
    std::same_as<Monotonic<1, 0, 1, Direction::level>, GoesTheOtherWay<Direction::rises>>);
static_assert(std::same_as<Monotonic<array{0.0, -0.0}, 0, 1>, IsConstant>);
static_assert(std::same_as<Monotonic<1, 2, 2.0>, RangeIsEmpty>);
static_assert(std::same_as<Monotonic<1, 1U, -1>, RangeIsEmpty>);

// x² − 2x turns at 1, which may be an end of the range but not inside it.
constexpr array bowl{-2, 1};
static_assert(prove_monotonic<bowl, 1, 9, Direction::rises>());
static_assert(prove_monotonic<bowl, -9, 1, Direction::falls>());
static_assert(turns_at<bowl, 0x1.fffffffffffffp-1, 9, 1.0>);
static_assert(turns_at<bowl, -9, 0x1.0000000000001p0, 1.0>);

// The slope of (x − 1)³ has a double root, and that of (x − 1)⁴ a triple one.
static_assert(prove_monotonic<array{3, -3, 1}, -5, 7, Direction::rises>());
static_assert(turns_at<array{-4, 6, -4, 1}, -5, 7, 1.0>);
static_assert(turns_at<array{0, 1}, -1, 3, 0.0>);

// A dip that no grid would find: the slope is 3(x − 1)(x − 1 − 2⁻⁴⁰).
static_assert(turns_at<array{3 + 0x3p-40, -3 - 0x3p-41, 1.0}, 0, 4095, 1.0>);

// Of the size of a thermocouple's: the series of exp(x / 50) to degree 9.
constexpr auto ninth_degree = [] {
  array<double, 9> w{1.0 / 50};
  for (std::size_t k = 1; k < w.size(); ++k) w[k] = w[k - 1] / 50 / static_cast<double>(k + 1);
  return w;
}();
static_assert(prove_monotonic<ninth_degree, -500, 500.1, Direction::rises>());

// Predictions.

constexpr auto line = [](auto x, auto w, auto b) { return b + x * w; };
constexpr auto fused = [](auto x, const auto& w, auto b) {
  using std::fma;
  return fma(fma(fma(w[2], x, w[1]), x, w[0]), x, b);
};
static_assert(prove_prediction<line>() && prove_prediction<fused, 3>());
static_assert(!user::passed<decltype(user::judge_prediction<fused, 4>())>);

}  // namespace
