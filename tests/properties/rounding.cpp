// Real floats against the bounds of prove_rounding, over random domains. The analysis is the code
// that the compiler runs; here it runs with the tests, so that a domain can be drawn.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <lsqed/proof/rounding.hpp>
#include <lsqed/runtime/big_integer.hpp>
#include <lsqed/testing/property.hpp>

#include "oracle.hpp"

namespace lsqed::testing {
namespace {

using ranged::FaultCause;
using ranged::InputRange;

mpq_class exactly(Wide value) {
  int exponent = 0;
  const Wide fraction = std::frexp(value, &exponent);
  const auto leading = static_cast<double>(fraction);
  const mpq_class sum = mpq_class(leading) + static_cast<double>(fraction - leading);
  return times_two_to_the(sum, exponent);
}

/// Ordinary sizes; those whose products are subnormal or overflow; and those that are themselves.
template <Binary F>
int any_exponent(Random& draw) {
  constexpr int least = FloatFormat<F>::least_exponent,
                most = std::numeric_limits<F>::max_exponent - 5;
  const int exponents[]{0, 0, 0, 0, 0, 8, least / 2, least + 10, most / 2, most};
  return exponents[draw.below(std::size(exponents))];
}

template <Binary F>
InputRange any_range(Random& draw, int exponent) {
  const auto end = [&] {
    const int digits = draw.one_in(3) ? 2 : FloatFormat<F>::digits;
    return draw.number<F>(exponent + draw.whole(-3, 3), digits);
  };
  const F first = end();
  const F second = draw.one_in(8) ? first : end();
  return {std::min(first, second), std::max(first, second)};
}

/// A corner, a number just inside one, or any.
template <Binary F>
F any_in(Random& draw, const InputRange& range) {
  const Wide near = draw.one_in(2) ? 1 : 0x1p-12L;
  const Wide share = draw.one_in(3) ? 0 : near * std::fabs(draw.unit(53));
  const Wide way = (range.high - range.low) * share;
  return static_cast<F>(draw.one_in(2) ? range.low + way : range.high - way);
}

/// `share` is 1 for the proved bound, and less for one that must fail.
bool is_within(double value, const mpq_class& exact, const ranged::Output& proved, double share) {
  return std::isfinite(value) && proved.low <= value && value <= proved.high &&
         abs(mpq_class(value) - exact) <= exactly(proved.error) * share;
}

/// One value of a random program: as analysed, as computed and in exact arithmetic.
template <Binary F>
struct Cell {
  ranged::Real<F, true> range;
  F value;
  mpq_class exact;
  std::optional<std::pair<F, F>> factors{};  ///< Of a product, which a sum may take unrounded.
};
using AnyCell = std::variant<Cell<float>, Cell<double>>;

template <Binary F>
AnyCell any_input(Random& draw, int exponent, ranged::Trace& trace) {
  const InputRange range = any_range<F>(draw, draw.one_in(3) ? 0 : exponent);
  const F value = any_in<F>(draw, range);
  return Cell<F>{ranged::input<ranged::Real<F, true>>(range, value, &trace), value, value};
}

/// a + sign · b, fused at random where either is a product.
template <class F, class A, class B>
F any_sum(Random& draw, const Cell<A>& a, const Cell<B>& b, F sign) {
  if (std::is_same_v<A, F> && a.factors && draw.one_in(2))
    return std::fma(F(a.factors->first), F(a.factors->second), sign * b.value);
  if (std::is_same_v<B, F> && b.factors && draw.one_in(2))
    return std::fma(sign * F(b.factors->first), F(b.factors->second), F(a.value));
  return a.value + sign * b.value;
}

template <class A, class B, class F = decltype(A{} + B{})>
AnyCell any_operation(Random& draw, const Cell<A>& a, const Cell<B>& b) {
  using Range = ranged::Real<F, true>;
  switch (draw.below(10)) {
    case 0: return Cell<F>{a.range + b.range, any_sum<F>(draw, a, b, 1), a.exact + b.exact};
    case 1: return Cell<F>{a.range - b.range, any_sum<F>(draw, a, b, -1), a.exact - b.exact};
    case 2:
      return Cell<F>{a.range / b.range, a.value / b.value, a.exact / (b.exact == 0 ? 1 : b.exact)};
    case 3: return Cell<float>{a.range, static_cast<float>(a.value), a.exact};
    case 4: return Cell<double>{pow(a.range, 3), std::pow(a.value, 3), a.exact * a.exact * a.exact};
    case 5:
      return Cell<F>{fma(a.range, b.range, -a.range), std::fma(a.value, b.value, -a.value),
                     a.exact * b.exact - a.exact};
    case 6:
      return Cell<F>{min(Range(abs(a.range)), Range(b.range)),
                     std::min<F>(std::fabs(a.value), b.value),
                     std::min<mpq_class>(abs(a.exact), b.exact)};
    default:
      return Cell<F>{a.range * b.range, a.value * b.value, a.exact * b.exact,
                     std::pair<F, F>{a.value, b.value}};
  }
}

bool program_holds(Random& draw, double share) {
  constexpr std::size_t inputs = 3, operations = 7;
  ranged::Trace trace;
  const bool in_double = draw.one_in(2);
  const int exponent = in_double ? any_exponent<double>(draw) : any_exponent<float>(draw);
  std::vector<AnyCell> cells;
  cells.reserve(inputs + operations);
  while (cells.size() < inputs)
    cells.push_back(in_double ? any_input<double>(draw, exponent, trace)
                              : any_input<float>(draw, exponent, trace));
  cells[0] = draw.one_in(2) ? cells[0] : any_input<double>(draw, 0, trace);
  while (cells.size() < inputs + operations) {
    const AnyCell& a = cells[draw.below(cells.size())];
    const AnyCell& b = cells[draw.below(cells.size())];
    cells.push_back(
        std::visit([&](const auto& p, const auto& q) { return any_operation(draw, p, q); }, a, b));
    if (trace.fault.cause != FaultCause::none) return true;
    const auto holds = [&](const auto& cell) {
      return is_within(cell.value, cell.exact, ranged::output_of(cell.range), share);
    };
    if (!std::visit(holds, cells.back())) return false;
  }
  return true;
}

bool programs_hold(double share) {
  constexpr int programs = 30;
  Random draw = any_draw();
  for (int i = 0; i < programs; ++i)
    if (!program_holds(draw, share)) return false;
  return true;
}

TEST(Rounding, RandomProgramsStayWithinTheirBounds) {
  check_property([] { return programs_hold(1); });
}

TEST(Rounding, RandomProgramsExceedBoundsThatAreOnePerCentSmaller) {
  EXPECT_FALSE(run_property([] { return programs_hold(0.99); }, "seed=1").passed);
}

// NOLINTNEXTLINE(*-value-param): a sanitizer's check of a reference would prevent fusing
constexpr auto descent_step = [](auto x, auto y, auto w, auto b, auto alpha) {
  decltype(w) dw{}, db{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto error = w * x[i] + b - y[i];
    dw += error * x[i];
    db += error;
  }
  return std::array{w - alpha * dw / x.size(), b - alpha * db / x.size()};
};

template <class T>
struct Call {
  std::vector<T> x, y;
  T w, b, alpha;

