#include <array>
#include <compare>
#include <cstddef>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include <lsqed/lsqed.hpp>

// Right code, written in many ways. None may be refuted.

namespace {

using lsqed::Convention;
using lsqed::Precision;
using lsqed::prove_cost;
using lsqed::prove_gradient;
using lsqed::prove_step;

constexpr auto textbook = [](auto x, auto y, auto w, auto b) {
  decltype(w) dw{}, db{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = w * x[i] + b - y[i];
    dw += error * x[i];
    db += error;
  }
  return std::pair{dw / x.size(), db / x.size()};
};
static_assert(prove_gradient<textbook>());

constexpr auto squares = [](auto x, auto y, auto w, auto b) {
  decltype(w) sum = 0.0;
  for (std::size_t i = 0; i < x.size(); ++i)
    sum = sum + (y[i] - b - x[i] * w) * (y[i] - b - x[i] * w);
  return sum;
};
static_assert(prove_cost<squares, {.rows = 5, .convention = Convention::sum}>());

constexpr auto rounded_reciprocal = [](auto x, auto y, auto w, auto b) {
  const int m = static_cast<int>(x.size());
  return 1.0 / (2 * m) * squares(x, y, w, b);
};
static_assert(prove_cost<rounded_reciprocal>());

constexpr auto float_constants = [](auto x, auto y, auto w, auto b) {
  return squares(x, y, w, b) * (-0.1F / static_cast<float>(x.size())) * -5;
};
static_assert(prove_cost<float_constants, {.rows = 7, .precision = Precision::binary32}>());

constexpr auto compares_its_count = [](auto x, auto y, auto w, auto b) {
  const decltype(w) m = x.size();
  const bool in_order = std::is_lt(0 <=> m) && std::is_eq(m <=> x.size()) && std::is_gt(m <=> 0.5);
  return squares(x, y, w, b) / (in_order ? 2 * m : m);
};
static_assert(prove_cost<compares_its_count, {.rows = 2}>());

constexpr auto running_mean = [](auto x, auto y, auto w, auto b) {
  decltype(w) mean{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = w * x[i] + b - y[i];
    mean += (error * error - mean) / (static_cast<double>(i) + 1);
  }
  return mean;
};
static_assert(prove_cost<running_mean, {.rows = 9, .convention = Convention::mean}>());

constexpr auto from_sums = []<class T>(std::span<const T> x, std::span<const T> y, T w, T b) {
  const T m = static_cast<T>(x.size());
  const T sx = std::accumulate(x.begin(), x.end(), T(0));
  const T sy = std::accumulate(y.begin(), y.end(), T(0));
  const T sxx = std::inner_product(x.begin(), x.end(), x.begin(), T(0));
  const T sxy = std::inner_product(x.begin(), x.end(), y.begin(), T(0));
  return std::array{(w * sxx + b * sx - sxy) / m, (w * sx - sy) / m + b};
};
static_assert(prove_gradient<from_sums>());

constexpr auto padded_lanes = [](auto x, auto y, auto w, auto b) {
  using T = decltype(w);
  std::array<T, 4> dw{}, db{};
  for (std::size_t i = 0; i < (x.size() + 3) / 4 * 4; ++i) {
    const T padded = i >= x.size() ? T(0) : x[i];
    const T error = i < x.size() ? w * x[i] + b - y[i] : T(0);
    dw[i % 4] += error * padded;
    db[i % 4] -= -error;
  }
  const double share = 1.0 / static_cast<double>(x.size());
  return std::tuple{(dw[0] + dw[1] + dw[2] + dw[3]) * share,
                    share * (db[0] + db[1] + db[2] + db[3])};
};
static_assert(prove_gradient<padded_lanes>());

constexpr auto kahan = [](auto x, auto y, auto w, auto b) {
  decltype(w) sum{}, lost{};
  for (std::size_t i = x.size(); i-- != 0;) {
    auto term = w * x[i] + b - y[i];
    term *= term;
    term -= lost;
    const auto next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  sum /= 2;
  return sum;
};
static_assert(prove_cost<kahan, {.rows = 6, .convention = Convention::half_sum}>());

template <class T>
struct Line {
  T slope, offset;
};

constexpr auto in_place_step = [](const auto& x, const auto& y, auto w, auto b, const auto& alpha) {
  const auto [dw, db] = textbook(x, y, w, b);
  w -= alpha * dw;
  b -= alpha * db;
  return Line<decltype(w)>{w, b};
};
static_assert(prove_step<in_place_step>());

constexpr auto several = [](auto x, auto y, auto w, auto b) {
  decltype(w) dw{};
  decltype(b) db{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    auto error = b - y[i];
    for (std::size_t j = 0; j < w.size(); ++j) error += w[j] * x[i][j];
    for (std::size_t j = 0; j < w.size(); ++j) dw[j] += error * x[i][j] / x.size();
    db += error / x.size();
  }
  return std::pair{dw, db};
};
static_assert(prove_gradient<several, {.features = 3}>());
static_assert(prove_gradient<several, {.rows = 3, .features = 8}>());

constexpr auto no_sums = [](auto w) { return std::pair<decltype(w), decltype(w)>{}; };
constexpr auto add_row = [](auto sum, auto x, auto y, auto w, auto b) {
  const auto error = w * x + b - y;
  return std::pair{sum.first + error * x, sum.second + error};
};
constexpr lsqed::Fold gradient_fold{no_sums, add_row, [](auto sum, auto m) {
                                      return std::pair{sum.first / m, 1.0 / m * sum.second};
                                    }};
static_assert(prove_gradient<gradient_fold>());
static_assert(gradient_fold(std::array{1.0, 2.0}, std::array{3.0, 5.0}, 0.0, 0.0) ==
              std::pair{-6.5, -4.0});

// A fold never sums in int, whatever it is given.
static_assert(gradient_fold(std::array{0.5, 1.5}, std::array{0.25, 0.5}, 0, 0) ==
              std::pair{-0.4375, -0.375});
static_assert(gradient_fold(std::array{0.5, 1.5}, std::array{0.25, 0.5}, 0, 0.0).first == -0.4375);
constexpr lsqed::Fold exact_fold{no_sums, add_row, [](auto sum, auto m) { return sum.first / m; }};
static_assert(exact_fold(std::array{1, 2, 4}, std::array{3, 4, 9}, 0, 0) ==
              lsqed::Rational(-47, 3));

constexpr auto weighted_by_rows = [](auto x, auto y, auto u, auto w, auto b, auto lambda) {
  auto dw = w;
  auto db = lambda * b;
  for (auto& entry : dw) entry *= lambda;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = u[i] * (w[0] * x[i][0] + w[1] * x[i][1] + b - y[i]);
    for (std::size_t j = 0; j < 2; ++j) dw[j] += error * x[i][j];
    db += error;
  }
  for (auto& entry : dw) entry *= 2.0 / static_cast<double>(x.size());
  return std::pair{dw, 2 * db / x.size()};
};
static_assert(prove_gradient<weighted_by_rows, {.features = 2,
                                                .convention = Convention::mean_by_rows,
                                                .weights = true,
                                                .ridge = true,
                                                .intercept = lsqed::Intercept::penalised}>());

constexpr lsqed::Fold step_fold{
    no_sums, add_row, [](auto sum, auto /*m*/, auto w, auto b, auto alpha) {
      return std::pair{w - 2 * alpha * sum.first, b - 2 * alpha * sum.second};
    }};
static_assert(prove_step<step_fold, {.convention = Convention::sum}>());

}  // namespace
