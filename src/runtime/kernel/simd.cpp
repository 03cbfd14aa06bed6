// Exact sums of products in floating-point registers.
//
// A double near 1.5 * 2^52 * u has the spacing u, so it serves as a fixed-point accumulator: adding
// to it captures a term down to u, and what it missed is exact and goes to a finer accumulator.
// The bounds below allow a whole unit for each rounding and stay far from subnormal numbers, so
// neither the rounding mode nor flush-to-zero can change a sum.
#include "runtime/kernel/simd.hpp"

#include <algorithm>
#include <bit>

#include "runtime/kernel/highway.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernel/simd.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lsqed::runtime::kernel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, row_multiple / 2> doubles;
constexpr hn::RebindToSigned<decltype(doubles)> integers;
constexpr hn::RebindToUnsigned<decltype(doubles)> words;
// Only exponents are ever compared, so 32-bit comparisons do, and they are the fast ones.
#if HWY_TARGET == HWY_SCALAR
constexpr auto halves = words;
#else
constexpr hn::Repartition<std::uint32_t, decltype(doubles)> halves;
#endif
using Doubles = hn::Vec<decltype(doubles)>;

constexpr std::int64_t implicit_bit = std::int64_t{1} << 52;

HWY_INLINE int binade(hn::Vec<decltype(words)> bits) {
  return static_cast<int>(hn::GetLane(bits) >> 52) - 1023;
}

Extent extent(const double* x, std::size_t rows) {
  auto largest = hn::Zero(halves);
  auto smallest = hn::Not(largest);
  auto used = hn::Zero(words);
  for (std::size_t i = 0; i < rows; i += hn::Lanes(doubles)) {
    const auto bits = hn::BitCast(words, hn::Abs(hn::LoadU(doubles, x + i)));
    const auto below = hn::Sub(bits, hn::Set(words, 1));  // Zero wraps round, out of the way.
    largest = hn::Max(largest, hn::BitCast(halves, bits));
    smallest = hn::Min(smallest, hn::BitCast(halves, below));
    used = hn::Or(used, bits);
  }
  std::uint64_t lanes[row_multiple / 2];
  hn::StoreU(used, words, lanes);
  std::uint64_t any = 0;
  for (std::size_t i = 0; i < hn::Lanes(words); ++i) any |= lanes[i];
  if (any == 0) return {0, 0, 0};

  return {binade(hn::MaxOfLanes(words, hn::BitCast(words, largest))) + 1,
          binade(hn::MinOfLanes(words, hn::BitCast(words, smallest))),
          53 - std::countr_zero(any | implicit_bit)};
}

// A plain conversion would read a subnormal float as zero under denormals-are-zero.
void widen(const float* x, std::size_t rows, double* out) {
  constexpr hn::Rebind<float, decltype(doubles)> floats;
  constexpr hn::RebindToSigned<decltype(floats)> patterns;
  for (std::size_t i = 0; i < rows; i += hn::Lanes(doubles)) {
    const auto value = hn::LoadU(floats, x + i);
    const auto bits = hn::PromoteTo(doubles, hn::BitCast(patterns, hn::Abs(value)));
    const auto plain = hn::PromoteTo(doubles, value);
    const auto tiny = hn::CopySignToAbs(hn::Mul(bits, hn::Set(doubles, 0x1p-149)), plain);
    hn::StoreU(hn::IfThenElse(hn::Lt(bits, hn::Set(doubles, 0x1p23)), tiny, plain), doubles,
               out + i);
  }
}

void to_digits(const double* x, const Extent& extent, std::size_t rows, Digits& out) {
  out.first = (extent.bottom - 52) >> 3;
  out.last = (extent.top - 52) >> 3;
  const auto one = hn::Set(integers, 1), origin = hn::Set(integers, 1075 + 8 * out.first);
  const auto floor = hn::Set(integers, extent.bottom + 1023);  // Where zeros go.
  const auto max = [](auto a, auto b) HWY_ATTR {
    return hn::BitCast(integers, hn::Max(hn::BitCast(halves, a), hn::BitCast(halves, b)));
  };
  for (std::size_t i = 0; i < rows; i += hn::Lanes(doubles)) {
    const auto value = hn::LoadU(doubles, x + i);
    const auto bits = hn::BitCast(words, hn::Abs(value));
    const auto field = max(hn::ShiftRight<52>(bits), one);
    const auto mantissa = hn::Sub(bits, hn::BitCast(words, hn::ShiftLeft<52>(hn::Sub(field, one))));
    const auto place = hn::BitCast(words, hn::Sub(max(field, floor), origin));
    const auto aligned =
        hn::BitCast(integers, hn::Shl(mantissa, hn::And(place, hn::Set(words, 7))));
    const auto sign = hn::BroadcastSignBit(hn::BitCast(integers, value));
    hn::StoreU(hn::Sub(hn::Xor(aligned, sign), sign), integers, out.mantissas + i);
    hn::StoreU(hn::BitCast(integers, hn::ShiftRight<3>(place)), integers, out.offsets + i);
  }
}

