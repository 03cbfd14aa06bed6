#include <cmath>
#include <compare>
#include <cstddef>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// refuses times_m in 14 lines: CounterExample<.*cost.*x<\d, \d>.*got\{.*want\{
// refuses m_minus_one in 14 lines: CounterExample<.*cost.*x<\d, \d>
// refuses mean_for_half_mean in 14 lines: FollowsConvention<.*Convention::mean\b.*CounterExample
// refuses integer_division in 14 lines: CounterExample<.*cost.*got(\{0\.0*(e\+00)?\}|\{\}|\(\))
// refuses nearly_a_half in 14 lines: CounterExample<.*cost
// refuses one_ulp_over_a_half in 14 lines: CounterExample<.*cost
// refuses penalty in 14 lines: CounterExample<.*cost
// refuses all_pairs in 14 lines: CounterExample<.*cost
// refuses wrong_for_one_row in 14 lines: CounterExample<.*x<\d>
// refuses std_pow in 14 lines: using std::pow.*An audit in your build
// refuses comparison in 14 lines: compares values.*An audit in your build
// refuses three_way_comparison in 14 lines: compares values
// refuses double_accumulator in 14 lines: Give the accumulator.*An audit in your build
// refuses divides_by_data in 14 lines: divides by data

constexpr auto cost = [](auto x, auto y, auto w, auto b) {
  const int m = static_cast<int>(x.size());
  std::conditional_t<planted("double_accumulator"), double, decltype(w)> sum{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = w * x[i] + b - y[i];
    if constexpr (planted("std_pow")) {
      sum += std::pow(error, 2);
    } else if constexpr (planted("comparison")) {
      sum += error * (error < 100000 ? error : 100000);
    } else if constexpr (planted("three_way_comparison")) {
      sum += error * error * static_cast<int>(std::is_lt(error <=> 100000));
    } else if constexpr (planted("divides_by_data")) {
      sum += error * error * x[i] / x[i];
    } else if constexpr (planted("all_pairs")) {
      for (const auto& other : y) sum += (w * x[i] + b - other) * (w * x[i] + b - other) / m;
    } else {
      sum += error * error;
    }
  }
  if constexpr (planted("times_m")) return 1.0 / 2 * m * sum;
  if constexpr (planted("m_minus_one")) return 1.0 / (2 * (m - 1)) * sum;
  if constexpr (planted("mean_for_half_mean")) return sum / m;
  if constexpr (planted("integer_division")) return 1 / (2 * m) * sum;
  if constexpr (planted("nearly_a_half")) return 0.5000001 * sum / m;
  if constexpr (planted("one_ulp_over_a_half")) return 0.5000000000000001 * sum / m;
  if constexpr (planted("penalty")) return sum / (2 * m) + 1e-12 * w * w;
  if constexpr (planted("wrong_for_one_row")) return sum / (m == 1 ? 1 : 2 * m);
  return sum / (2 * m);
};
static_assert(lsqed::prove_cost<cost, {.rows = 3}>());
