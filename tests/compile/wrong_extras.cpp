#include <algorithm>
#include <cstddef>
#include <tuple>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// Weights, penalties and update rules.

namespace {

using lsqed::Convention;
using lsqed::Intercept;

constexpr auto cost = []<class T>(auto x, auto y, auto u, T w, T b, T lambda) {
  T sum = lambda * (w * w + (planted("bias_penalised") ? b * b : T{}));
  if (planted("ridge_times_rows")) sum *= x.size();
  T total{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const T error = w * x[i] + b - y[i];
    sum += (planted("weights_squared") ? u[i] * u[i] : u[i]) * error * error;
    total += planted("divided_by_rows") ? T(1) : u[i];
    // The first weights may all be zero.
    if (planted("running_mean_of_weights")) sum = sum / total * total;
  }
  return sum / (2 * total);
};
// refuses weights_squared in 14 lines: CounterExample<.*cost.*u<\d, \d>
// refuses divided_by_rows in 14 lines: CounterExample<.*cost
// refuses bias_penalised in 14 lines: CounterExample<.*cost.*lambda<\d>
// refuses ridge_times_rows in 14 lines: CounterExample<.*cost
// refuses running_mean_of_weights in 14 lines: CannotRunOnSymbols
static_assert(lsqed::prove_cost<cost, {.rows = 3, .weights = true, .ridge = true}>());

constexpr lsqed::Fold weighted_fold{[](auto w) { return decltype(w){}; },
                                    [](auto sum, auto x, auto y, auto u, auto w, auto b) {
                                      if (planted("fold_ignores_weights")) u = 1;
                                      return sum + u * (w * x + b - y) * (w * x + b - y);
                                    },
                                    [](auto sum, auto total) { return sum / total; }};
// refuses fold_ignores_weights in 14 lines: CounterExample<.*cost
static_assert(
    lsqed::prove_cost<weighted_fold, {.convention = Convention::mean, .weights = true}>());

/// Over the rows from `first` up to `last`.
template <class T>
constexpr std::pair<T, T> sums(auto x, auto y, T w, T b, std::size_t first, std::size_t last) {
  std::pair<T, T> result{};
  for (std::size_t i = first; i < last; ++i) {
    result.first += (w * x[i] + b - y[i]) * x[i];
    result.second += w * x[i] + b - y[i];
  }
  return result;
}

constexpr auto through_origin = []<class T>(auto x, auto y, T w, T b, T alpha) {
  const auto [dw, db] = sums(x, y, w, b, 0, x.size());
  return std::pair{w - alpha * dw / x.size(), planted("intercept_moves") ? b - alpha * db : b};
};
// refuses intercept_moves in 14 lines: CounterExample<.*bias
static_assert(lsqed::prove_step<through_origin, {.rows = 3, .intercept = Intercept::none}>());

constexpr auto nesterov = []<class T>(auto x, auto y, T w, T b, T vw, T vb, T alpha, T decay,
                                      T beta) {
  auto [dw, db] = sums(x, y, w, b, 0, x.size());
  dw = dw / x.size() + decay * w;
  db = db / x.size() + (planted("decay_on_bias") ? decay * b : T{});
  const T next_vw = beta * vw + dw;
  const T next_vb = (planted("momentum_on_w_alone") ? T{} : beta * vb) + db;
  const T ahead = planted("look_ahead_reversed") ? -beta : beta;
  return std::tuple{w - alpha * (dw + ahead * next_vw), b - alpha * (db + ahead * next_vb),
                    planted("velocity_not_kept") ? vw : next_vw, next_vb};
};
// refuses momentum_on_w_alone in 14 lines: CounterExample<.*bias.*vb<\d>.*beta<\d>
// refuses look_ahead_reversed in 14 lines: CounterExample<.*weight<0>
// refuses velocity_not_kept in 14 lines: CounterExample<.*velocity<.*weight<0>
// refuses decay_on_bias in 14 lines: CounterExample<.*bias.*decay<\d>
static_assert(lsqed::prove_step<nesterov, {.rows = 3, .decay = true, .nesterov = true}>());

template <std::size_t Size>
constexpr auto in_batches = []<class T>(auto x, auto y, T w, T b, T alpha, std::size_t update) {
  const std::size_t m = x.size();
  const std::size_t batches = planted("short_batch_dropped") && Size == 2
                                  ? std::max<std::size_t>(m / Size, 1)
                                  : (m + Size - 1) / Size;
  const std::size_t first = update % batches * Size;
  const bool overruns = planted("long_batch_overruns") && Size == 32 && first != 0;
  const std::size_t last = overruns ? first + Size : std::min(first + Size, m);
  const auto [dw, db] = sums(x, y, w, b, first, last);
  const std::size_t count = planted("short_batch_over_full_size") && Size == 2 ? 2 : last - first;
  return std::pair{w - alpha * dw / count, b - alpha * db / count};
};
// refuses short_batch_over_full_size in 14 lines: CounterExample<.*update<1
// refuses short_batch_dropped in 14 lines: CounterExample<.*update<1
static_assert(lsqed::prove_step<in_batches<2>, {.rows = 5, .batch = 2}>());
// refuses long_batch_overruns in 14 lines: CannotRunOnNumbers<.*double.*rows<35
static_assert(lsqed::prove_step<in_batches<32>, {.rows = 2, .batch = 32}>());

}  // namespace