#if HWY_NATIVE_FMA && HWY_TARGET != HWY_SCALAR

// Two sets of accumulators with two lanes or more give each lane at most 2^7 terms, and it has
// room for 2^51 units, so terms up to 2^t allow the unit 2^(t - 44).
constexpr int captured = 44;
constexpr std::size_t lane_terms = block_rows / 4;
static_assert(lane_terms << captured == std::size_t{1} << 51);
// With |xy| < 2^s, the rounded product p is a multiple of 2^(s - 2 max_binades - 52). Its error is
// at most 2^(s - 53), and a multiple of 2^(s - 2 max_binades - 104). Two accumulators hold each.
static_assert(2 * max_binades + 52 <= 2 * captured);
static_assert(-2 * max_top - 53 - 2 * captured > -1022 && 2 * max_top + 53 - captured < 1023);

HWY_INLINE Doubles start(int unit) {
  return hn::BitCast(doubles, hn::Set(integers, (unit + 1075) * implicit_bit + implicit_bit / 2));
}

/// What an accumulator has gained: within a binade, the bit pattern counts units.
HWY_INLINE auto units(Doubles accumulator, int unit) {
  return hn::Sub(hn::BitCast(integers, accumulator), hn::BitCast(integers, start(unit)));
}

HWY_INLINE Int128 total(hn::Vec<decltype(integers)> v) {
  return hn::GetLane(hn::SumOfLanes(integers, v));
}

HWY_INLINE void add_term(Doubles term, Doubles& high, Doubles& low) {
  const auto next = hn::Add(high, term);
  low = hn::Add(low, hn::Sub(term, hn::Sub(next, high)));
  high = next;
}

/// The same for x * y, whose bits beyond the low accumulator are lost.
HWY_INLINE void add_short(Doubles x, Doubles y, Doubles& high, Doubles& low) {
  const auto next = hn::MulAdd(x, y, high);
  low = hn::Add(low, hn::MulSub(x, y, hn::Sub(next, high)));
  high = next;
}

HWY_INLINE void add_long(Doubles x, Doubles y, Doubles& high, Doubles& low, Doubles& error_high,
                         Doubles& error_low) {
  const auto product = hn::Mul(x, y);
  add_term(product, high, low);
  add_term(hn::MulSub(x, y, product), error_high, error_low);
}

HWY_INLINE void finish(Doubles a_high, Doubles a_low, Doubles b_high, Doubles b_low, int top,
                       LongSum& sum) {
  const int high = top - captured, low = high - captured;
  sum.add((total(hn::Add(units(a_high, high), units(b_high, high))) << captured) +
              total(hn::Add(units(a_low, low), units(b_low, low))),
          low);
}

/// The typical top of so many rows, from each lane's sum of squares.
HWY_INLINE int top_of(Doubles squares, std::size_t rows) {
  const auto terms = static_cast<double>(std::min(lane_terms, rows - row_multiple + 1));
  const auto factor = hn::Set(doubles, 1.001 / terms);  // Covers all rounding.
  const auto mean = hn::Mul(hn::SumOfLanes(doubles, squares), factor);
  return (binade(hn::BitCast(words, hn::Abs(mean))) + 2) >> 1;
}

// By Cauchy–Schwarz, this bounds what any lane adds up as well as a bound on each value would.
int typical_top(const double* x, std::size_t rows) {
  const std::size_t lanes = hn::Lanes(doubles);
  const auto add_square = [&](Doubles& sum, std::size_t i) HWY_ATTR {
    const auto value = hn::LoadU(doubles, x + i);
    sum = hn::MulAdd(value, value, sum);
  };
  auto a = hn::Zero(doubles), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  std::size_t i = 0;
  const auto add_to_each = [&](auto&... sums)
                               HWY_ATTR { ((add_square(sums, i), i += lanes), ...); };
  while (i + 8 * lanes <= rows) add_to_each(a, b, c, d, e, f, g, h);
  while (i < rows) add_to_each(a, b);
  return top_of(
      hn::Add(hn::Add(hn::Add(a, b), hn::Add(c, d)), hn::Add(hn::Add(e, f), hn::Add(g, h))), rows);
}