  std::array<T, 2> run() const { return descent_step(std::span(x), std::span(y), w, b, alpha); }
};

#ifdef __x86_64__
#define WITH_FMA [[gnu::target("fma"), gnu::flatten]]
bool has_fma() { return __builtin_cpu_supports("fma"); }
#else
#define WITH_FMA
bool has_fma() { return true; }
#endif

/// As the compiler itself contracts it.
template <Binary F>
WITH_FMA std::array<F, 2> run_contracted(const Call<F>& call) {
  return descent_step(std::span(call.x), std::span(call.y), call.w, call.b, call.alpha);
}

/// How many steps had a bound, and of them how many were changed by contraction or were subnormal.
struct Seen {
  int bounded = 0, contracted = 0, subnormal = 0;
};

template <Binary F>
bool step_holds(double share, Seen& seen) {
  constexpr ranged::CallShape shape{.form = ranged::Form::step, .rows = 40};
  Random draw = any_draw();
  const int exponent = any_exponent<F>(draw);
  const auto range = [&] { return any_range<F>(draw, draw.one_in(4) ? 0 : exponent); };
  const Domain domain{.x = {range()}, .y = range(), .w = {range()}, .b = range(), .alpha = range()};
  const std::size_t m = draw.small_count(1, shape.rows);
  const auto found = ranged::analyse<ranged::Real<F, false>, shape>(descent_step, domain, m);
  if (found.fault.cause != FaultCause::none) return true;

  const auto value = [&](const InputRange& of) { return any_in<F>(draw, of); };
  Call<F> call{{}, {}, value(domain.w[0]), value(domain.b), value(domain.alpha)};
  Call<BigRational> exact{
      {}, {}, BigRational(call.w), BigRational(call.b), BigRational(call.alpha)};
  const bool alike = draw.one_in(2);  // Equal rows round one way, again and again.
  for (std::size_t i = 0; i < m; ++i) {
    call.x.push_back(alike && i > 0 ? call.x[0] : value(domain.x[0]));
    call.y.push_back(alike && i > 0 ? call.y[0] : value(domain.y));
    exact.x.emplace_back(call.x[i]);
    exact.y.emplace_back(call.y[i]);
  }
  const auto want = exact.run();
  const auto plain = call.run();
  const auto contracted = has_fma() ? run_contracted(call) : plain;
  ++seen.bounded;
  seen.contracted += contracted != plain ? 1 : 0;
  seen.subnormal += std::fpclassify(plain[0]) == FP_SUBNORMAL ? 1 : 0;
  for (std::size_t k = 0; k < want.size(); ++k)
    for (const F got : {plain[k], contracted[k]})
      if (!is_within(got, to_mpq(want[k]), found.outputs[k], share)) return false;
  return true;
}

template <Binary F>
void check_steps() {
  Seen seen;
  check_property([&] { return step_holds<F>(1, seen); });
  // With a fixed seed, the cases are known to reach what they are meant to, and to be sharp.
  seen = {};
  EXPECT_TRUE(run_property([&] { return step_holds<F>(1, seen); }, "seed=1").passed);
  EXPECT_GT(seen.bounded, 500);
  EXPECT_GT(seen.subnormal, 10);
#ifdef __x86_64__
  EXPECT_TRUE(seen.contracted > 10 || !has_fma());
#endif
  EXPECT_FALSE(run_property([&] { return step_holds<F>(0.5, seen); }, "seed=1").passed);
}

TEST(Rounding, FloatStepsStayWithinTheBoundAndExceedHalfOfIt) { check_steps<float>(); }
TEST(Rounding, DoubleStepsStayWithinTheBoundAndExceedHalfOfIt) { check_steps<double>(); }

}  // namespace
}  // namespace lsqed::testing
