// Sums of products over a panel, to about twice the precision of a double. Included as tiles.hpp
// is.
#if defined(LSQED_ANCHORED_SUM_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef LSQED_ANCHORED_SUM_TOGGLE
#undef LSQED_ANCHORED_SUM_TOGGLE
#else
#define LSQED_ANCHORED_SUM_TOGGLE
#endif

#include <hwy/highway.h>

#include <cmath>
#include <cstddef>

#include "runtime/kernel/panel_loops.hpp"
#include "runtime/kernel/simd.hpp"
#include "runtime/kernel/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace lsqed::runtime::kernel::HWY_NAMESPACE {

#if HWY_NATIVE_FMA && HWY_TARGET != HWY_SCALAR

static_assert(panel_rows / lanes <= 128 && panel_rows == root_of_panel_rows * root_of_panel_rows);

/// The vectors in `row_multiple` rows. Each has sums of its own, so that none waits for another.
inline constexpr std::size_t strands = row_multiple / lanes;

HWY_INLINE void each_strand(auto visit) {
#pragma GCC unroll 8
  for (std::size_t k = 0; k < strands; ++k) visit(k);
}

HWY_INLINE Doubles load(const double* column, std::size_t row, std::size_t strand) {
  return hn::LoadU(doubles, column + row + strand * lanes);
}

HWY_INLINE void store(Doubles v, double* column, std::size_t row, std::size_t strand) {
  hn::StoreU(v, doubles, column + row + strand * lanes);
}

HWY_INLINE double total(Doubles v) { return hn::GetLane(hn::SumOfLanes(doubles, v)); }

/// high + low in each lane.
struct LongLanes {
  Doubles high;
  Doubles low;
};

/// As two_sum.
HWY_INLINE LongLanes exact_sum(Doubles a, Doubles b) {
  const Doubles sum = hn::Add(a, b);
  const Doubles from_b = hn::Sub(sum, a);
  return {sum, hn::Add(hn::Sub(a, hn::Sub(sum, from_b)), hn::Sub(b, from_b))};
}

HWY_INLINE LongLanes exact_product(Doubles a, Doubles b) {
  const Doubles product = hn::Mul(a, b);
  return {product, hn::MulSub(a, b, product)};
}

/// A sum of products whose magnitudes, over all lanes, add up to at most t.
///
/// `high` starts at the anchor 4t and so stays between 3t and 5t. By Sterbenz's lemma the change
/// that a term makes to it is exact, as is its final distance from the anchor. Those distances are
/// multiples of the spacing of doubles at 3t, and total at most t, so they too add exactly.
///
/// What a term leaves over is at most 5ut, and is rounded once. The k-th addition to `low` errs by
/// at most 5ku²t. After N terms a lane has erred by 5u²t(N + N(N + 1)/2) < 3u²t(N + 2)².
///
/// A panel has L lanes of N = 256/L terms, and L >= 2: under 101,400 u²t. Adding the lows of the
/// lanes takes up to 4 levels of 256 · 5u²t, and the total stays under 2^17 u²t.
///
/// Where a factor has a low part of up to 3u of its high one, those parts' products add 3ut to all
/// that is left over, and each term has a second rounding. Together with the roundings that made
/// the low parts, that is under 4,000 u²t more, and the same limit holds.
struct AnchoredSum {
  Doubles high;
  Doubles low;

  static HWY_INLINE Doubles anchor(double t) { return hn::Set(doubles, 4 * t); }
  static HWY_INLINE AnchoredSum start(double t) { return {anchor(t), hn::Zero(doubles)}; }

  /// Adds x · y to `high`, and returns what that missed.
  HWY_INLINE Doubles add_to_high(Doubles x, Doubles y) {
    const Doubles next = hn::MulAdd(x, y, high);
    const Doubles missed = hn::MulAdd(x, y, hn::Sub(high, next));
    high = next;
    return missed;
  }

  /// The same for x alone, where what is missed is exact.
  HWY_INLINE Doubles add_to_high(Doubles x) {
    const Doubles next = hn::Add(high, x);
    const Doubles missed = hn::Add(x, hn::Sub(high, next));
    high = next;
    return missed;
  }

  HWY_INLINE void add(Doubles x, Doubles y) { low = hn::Add(low, add_to_high(x, y)); }

  HWY_INLINE void add(LongLanes x, Doubles y) {
    low = hn::Add(low, hn::MulAdd(x.low, y, add_to_high(x.high, y)));
  }

  HWY_INLINE void add(Doubles x) { low = hn::Add(low, add_to_high(x)); }

  HWY_INLINE Doubles gain(double t) const { return hn::Sub(high, anchor(t)); }
};

/// The 2^-1000 stands for the squares that underflow.
HWY_INLINE double norm_of(Doubles squares) { return std::sqrt(total(squares) + 0x1p-1000); }

HWY_INLINE Doubles sum_of_strands(Doubles (&parts)[strands]) {
  for (std::size_t half = strands / 2; half != 0; half /= 2)
    for (std::size_t k = 0; k < half; ++k) parts[k] = hn::Add(parts[k], parts[k + half]);
  return parts[0];
}

HWY_INLINE DoubleDouble total(const AnchoredSum (&sums)[strands], double t) {
  Doubles gains[strands], lows[strands];
  each_strand([&](std::size_t k) HWY_ATTR {
    gains[k] = sums[k].gain(t);
    lows[k] = sums[k].low;
  });
  return two_sum(total(sum_of_strands(gains)), total(sum_of_strands(lows)));
}

#endif

}  // namespace lsqed::runtime::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
