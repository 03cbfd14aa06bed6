#include <array>
#include <cstddef>
#include <tuple>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

namespace {

using lsqed::Convention;
using lsqed::prove_stable_rate;
using lsqed::prove_steps_suffice;
constexpr Convention half_mean = Convention::half_mean;

/// The rate if that fault is planted, and otherwise the double just under it.
constexpr double edge(const char* fault, double rate) {
  return planted(fault) ? rate : rate * (1 - 0x1p-53);
}

// H = I and θ* = (2, 3): α = 1/2 halves the error, and 3 / 2^20 < 5e-6 < 3 / 2^19.
constexpr lsqed::Dataset unit{std::array{-1, 1}, std::array{1, 5}};

// Each assertion has one line, since compilers quote all of it.

// refuses rate_on_the_limit in 12 lines: UnstableRate<.*oscillates
static_assert(prove_stable_rate<unit, edge("rate_on_the_limit", 2), half_mean>());
// refuses one_step_too_few in 12 lines: TooFewDigits<.*correct_digits<5>
static_assert(
    prove_steps_suffice<unit, 0.5, planted("one_step_too_few") ? 19 : 20, 6, half_mean>());

constexpr lsqed::UpdateRule<> heavy{.momentum = planted("momentum_of_one") ? 1 : 0.5};
constexpr lsqed::UpdateRule<> ahead{.momentum = 0.5, .nesterov = true};
// refuses momentum_on_its_limit in 12 lines: UnstableRate<.*oscillates
// refuses momentum_of_one in * lines: at least 0 and below 1
static_assert(prove_stable_rate<unit, edge("momentum_on_its_limit", 3), half_mean, heavy>());
// refuses nesterov_on_its_limit in 12 lines: UnstableRate<.*oscillates
static_assert(prove_stable_rate<unit, edge("nesterov_on_its_limit", 1.5), half_mean, ahead>());
// refuses decay_counts in 12 lines: UnstableRate<.*oscillates
static_assert(prove_stable_rate<unit, edge("decay_counts", 0.5), Convention::mean, {.decay = 2}>());

constexpr char text[] = "volts,celsius\n0.1,10.3\n0.2,19.9\n0.4,41.2\n0.7,69.5\n";
constexpr auto sensor = lsqed::read_table<text>();
constexpr double low_rate = planted("rate_too_large") ? 1.8 : 1e-6;
// refuses rate_too_large in 12 lines: UnstableRate<.*diverges
static_assert(prove_steps_suffice<sensor, low_rate, 1'000'000'000, 10, half_mean>());

// These are refused whatever their arguments, so only the preprocessor can hide them.
// NOLINTBEGIN(*-macro-to-enum)
#define no_convention 1
#define no_convention_for_steps 2
// NOLINTEND(*-macro-to-enum)
#if FAULT == no_convention
// refuses no_convention in 12 lines: write prove_stable_rate<step, data, alpha>
static_assert(prove_stable_rate<unit, 0.5>());
#elif FAULT == no_convention_for_steps
// refuses no_convention_for_steps in 12 lines: write prove_steps_suffice<step
static_assert(prove_steps_suffice<unit, 0.5, 20, 6>());
#endif
#undef no_convention
#undef no_convention_for_steps

/// Descent on the mean squared error, where 0.2 is too fast though it suits the half-mean.
constexpr auto step = []<class T>(auto x, auto y, T w, T b, T alpha) {
  T dw{};
  T db{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    dw += 2 * (w * x[i] + b - y[i]) * x[i];
    db += (planted("step_is_wrong") ? 1 : 2) * (w * x[i] + b - y[i]);
  }
  return std::pair{w - alpha * dw / x.size(), b - alpha * db / x.size()};
};
constexpr lsqed::Dataset line{std::array{1, 2, 4}, std::array{3, 4, 9}};
static_assert(prove_stable_rate<line, 0.2, half_mean>());
// refuses rate_for_the_half_mean in 12 lines: UnstableRate<.*diverges
// refuses step_is_wrong in 12 lines: CounterExample<
static_assert(prove_stable_rate<step, line, planted("rate_for_the_half_mean") ? 0.2 : 0.1>());
constexpr lsqed::Coverage brief{.rows = 3, .max_rows = 20};
constexpr double own_rate = planted("steps_for_the_half_mean") ? 0.2 : 0.1;
constexpr auto same_step = [](auto x, auto y, auto w, auto b, auto alpha) {
  const auto [dw, db] = lsqed::gradient(x, y, w, b);
  return std::pair{w - 2 * alpha * dw, b - 2 * alpha * db};
};
// refuses steps_for_the_half_mean in 12 lines: UnstableRate<.*diverges
static_assert(prove_steps_suffice<same_step, line, own_rate, 400, 6, {}, brief>());

constexpr auto with_momentum = [](auto x, auto y, auto w, auto b, auto vw, auto vb, auto alpha,
                                  auto beta) {
  const auto [dw, db] = lsqed::gradient(x, y, w, b);
  vw = beta * vw + dw;
  vb = beta * vb + db;
  return std::tuple{w - alpha * vw, b - alpha * vb, vw, vb};
};
constexpr double fast = planted("own_momentum_too_fast") ? 0.39 : 0.38;
// refuses own_momentum_too_fast in 12 lines: UnstableRate<.*diverges
static_assert(prove_stable_rate<with_momentum, line, fast, {.momentum = 0.5}, brief>());

/// One row at a time, where the same rate diverges.
constexpr auto by_batches = [](auto x, auto y, auto w, auto b, auto alpha, std::size_t update) {
  const std::size_t i = update % x.size();
  const auto error = w * x[i] + b - y[i];
  return std::pair{w - alpha * error * x[i], b - alpha * error};
};
constexpr lsqed::Coverage single_rows{.rows = 3, .max_rows = 20, .batch = 1};

template <const auto& Data>
constexpr bool with_more_declared() {
  if constexpr (planted("ridge_that_the_data_lacks"))
    return prove_stable_rate<same_step, Data, 0.1, {}, {.rows = 3, .lambda = 1}>();
  if constexpr (planted("own_step_in_batches"))
    return prove_stable_rate<by_batches, Data, 0.25, {}, single_rows>();
  return lsqed::prove_step<by_batches, single_rows>();
}
// refuses own_step_in_batches in * lines: in batches
// refuses ridge_that_the_data_lacks in * lines: give the data the ridge
static_assert(with_more_declared<line>());

}  // namespace
