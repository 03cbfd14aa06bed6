// The generators and the matchers, on integer and fixed-point code.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <utility>
#include <vector>

#include <lsqed/testing/testing.hpp>

namespace lsqed::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Readings = std::vector<std::int32_t>;

/// Its sums wrap as a processor's do, but with no undefined behaviour.
template <class Sum>
std::pair<double, double> fixed_point_fit(const std::vector<Readings>& x, const Readings& y) {
  const auto m = static_cast<std::int64_t>(y.size());
  std::int64_t sx = 0, sy = 0, sxx = 0, sxy = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    const std::int64_t reading = x[i][0];
    sx += reading;
    sy += y[i];
    sxx = static_cast<Sum>(sxx + reading * reading);
    sxy = static_cast<Sum>(sxy + reading * y[i]);
  }
  const auto quotient = [](std::int64_t a, std::int64_t b) {
    const std::int64_t steps = 256 * a / b;
    return static_cast<double>(steps) / 256;
  };
  const std::int64_t spread = m * sxx - sx * sx;
  if (spread == 0) return {0, quotient(sy, m)};
  return {quotient(m * sxy - sx * sy, spread), quotient(sy * sxx - sx * sxy, spread)};
}

template <class Sum>
void fits_readings() {
  const Sample<std::int32_t> data =
      *samples<std::int32_t>({.max_rows = 200, .max_features = 1, .range = {{0, 4095}}});
  const Reference exact(data, {.resolution = 1.0 / 256});
  EXPECT_THAT(fixed_point_fit<Sum>(data.x, data.y), is_fit_of(exact));
}

TEST(Integers, SumsOf64BitsAreEnough) { check_property(fits_readings<std::int64_t>); }

TEST(Integers, SumsOf32BitsOverflow) {
  const PropertyResult result = run_property(fits_readings<std::int32_t>);
  EXPECT_FALSE(result.passed);
  EXPECT_THAT(result.report, HasSubstr("Sample<std::int32_t>{.x = {{"));
  EXPECT_THAT(result.report, HasSubstr("w: expected"));
}

TEST(Integers, ReachTheMostRowsAtEachEnd) {
  for (const std::int16_t end : {std::int16_t{-32'768}, std::int16_t{32'767}}) {
    const auto stays_off_the_corner = [=] {
      const auto data = *samples<std::int16_t>({.max_rows = 300, .max_features = 1});
      return data.x != std::vector(300, std::vector{end}) || data.y != std::vector(300, end);
    };
    EXPECT_THAT(run_property(stays_off_the_corner, "noshrink=1").report, HasSubstr("false"));
  }
}

template <class T>
bool is_within(const Sample<T>& data, T low, T high) {
  const auto is_inside = [=](const std::vector<T>& values) {
    return low <= std::ranges::min(values) && std::ranges::max(values) <= high;
  };
  return std::ranges::all_of(data.x, is_inside) && is_inside(data.y);
}

TEST(Integers, StayInTheirRangeAndTheirType) {
  check_property([] {
    const auto small = *samples<std::int8_t>({.max_rows = 20, .weights = true, .ridge = true});
    EXPECT_GE(std::ranges::min(small.weights), 0);
    EXPECT_GT(std::ranges::max(small.weights), 0);
    EXPECT_GE(small.ridge, 0);
    constexpr std::int64_t top = std::int64_t{1} << 53;
    const auto large = *samples<std::int64_t>({.max_rows = 20, .range = {{top - 5, top}}});
    EXPECT_LE(large.y.size(), 20U);
    EXPECT_TRUE(is_within(large, top - 5, top));
  });
}

TEST(Integers, ShrinkWithinTheirRange) {
  bool left_the_range = false;
  const PropertyResult result = run_property([&] {
    const auto data = *samples<std::uint16_t>({.range = {{1000, 2000}}});
    left_the_range = left_the_range || !is_within<std::uint16_t>(data, 1000, 2000);
    return data.y.size() < 2 || data.y[0] == data.y[1];
  });
  EXPECT_FALSE(left_the_range);
  EXPECT_THAT(
      result.report,
      ::testing::ContainsRegex(
          R"(Sample<std::uint16_t>\{\.x = \{\{[0-9]+\}, \{[0-9]+\}\}, \.y = \{[0-9]+, [0-9]+\}\})"));
}

TEST(Integers, AResolutionAllowsOneStepAndNoMore) {
  const Sample<int> data{{{0}, {3}, {6}, {9}}, {0, 1, 3, 3}};  // w = 11/30, b = 1/10.
  const Reference exact(data, {.resolution = 0.0625});
  EXPECT_THAT(std::pair(0.3125, 0.125), is_fit_of(exact));
  EXPECT_THAT(std::pair(0.3125, 0.125), is_fit_of(exact, 12));
  EXPECT_THAT(std::pair(0.3125, 0.125), Not(is_fit_of(data)));
  EXPECT_THAT(std::pair(0.4375, 0.125), Not(is_fit_of(exact)));

  const Reference whole(data, {.resolution = 1});
  const Point<double> zero{{0}, 0};  // J = 19/8, and its gradient is (−12, −7/4).
  EXPECT_THAT(2, is_cost_of(whole, zero));
  EXPECT_THAT(1, Not(is_cost_of(whole, zero)));
  EXPECT_THAT(std::pair(-12, -1), is_gradient_of(whole, zero));
  EXPECT_THAT(std::pair(-12, -3), Not(is_gradient_of(whole, zero)));
  EXPECT_THAT(std::pair(0.375, 0.0), has_descended(exact, zero, 0.03125, 1));
  EXPECT_THAT(std::pair(0.0, 0.0), Not(has_descended(exact, zero, 0.03125, 1)));
  EXPECT_THROW(Reference(data, {.resolution = 0}), Error);
}

TEST(Integers, ParametersAreMultiplesOfTheResolution) {
  check_property([] {
    const Reference exact(*samples<int>({.max_rows = 9, .max_features = 1}), {.resolution = 0.25});
    const Point<double> at = *parameters(exact);
    return std::fmod(at.w[0], 0.25) == 0 && std::fmod(at.b, 0.25) == 0;
  });
}

TEST(Integers, AreExactOrRefused) {
  constexpr std::int64_t large = std::int64_t{1} << 60;
  const std::vector<std::int64_t> x{0, 1};
  const Sample<std::int64_t> data{{{0}, {1}}, {0, large}};
  EXPECT_THAT(std::pair(large, 0), is_fit_of(data, 17));
  EXPECT_THAT(std::pair(large, 0), is_fit_of(x, data.y, 17));
  EXPECT_THROW(::testing::Value(std::pair(large + 1, 0), is_fit_of(data)), Error);
  for (const std::int64_t value : {large + 1, std::numeric_limits<std::int64_t>::max()}) {
    EXPECT_THROW(is_fit_of(Sample<std::int64_t>{{{value}}, {0}}), Error);
    EXPECT_THROW(is_fit_of(x, std::vector<std::int64_t>{0, value}), Error);
  }
}

TEST(Integers, ARangeMustSuitItsType) {
  EXPECT_THROW(samples<std::int64_t>({.range = {{0, 0x1p60}}}), Error);
  EXPECT_THROW(samples<int>({.range = {{5, 1}}}), Error);
  EXPECT_THROW(samples<int>({.range = {{0, 0.5}}}), Error);
  EXPECT_THROW(samples<double>({.range = {{0, 1}}}), Error);
  EXPECT_THROW(samples<std::uint8_t>({.range = {{-1, 1}}}), std::invalid_argument);
}

}  // namespace
}  // namespace lsqed::testing
