#include <cmath>
#include <cstddef>
#include <span>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// Everyday ways to write right code, and what is said of those that cannot be proved.

// refuses cubed in 14 lines: CounterExample<.*cost
// refuses root in 14 lines: exponent that is not a whole number
// refuses helper_not_constexpr in 14 lines: Mark all that it calls constexpr
// refuses double_variable in 14 lines: turns a value into a double
// refuses on_doubles in 14 lines: is not generic.*An audit in your build
// refuses template_by_name in 16 lines: Wrap a template
// refuses step_by_value in 14 lines: CounterExample<.*weight<0>
// refuses compensation_kept in 14 lines: CounterExample<.*cost
// refuses mean_over_old_count in 14 lines: CounterExample<.*weight<0>
// refuses wrong_invariant in 14 lines: NoInduction<.*first_row

namespace {

constexpr lsqed::Coverage few{.rows = 3, .max_rows = 8};

template <class T>
T at_run_time(T value) {
  return value;
}

template <class T>
constexpr T cost(std::span<const T> x, std::span<const T> y, T w, T b) {
  using std::fma, std::pow;
  T sum{}, n{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const std::conditional_t<planted("double_variable"), double, T> error = fma(w, x[i], b) - y[i];
    sum += pow(T(error), planted("root") ? 0.5 : 2) * pow(T(error), planted("cubed") ? 1 : 0);
    n++;
  }
  if constexpr (planted("helper_not_constexpr")) sum = at_run_time(sum);
  return sum * pow(2 * n, -1);
}

constexpr auto subject = [] {
  if constexpr (planted("on_doubles"))
    return cost<double>;
  else
    return [](auto... a) { return cost(a...); };
}();
static_assert(lsqed::prove_cost<subject, few>());

// Only the preprocessor can hide this fault.
#define template_by_name 1  // NOLINT(*-macro-to-enum)
#if FAULT
static_assert(lsqed::prove_cost<cost>());
#endif
#undef template_by_name

// Folds that need an invariant, which the prover finds or is given.

template <class T>
struct Compensated {
  T sum, lost;
};

constexpr lsqed::Fold kahan{[]<class T>(T /*w*/) { return Compensated<T>{}; },
                            [](auto state, auto x, auto y, auto w, auto b) {
                              const auto term = (w * x + b - y) * (w * x + b - y) - state.lost;
                              const auto next = state.sum + term;
                              return decltype(state){
                                  next,
                                  next - state.sum - (planted("compensation_kept") ? 0 : 1) * term};
                            },
                            [](auto state, auto m) { return state.sum / (2 * m); }};
static_assert(lsqed::prove_cost<kahan, few>());

template <class T>
struct Means {
  T n, dw, db;
};

constexpr lsqed::Fold running_means{
    []<class T>(T /*w*/) { return Means<T>{}; },
    [](auto state, auto x, auto y, auto w, auto b) {
      const auto before = state.n++;
      const auto count = planted("mean_over_old_count") && before > 0 ? before : state.n;
      state.dw += (2 * (w * x + b - y) * x - state.dw) / count;
      state.db += (2 * (w * x + b - y) - state.db) / count;
      return state;
    },
    [](auto state, auto /*m*/) { return std::pair{state.dw, state.db}; }};
static_assert(
    lsqed::prove_gradient<running_means, {.convention = lsqed::Convention::mean, .max_rows = 8}>());

constexpr lsqed::Fold tripled_mean{
    []<class T>(T /*w*/) { return std::pair<T, T>{}; },
    [](auto state, auto x, auto y, auto w, auto b) {
      state.second += (3 * (w * x + b - y) * (w * x + b - y) - state.second) / ++state.first;
      return state;
    },
    [](auto state, auto /*m*/) { return state.second / 6; },
    [](const auto& s, auto w, auto b) {
      const auto squares =
          w * w * s.xx + b * b * s.n + s.yy + 2 * (w * b * s.x - w * s.xy - b * s.y);
      return std::pair{s.n, (planted("wrong_invariant") ? 1 : 3) * squares / s.n};
    }};
static_assert(lsqed::prove_cost<tripled_mean, few>());

constexpr auto in_place = []<class T>(auto x, auto y, T& w, T& b, T alpha) {
  T dw{}, db{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    dw += (w * x[i] + b - y[i]) * x[i];
    db += w * x[i] + b - y[i];
  }
  std::conditional_t<planted("step_by_value"), T, T&> weight = w;
  weight -= alpha * dw / x.size();
  b -= alpha * db / x.size();
};
static_assert(lsqed::prove_step<in_place, few>());

}  // namespace