/// For products that have no bits beyond the low accumulator.
void add_short_products(const double* x, const double* y, int top, std::size_t rows,
                        const char* ahead, LongSum& sum) {
  const std::size_t lanes = hn::Lanes(doubles);
  auto a0 = start(top - captured), a1 = start(top - 2 * captured), b0 = a0, b1 = a1;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < rows; i += 2 * lanes) {
    hwy::Prefetch(ahead + 8 * i);
    add_short(hn::LoadU(doubles, x + i), hn::LoadU(doubles, y + i), a0, a1);
    add_short(hn::LoadU(doubles, x + i + lanes), hn::LoadU(doubles, y + i + lanes), b0, b1);
  }
  finish(a0, a1, b0, b1, top, sum);
}

bool estimate_line(const double* x, int x_top, const char* x_ahead, const double* y, int y_top,
                   const char* y_ahead, std::size_t rows, bool guessed, LongSum* sums) {
  static_assert(estimate_bits < 2 * captured);
  const std::size_t lanes = hn::Lanes(doubles);
  const auto high = [](int top) HWY_ATTR { return start(top - captured); };
  const auto low = [](int top) HWY_ATTR { return start(top - 2 * captured); };
  const auto flush = [&](Doubles a, Doubles b, int top, LongSum& sum)
                         HWY_ATTR { finish(a, b, high(top), low(top), top, sum); };
  for (std::size_t i = 0; i < rows;) {
    auto xx0 = high(2 * x_top), xx1 = low(2 * x_top), x0 = high(x_top), x1 = low(x_top);
    auto xy0 = high(x_top + y_top), xy1 = low(x_top + y_top), y0 = high(y_top), y1 = low(y_top);
    for (const std::size_t end = std::min(rows, i + lane_terms * lanes); i < end; i += lanes) {
      hwy::Prefetch(x_ahead + 8 * i);
      hwy::Prefetch(y_ahead + 8 * i);
      const auto u = hn::LoadU(doubles, x + i), v = hn::LoadU(doubles, y + i);
      add_short(u, u, xx0, xx1);
      add_term(u, x0, x1);
      add_short(u, v, xy0, xy1);
      add_term(v, y0, y1);
    }
    if (guessed && top_of(hn::Sub(xx0, high(2 * x_top)), rows) > x_top) return false;
    flush(xx0, xx1, 2 * x_top, sums[0]);
    flush(x0, x1, x_top, sums[1]);
    flush(xy0, xy1, x_top + y_top, sums[3]);
    flush(y0, y1, y_top, sums[4]);
  }
  return true;
}

void add_products(const double* x, const Extent& x_extent, const double* y, const Extent& y_extent,
                  std::size_t rows, const char* ahead, LongSum& sum) {
  const int top = x_extent.top + y_extent.top;
  if (x_extent.last_bit() + y_extent.last_bit() >= top - 2 * captured) {
    add_short_products(x, y, top, rows, ahead, sum);  // Floats, counts, ones.
    return;
  }
  const std::size_t lanes = hn::Lanes(doubles);
  auto a0 = start(top - captured), a1 = start(top - 2 * captured), b0 = a0, b1 = a1;
  auto a2 = start(top - 53 - captured), a3 = start(top - 53 - 2 * captured), b2 = a2, b3 = a3;
#pragma GCC unroll 2
  for (std::size_t i = 0; i < rows; i += 2 * lanes) {
    hwy::Prefetch(ahead + 8 * i);
    add_long(hn::LoadU(doubles, x + i), hn::LoadU(doubles, y + i), a0, a1, a2, a3);
    add_long(hn::LoadU(doubles, x + i + lanes), hn::LoadU(doubles, y + i + lanes), b0, b1, b2, b3);
  }
  finish(a0, a1, b0, b1, top, sum);
  finish(a2, a3, b2, b3, top - 53, sum);
}

void split_products(const double* x, const double* y, std::size_t rows, double* rounded,
                    double* errors) {
  for (std::size_t i = 0; i < rows; i += hn::Lanes(doubles)) {
    const Doubles a = hn::LoadU(doubles, x + i);
    const Doubles b = hn::LoadU(doubles, y + i);
    const Doubles product = hn::Mul(a, b);
    hn::StoreU(product, doubles, rounded + i);
    hn::StoreU(hn::MulSub(a, b, product), doubles, errors + i);
  }
}

#else
constexpr std::nullptr_t typical_top = nullptr, estimate_line = nullptr, add_products = nullptr,
                         split_products = nullptr;
#endif

Simd loops() {
  const bool one_round = hn::Lanes(doubles) >= 4;  // Of estimate_line, which can then withhold all.
  return {extent,        widen,     to_digits,    typical_top,
          estimate_line, one_round, add_products, split_products};
}

}  // namespace
}  // namespace lsqed::runtime::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lsqed::runtime::kernel {

Simd best_simd() { return LSQED_DISPATCH(loops)(); }

}  // namespace lsqed::runtime::kernel
#endif
