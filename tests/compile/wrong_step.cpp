#include <cstddef>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

constexpr auto step = [](auto x, auto y, auto w, auto b, auto alpha) {
  decltype(w) sum{};
  for (std::size_t i = 0; i < x.size(); ++i) sum += (w * x[i] + b - y[i]) * x[i];
  const auto next_w = w * (planted("weight_decay") ? 0.999 : 1.0) - alpha * sum / x.size();
  if constexpr (planted("b_from_new_w")) w = next_w;
  if constexpr (!planted("sums_not_reset")) sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += w * x[i] + b - y[i];
  return std::pair{next_w, b - (planted("bias_stepped_twice") ? 2 : 1) * alpha * sum / x.size()};
};
// refuses b_from_new_w in 14 lines: CounterExample<.*bias.*alpha<\d>
// refuses bias_stepped_twice in 14 lines: CounterExample<.*bias
// refuses sums_not_reset in 14 lines: CounterExample<.*bias
// refuses weight_decay in 14 lines: CounterExample<.*weight<0>
static_assert(lsqed::prove_step<step, {.rows = 4}>());

constexpr lsqed::Fold cost{
    [](auto w) {
      return std::pair{decltype(w)(planted("fold_starts_at_one") ? 1 : 0), decltype(w)(1)};
    },
    [](auto sum, auto x, auto y, auto w, auto b) {
      const auto square = (w * x + b - y) * (w * x + b - y);
      // Right only because the second entry is 1 or −1, which no function of the sums tells.
      const int flip = planted("fold_needs_its_history") ? -1 : 1;
      return std::pair{sum.first + square * sum.second * sum.second, flip * sum.second};
    },
    [](auto sum, auto m) {
      return sum.first / (planted("fold_divides_by_m_twice") ? 2 * m * m : 2 * m);
    }};
// refuses fold_starts_at_one in 14 lines: CounterExample<.*cost
// refuses fold_divides_by_m_twice in 14 lines: CounterExample<.*cost
// refuses fold_needs_its_history in 14 lines: not proved for all
static_assert(lsqed::prove_cost<cost, {.rows = 4}>());
