// Everyday code that the provers of rounding and overflow must accept, and bounds known by hand.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>

#include <lsqed/proof/overflow.hpp>
#include <lsqed/proof/rounding.hpp>
#include <lsqed/proof/user/fold.hpp>

namespace {

using lsqed::Domain;
using lsqed::prove_no_overflow;
using lsqed::prove_rounding;
using lsqed::rounding_bound;

/// Whether a bound is the one that theory gives: never below it, and barely above.
constexpr bool is(double bound, double wanted) { return wanted <= bound && bound < 1.001 * wanted; }

constexpr Domain unit{.x = {0, 1}};
static_assert(rounding_bound<[](auto x) { return -x; }, float, unit> == 0);
static_assert(is(rounding_bound<[](auto x) { return x * x; }, float, unit>, 0x1p-25));
static_assert(is(rounding_bound<[](auto x) { return x + 2; }, double, unit>, 0x1p-52));
static_assert(is(rounding_bound<[](auto x) { return x / 2; }, float, unit>, 0x1p-150));
// A double literal promotes, and the way back rounds.
static_assert(is(rounding_bound<[](auto x) { return x * 3.0; }, float, unit>, 0x1p-52));
static_assert(is(rounding_bound<[](auto x) { return x *= 3.0; }, float, unit>, 0x1p-23));
// 2^24 + 1 is no float.
static_assert(is(rounding_bound<[](auto x) { return decltype(x)(16'777'217); }, float, unit>, 1));
// 0.75f is itself. 1.0f / 3 was rounded, unless the domain says that it is what is meant.
constexpr auto third = [](auto x) { return x * (1.0F / 3); };
static_assert(is(rounding_bound<[](auto x) { return x * 0.75F; }, float, unit>, 0x1p-25));
static_assert(is(rounding_bound<third, float, unit>, 0x1p-26 + 0x1p-23 / 3));
static_assert(is(rounding_bound<third, float, {.x = {0, 1}, .exact_constants = true}>, 0x1p-26));
// A square is not negative, so this divisor is not zero.
static_assert(
    prove_rounding<[](auto x) { return 1 / (1 + x * x); }, float, {.x = {-3, 3}}, 2e-6>());
static_assert(prove_rounding<[](auto x) { return x >= 0 ? x + 1 : -x; }, float, unit, 1e-7>());

constexpr Domain line{.rows = {1, 5}, .x = {0, 1}, .y = {0, 1}, .w = {-1, 1}, .b = {-1, 1}};

constexpr auto with_libm = [](auto x, auto y, auto w, auto b) {
  using std::fma;
  decltype(w) sum{}, n{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    sum += pow(fma(w, x[i], b) - y[i], 2);
    n++;
  }
  return sum / (2 * n);
};
static_assert(prove_rounding<with_libm, float, line, 2e-6>());

constexpr auto on_spans = []<class T>(std::span<const T> x, std::span<const T> y, T w, T b) {
  using std::max;
  struct {
    T db, dw;
  } result{max(b, T{}), w * std::accumulate(x.begin(), x.end(), T{}) - y.back()};
  return result;
};
static_assert(lsqed::rounding_bounds<on_spans, float, line>[0] > 0);
static_assert(lsqed::rounding_bounds<on_spans, float, line>[1] == 0);

constexpr lsqed::Fold fold{[](auto w) { return decltype(w){}; },
                           [](auto sum, auto x, auto y, auto w, auto b) {
                             const auto error = w * x + b - y;
                             return sum + error * error;
                           },
                           [](auto sum, auto m) { return sum / (2 * m); }};
static_assert(prove_rounding<fold, double, line, 4e-15>());

// Past the budget, one run of a Fold gives the bound that a run for each count does.
constexpr Domain many{.rows = {2, 14, 3}, .x = {0, 1}, .y = {0, 1}, .w = {-1, 1}, .b = {-1, 1}};
constexpr Domain over_budget{many.rows, many.x, many.y, many.w, many.b, {}, 1, false, 20};
constexpr lsqed::Fold worst_first{fold.start, fold.add,
                                  [](auto sum, auto m) { return sum / (m * m * m); }};
static_assert(rounding_bound<fold, float, over_budget> == rounding_bound<fold, float, many>);
static_assert(rounding_bound<worst_first, float, over_budget> ==
              rounding_bound<worst_first, float, many>);
static_assert(lsqed::ranged::in_blocks({.rows = {7, 4500}}).rows[0] == 500);

// No member of a result is overlooked.
static_assert(is(rounding_bound<[](auto x) { return std::tuple{x, x, x + 2}; }, float, unit>,
                 0x1p-23));
constexpr auto with_extra = [](auto x) {
  struct {
    decltype(x) w, b, extra;
  } result{x, x, x + 2};
  return result;
};
static_assert(is(rounding_bound<with_extra, float, unit>, 0x1p-23));

constexpr auto plane = [](auto x, auto w, auto b) { return w[0] * x[0] + w[1] * x[1] + b; };
constexpr Domain alike{.x = {0, 1}, .w = {0, 1}, .b = {0, 1}, .features = 2};
constexpr Domain unlike{.x = {{0, 1}, {0, 1024}}, .w = {0, 1}, .b = {0, 1}};
static_assert(is(rounding_bound<plane, float, alike>, 0x1p-22));
static_assert(is(rounding_bound<plane, float, unlike>, 5 * 0x1p-15 + 0x1p-25));

// Only the counts named are covered: this function is far worse on an odd one.
constexpr auto pairs = [](auto x, auto /*y*/) { return x.size() % 2 == 0 ? x[0] : x[0] + 1000; };
static_assert(prove_rounding<pairs, float, {.rows = {2, 8, 2}, .x = {0, 1}, .y = {0, 1}}, 0>());

template <class V>
constexpr Domain all_of{.x = {std::numeric_limits<V>::min(), std::numeric_limits<V>::max()}};

// Narrow types are promoted.
static_assert(
    prove_no_overflow<[](auto x) { return -x * x; }, std::int16_t, all_of<std::int16_t>>());
static_assert(
    prove_no_overflow<[](auto x) { return x * std::int64_t{1} * x; }, int, all_of<int>>());
static_assert(prove_no_overflow<[](auto x) { return (~x >> 1) | 1U; }, std::uint64_t,
                                all_of<std::uint64_t>>());

enum { fraction_bits = 12 };
constexpr auto saturated = [](auto x) {
  using std::clamp;
  using T = decltype(x);
  const T limited = clamp(x, T(-1000), T(1000));
  return lsqed::cast<std::int16_t>((limited << fraction_bits) * 3 >> 9 & 0x7FFF);
};
static_assert(prove_no_overflow<saturated, int, all_of<int>>());

// What a comparison shows holds for the rest of its branch.
constexpr auto guarded = [](auto x) -> std::optional<decltype(x)> {
  if (x > 46'340 || x < -46'340 || !x) return std::nullopt;
  return x * x / x + 100 % x;
};
static_assert(prove_no_overflow<guarded, int, all_of<int>>());

}  // namespace
