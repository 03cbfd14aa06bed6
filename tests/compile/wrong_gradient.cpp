#include <cstddef>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

constexpr auto rows_read = [](std::size_t m) {
  if (planted("last_row_dropped")) return m - 1;
  if (planted("tail_after_8_dropped") && m > 8) return m / 8 * 8;
  if (planted("tail_after_16_dropped") && m > 16) return m / 16 * 16;
  return m;
};

constexpr auto gradient = [](auto x, auto y, auto w, auto b) {
  decltype(w) dw{}, db{}, sum_x{};
  for (std::size_t i = 0; i < rows_read(x.size()); ++i) {
    const auto error = w * x[i] + (planted("no_intercept") ? 0 : 1) * b - y[i];
    if constexpr (planted("lacks_x"))
      dw += error;
    else
      dw += error * (planted("w_for_x") ? w : x[i]);
    db += error;
    sum_x += x[i];
  }
  if constexpr (planted("product_of_means")) dw = db * sum_x / x.size();
  if constexpr (planted("bias_sign")) db = -db;
  const std::size_t m = planted("no_mean") ? 1 : x.size();
  return std::pair{dw / m, db / m};
};
// refuses no_mean in 14 lines: CounterExample<.*weight<0>.*x<\d, \d>.*y<\d, \d>.*got\{.*want\{
// refuses lacks_x in 14 lines: CounterExample<.*weight<0>
// refuses w_for_x in 14 lines: CounterExample<.*weight<0>
// refuses product_of_means in 14 lines: CounterExample<.*weight<0>
// refuses no_intercept in 14 lines: CounterExample<
// refuses last_row_dropped in 14 lines: CounterExample<
// refuses tail_after_8_dropped in 14 lines: CounterExample<.*x<(\d, ){8}\d>
// refuses tail_after_16_dropped in 14 lines: CounterExample<.*x<(\d, ){16}\d>
// refuses bias_sign in 14 lines: CounterExample<.*bias
static_assert(lsqed::prove_gradient<gradient>());

constexpr auto two_features = [](auto x, auto y, auto w, auto b) {
  decltype(w) dw{};
  decltype(b) db{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = w[0] * x[i][0] + w[1] * x[i][1] + b - y[i];
    for (std::size_t j = 0; j < 2; ++j)
      dw[j] += (planted("features_one_at_a_time") ? w[j] * x[i][j] + b - y[i] : error) * x[i][j] /
               x.size();
    db += error / x.size();
  }
  return std::pair{dw, db};
};
// refuses features_one_at_a_time in 14 lines: CounterExample<.*w<\d, \d>
static_assert(lsqed::prove_gradient<two_features, {.rows = 2, .features = 2}>());
