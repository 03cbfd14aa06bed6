// Firmware's arithmetic. A cast to a narrow type stands for a variable of that type.

#include <cstdint>
#include <stdexcept>

#include "subjects.hpp"
#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

using std::int16_t;
using std::int32_t;
using std::int64_t;
using Counts = const List<int32_t>&;

constexpr int64_t one = 256;  // In fixed point.

double real(int64_t fixed) { return static_cast<double>(fixed) / one; }

/// The widths of the sums of values, of the sums of products, of the denominator and of the answer.
template <class Sum, class Products, class Denominator, class Fixed, bool FromRoundedSlope = false>
Subject<int32_t> calibration() {
  return {.fit = [](Counts xs, Counts ys) {
    const auto m = std::ssize(xs);
    int64_t x = 0, y = 0, xx = 0, xy = 0;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      x = static_cast<Sum>(x + xs[i]);
      y = static_cast<Sum>(y + ys[i]);
      xx = static_cast<Products>(xx + int64_t{xs[i]} * xs[i]);
      xy = static_cast<Products>(xy + int64_t{xs[i]} * ys[i]);
    }
    const int64_t denominator = static_cast<Denominator>(m * xx - x * x);
    if (denominator == 0) throw std::domain_error("x is constant");
    const int64_t w = one * (m * xy - x * y) / denominator;
    const int64_t b =
        FromRoundedSlope ? (one * y - w * x) / m : one * (y * xx - x * xy) / denominator;
    return Line{real(static_cast<Fixed>(w)), real(static_cast<Fixed>(b))};
  }};
}

/// Both wrap round alike when the slope is ±1.
Subject<int32_t> slope_of_32_bit_terms() {
  return {.fit = [](Counts xs, Counts ys) {
    const auto m = std::ssize(xs);
    int64_t x = 0, y = 0, xx = 0, xy = 0;
    for (std::size_t i = 0; i < xs.size(); ++i) {
      x += xs[i];
      y += ys[i];
      xx += int64_t{xs[i]} * xs[i];
      xy += int64_t{xs[i]} * ys[i];
    }
    const double denominator = static_cast<int32_t>(m * xx - x * x);
    if (denominator == 0) throw std::domain_error("x is constant");
    const double w = static_cast<int32_t>(m * xy - x * y) / denominator;
    return Line{w, (static_cast<double>(y) - w * static_cast<double>(x)) / static_cast<double>(m)};
  }};
}

template <class Sum>
Subject<int32_t> whole_cost() {
  return {.cost = [](Counts x, Counts y, int64_t w, int64_t b) {
    int64_t sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const int64_t residual = w * x[i] + b - y[i];
      sum = static_cast<Sum>(sum + residual * residual);
    }
    const int64_t cost = sum / (2 * std::ssize(x));
    return static_cast<double>(cost);
  }};
}

Options twelve_bits(std::size_t rows, double resolution = 1.0 / one) {
  return {.limits = {.range = Range{0, 4095}, .integers = true, .max_rows = rows},
          .tolerance = {.resolution = resolution}};
}

}  // namespace

const std::vector<Case>& integer_subjects() {
  constexpr Verdict pass = Verdict::pass;
  constexpr Verdict wrong = Verdict::wrong;
  constexpr const char* overflow = "integer-overflow";
  const auto wide = calibration<int64_t, int64_t, int64_t, int64_t>;
  const auto sums_of_32 = calibration<int64_t, int32_t, int64_t, int64_t>;
  const auto values_of_16 = calibration<int16_t, int64_t, int64_t, int64_t>;
  const auto denominator_of_32 = calibration<int64_t, int64_t, int32_t, int64_t>;
  static const std::vector<Case> cases{
      {"wide", wide(), pass, "", twelve_bits(500)},
      // 128 × 4095² is just under 2³¹, 8 × 4095 under 2¹⁵, and 11² × 4095² under 2³¹.
      {"products_that_just_fit", sums_of_32(), pass, "", twelve_bits(128)},
      {"products_past_the_corner", sums_of_32(), wrong, overflow, twelve_bits(129)},
      {"values_that_just_fit", values_of_16(), pass, "", twelve_bits(8)},
      {"values_past_the_corner", values_of_16(), wrong, overflow, twelve_bits(9)},
      {"denominator_that_just_fits", denominator_of_32(), pass, "", twelve_bits(22)},
      {"denominator_past_the_corner", denominator_of_32(), wrong, overflow, twelve_bits(23)},
      {"slope_terms_that_just_fit", slope_of_32_bit_terms(), pass, "", twelve_bits(22)},
      {"slope_terms_past_the_corner", slope_of_32_bit_terms(), wrong, overflow, twelve_bits(23)},
      {"narrow_answer", calibration<int64_t, int64_t, int64_t, int16_t>(), wrong, overflow,
       twelve_bits(16)},
      {"intercept_from_rounded_slope", calibration<int64_t, int64_t, int64_t, int64_t, true>(),
       wrong, "rounded-slope", twelve_bits(64)},
      {"coarser_than_declared", wide(), wrong, "", twelve_bits(64, 1.0 / (4 * one))},
      {"cost", whole_cost<int64_t>(), pass, "", twelve_bits(64, 1)},
      {"cost_in_32_bits", whole_cost<int32_t>(), wrong, overflow, twelve_bits(64, 1)},
  };
  return cases;
}

}  // namespace lsqed::audit::test
