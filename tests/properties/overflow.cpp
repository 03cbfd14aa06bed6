// Real integers against the ranges of prove_no_overflow, over random domains.

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include <lsqed/proof/overflow.hpp>
#include <lsqed/testing/property.hpp>

#include "oracle.hpp"

namespace lsqed::testing {
namespace {

using ranged::FaultCause;
using ranged::InputRange;
using ranged::Whole;

/// Of any length up to `bits`, and often at either end of it.
template <class V>
V any_integer(Random& draw, int bits) {
  const int length = draw.one_in(4) ? bits : draw.whole(1, bits);
  const std::uint64_t size = (draw.one_in(3) ? ~std::uint64_t{} : draw.bits()) >> (64 - length);
  return static_cast<V>(std::is_signed_v<V> && draw.one_in(3) ? ~size : size);
}

template <class V>
InputRange any_range(Random& draw, int bits) {
  const V first = any_integer<V>(draw, bits);
  const V second = draw.one_in(6) ? first : any_integer<V>(draw, bits);
  return {std::min(first, second), std::max(first, second)};
}

template <class V>
V any_in(Random& draw, const InputRange& range) {
  const auto low = static_cast<Int128>(range.low), high = static_cast<Int128>(range.high);
  const Int128 choices[]{low, high, draw.whole(-1, 1), low + draw.bits() % (high - low + 1)};
  return static_cast<V>(std::clamp(choices[draw.below(std::size(choices))], low, high));
}

/// One value of a random program, as analysed and as an integer that cannot overflow.
template <class V>
struct Cell {
  Whole<V> range;
  mpz_class exact;
};
using AnyCell = std::variant<Cell<std::int16_t>, Cell<std::int32_t>, Cell<std::uint64_t>>;

template <class V>
AnyCell cell(const Whole<V>& range, const mpz_class& exact) {
  return Cell<V>{range, exact};
}

template <class V>
AnyCell any_input(Random& draw, ranged::Trace& trace) {
  const InputRange range = any_range<V>(draw, draw.one_in(2) ? 5 : std::numeric_limits<V>::digits);
  const V value = any_in<V>(draw, range);
  return cell(ranged::input<Whole<V>>(range, value, &trace), value);
}

/// `undefined` is set where the real operation is, whatever its result.
template <class A, class B>
AnyCell any_operation(Random& draw, const Cell<A>& a, const Cell<B>& b, bool& undefined) {
  const mpz_class &p = a.exact, &q = b.exact;
  const auto divisor = [&] {
    undefined = q == 0;
    return undefined ? mpz_class(1) : q;
  };
  const auto places = [&] {
    undefined = q < 0 || q >= 8 * sizeof(+A{});
    return undefined ? 0 : q.get_ui();
  };
  switch (draw.below(14)) {
    case 0: return cell(a.range + b.range, p + q);
    case 1: return cell(a.range - b.range, p - q);
    case 2: return cell(a.range * b.range, p * q);
    case 3: return cell(a.range / b.range, p / divisor());
    case 4: return cell(a.range % b.range, p % divisor());
    case 5: return cell(a.range << b.range, p << places());
    case 6: return cell(a.range >> b.range, p >> places());
    case 7: return cell(a.range & b.range, p & q);
    case 8: return cell(a.range | b.range, p | q);
    case 9: return cell(a.range ^ b.range, p ^ q);
    case 10: return cell(abs(a.range), abs(p));
    case 11: return cell(Whole<B>(a.range), p);
    case 12: return cell(min(Whole<B>(a.range), b.range), std::min(p, q));
    default: return cell(a.range, p);
  }
}

/// Whether a comparison takes the branch that the real one does. If not, the path is another's.
template <class A, class B>
bool follows(Random& draw, const Cell<A>& a, const Cell<B>& b) {
  switch (draw.below(4)) {
    case 0: return (a.range < b.range) == (a.exact < b.exact);
    case 1: return (a.range >= b.range) == (a.exact >= b.exact);
    case 2: return (a.range == b.range) == (a.exact == b.exact);
    default: return static_cast<bool>(a.range) == (a.exact != 0);
  }
}

/// `lost` is 0 for the proved range, and 1 for one without its top, which must fail.
template <class V>
bool holds(const Cell<V>& cell, int lost) {
  const ranged::WholeRange range = cell.range.known();
  return range.fits<V>() && static_cast<V>(range.low) <= cell.exact &&
         cell.exact + (range.is_point() ? 0 : lost) <= static_cast<V>(range.high) &&
         (cell.exact != 0 || range.has_zero());
}

enum class Run { holds, fails, other_path };

Run run_program(Random draw, ranged::Trace& trace, int lost) {
  constexpr std::size_t length = 10;
  std::vector<AnyCell> cells{any_input<std::int16_t>(draw, trace),
                             any_input<std::int32_t>(draw, trace),
                             draw.one_in(2) ? any_input<std::uint64_t>(draw, trace)
                                            : any_input<std::int32_t>(draw, trace)};
  while (cells.size() < length) {
    const AnyCell a = cells[draw.below(cells.size())], b = cells[draw.below(cells.size())];
    const bool on_path =
        !draw.one_in(3) ||
        std::visit([&](const auto& p, const auto& q) { return follows(draw, p, q); }, a, b);
    if (trace.fault.cause != FaultCause::none) return Run::holds;
    if (!on_path) return Run::other_path;
    bool undefined = false;
    cells.push_back(std::visit(
        [&](const auto& p, const auto& q) { return any_operation(draw, p, q, undefined); }, a, b));
    if (trace.fault.cause != FaultCause::none) return Run::holds;
    if (undefined || !std::visit([&](const auto& last) { return holds(last, lost); }, cells.back()))
      return Run::fails;
  }
  return Run::holds;
}

/// One of the paths must be the real one.
bool program_holds(const Random& draw, int lost) {
  ranged::Branches path;
  do {
    ranged::Trace trace{.path = path};
    const Run run = run_program(draw, trace, lost);
    if (run != Run::other_path) return run == Run::holds;
    path = trace.path;
  } while (path.advance());
  return false;
}

bool programs_hold(int lost) {
  constexpr int programs = 50;
  Random draw = any_draw();
  for (int i = 0; i < programs; ++i)
    if (!program_holds(Random(draw.bits()), lost)) return false;
  return true;
}

TEST(Overflow, RandomProgramsStayWithinTheirRanges) {
  check_property([] { return programs_hold(0); });
}

TEST(Overflow, RandomProgramsLeaveRangesThatAreOneShorter) {
  EXPECT_FALSE(run_property([] { return programs_hold(1); }, "seed=1").passed);
}

constexpr auto fixed_point_fit = [](auto x, auto y) {
  using T = decltype(+x[0]);
  T sx{}, sy{}, sxx{}, sxy{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    sx += x[i];
    sy += y[i];
    sxx += x[i] * x[i];
    sxy += x[i] * y[i];
  }
  const int m = static_cast<int>(x.size());
  const T spread = m * sxx - sx * sx;
  if (spread == 0) return std::pair<T, T>{0, sy / m};
  return std::pair<T, T>{((m * sxy - sx * sy) << 4) / spread, sxx >> 2};
};

/// Where 32 bits are proved enough, they give what 128 bits give.
TEST(Overflow, AProvedFitIsTheFitInWiderIntegers) {
  static constexpr ranged::CallShape shape{.form = ranged::Form::fit, .rows = 64};
  int proved = 0, refused = 0;
  check_property([&] {
    Random draw = any_draw();
    const Domain domain{.x = {any_range<int>(draw, 14)}, .y = any_range<int>(draw, 14)};
    const std::size_t m = draw.small_count(1, shape.rows);
    const auto found = ranged::analyse<Whole<int>, shape>(fixed_point_fit, domain, m);
    ++(found.fault.cause == FaultCause::none ? proved : refused);
    if (found.fault.cause != FaultCause::none) return;
    std::vector<int> x(m), y(m);
    std::ranges::generate(x, [&] { return any_in<int>(draw, domain.x[0]); });
    std::ranges::generate(y, [&] { return any_in<int>(draw, domain.y); });
    const auto [w, b] = fixed_point_fit(x, y);
    const auto wide = fixed_point_fit(std::vector<Int128>(x.begin(), x.end()),
                                      std::vector<Int128>(y.begin(), y.end()));
    EXPECT_TRUE(w == wide.first && b == wide.second);
    EXPECT_TRUE(found.outputs[0].low <= w && w <= found.outputs[0].high);
    EXPECT_TRUE(found.outputs[1].low <= b && b <= found.outputs[1].high);
  });
  EXPECT_GT(proved, 0);
  EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace lsqed::testing
