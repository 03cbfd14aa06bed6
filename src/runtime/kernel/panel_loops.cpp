#include "runtime/kernel/panel_loops.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/kernel/highway.hpp"
#include "runtime/kernel/residue_gram.hpp"
#include "runtime/kernel/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernel/panel_loops.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "runtime/kernel/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace lsqed::runtime::kernel::HWY_NAMESPACE {
namespace {

#if HWY_NATIVE_FMA && HWY_TARGET != HWY_SCALAR

static_assert(panel_rows / lanes <= 128 && panel_rows == root_of_panel_rows * root_of_panel_rows);

/// The vectors in `row_multiple` rows. Each has sums of its own, so that none waits for another.
constexpr std::size_t strands = row_multiple / lanes;

HWY_INLINE void each_strand(auto visit) {
#pragma GCC unroll 8
  for (std::size_t k = 0; k < strands; ++k) visit(k);
}

HWY_INLINE Doubles load(const double* column, std::size_t row, std::size_t strand) {
  return hn::LoadU(doubles, column + row + strand * lanes);
}

HWY_INLINE double total(Doubles v) { return hn::GetLane(hn::SumOfLanes(doubles, v)); }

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
/// lanes takes up to 4 levels of 256 · 5u²t, and the total stays under 2^17 u²t. A gradient has 7ut
/// for 5ut and a second rounding, but with L = 16 and N = 16 that comes to under 27,000 u²t.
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

  HWY_INLINE void add(Doubles x, Doubles y) { low = hn::Add(low, add_to_high(x, y)); }

  /// For |y_low| <= 2u|y|.
  HWY_INLINE void add(Doubles x, Doubles y, Doubles y_low) {
    low = hn::Add(low, hn::MulAdd(x, y_low, add_to_high(x, y)));
  }

  HWY_INLINE Doubles gain(double t) const { return hn::Sub(high, anchor(t)); }
};

/// The 2^-1000 stands for the squares that underflow.
HWY_INLINE double norm_of(Doubles squares) { return std::sqrt(total(squares) + 0x1p-1000); }

HWY_INLINE Doubles sum_of_strands(Doubles (&parts)[strands]) {
  for (std::size_t half = strands / 2; half != 0; half /= 2)
    for (std::size_t k = 0; k < half; ++k) parts[k] = hn::Add(parts[k], parts[k + half]);
  return parts[0];
}

Spread subtract(const double* from, double shift, std::size_t rows, double* to) {
  Doubles squares[strands], largest[strands];
  each_strand([&](std::size_t k) HWY_ATTR {
    squares[k] = hn::Zero(doubles);
    largest[k] = hn::Zero(doubles);
  });
  const Doubles origin = hn::Set(doubles, shift);
  for (std::size_t row = 0; row < rows; row += row_multiple) {
    each_strand([&](std::size_t k) HWY_ATTR {
      const Doubles value = hn::Sub(load(from, row, k), origin);
      hn::StoreU(value, doubles, to + row + k * lanes);
      squares[k] = hn::MulAdd(value, value, squares[k]);
      largest[k] = hn::Max(largest[k], hn::Abs(value));
    });
  }
  for (std::size_t k = 1; k < strands; ++k) largest[0] = hn::Max(largest[0], largest[k]);
  return {norm_of(sum_of_strands(squares)), hn::GetLane(hn::MaxOfLanes(doubles, largest[0]))};
}

/// Each of the first tiles fetches the next rows of one column.
HWY_INLINE auto prefetcher(const DataPanel& panel) {
  return [&panel](std::size_t tile, std::size_t row) HWY_ATTR {
    hwy::Prefetch(panel.ahead[std::min(tile, panel.columns - 1)] + sizeof(double) * row);
  };
}

void add_plain_gram(const DataPanel& panel, DoubleDouble* sums) {
  multiply_plainly(
      panel.columns, panel.rows, [&](std::size_t j) { return panel.column(j); },
      [&](std::size_t i, std::size_t j, Doubles sum)
          HWY_ATTR { sums[triangle(i, j)].high += total(sum); },
      prefetcher(panel));
}

template <std::size_t Side>
void add_long_tiles(const DataPanel& panel, DoubleDouble* sums) {
  const auto bound = [&](std::size_t i, std::size_t j) { return panel.norms[i] * panel.norms[j]; };
  multiply_in_tiles<Side>(
      panel.columns, panel.rows, [&](std::size_t j) { return panel.column(j); },
      [&](std::size_t i, std::size_t j) HWY_ATTR { return AnchoredSum::start(bound(i, j)); },
      [&](std::size_t i, std::size_t j, AnchoredSum sum) HWY_ATTR {
        DoubleDouble& so_far = sums[triangle(i, j)];
        so_far = so_far + two_sum(total(sum.gain(bound(i, j))), total(sum.low));
      },
      prefetcher(panel));
}

/// Four long sums and their operands fit in the registers, and so do the six of a line.
void add_long_gram(const DataPanel& panel, DoubleDouble* sums) {
  (panel.columns == 3 ? add_long_tiles<3> : add_long_tiles<2>)(panel, sums);
}

template <class Columns>
void combine_long(const Columns& panel, const double* factors, double bound, double* high,
                  double* low) {
  for (std::size_t row = 0; row < panel.rows; row += row_multiple) {
    AnchoredSum sums[strands];
    each_strand([&](std::size_t k) HWY_ATTR { sums[k] = AnchoredSum::start(bound); });
    for (std::size_t j = 0; j < panel.columns; ++j) {
      const Doubles factor = hn::Set(doubles, factors[j]);
      each_strand([&](std::size_t k)
                      HWY_ATTR { sums[k].add(factor, load(panel.column(j), row, k)); });
    }
    each_strand([&](std::size_t k) HWY_ATTR {  // As two_sum.
      const Doubles a = sums[k].gain(bound), b = sums[k].low;
      const Doubles sum = hn::Add(a, b);
      const Doubles from_b = hn::Sub(sum, a);
      const Doubles error = hn::Add(hn::Sub(a, hn::Sub(sum, from_b)), hn::Sub(b, from_b));
      hn::StoreU(sum, doubles, high + row + k * lanes);
      hn::StoreU(error, doubles, low + row + k * lanes);
    });
  }
}

/// x · (high + low), where `bound` is ‖x‖‖high‖.
HWY_INLINE DoubleDouble long_dot(const double* x, const double* high, const double* low,
                                 std::size_t rows, double bound, const char* ahead) {
  AnchoredSum sums[strands];
  each_strand([&](std::size_t k) HWY_ATTR { sums[k] = AnchoredSum::start(bound); });
  for (std::size_t row = 0; row < rows; row += row_multiple) {
    hwy::Prefetch(ahead + sizeof(double) * row);
    hwy::Prefetch(ahead + sizeof(double) * (row + row_multiple / 2));
    each_strand([&](std::size_t k) HWY_ATTR {
      sums[k].add(load(x, row, k), load(high, row, k), load(low, row, k));
    });
  }
  Doubles gains[strands], lows[strands];
  each_strand([&](std::size_t k) HWY_ATTR {
    gains[k] = sums[k].gain(bound);
    lows[k] = sums[k].low;
  });
  return two_sum(total(sum_of_strands(gains)), total(sum_of_strands(lows)));
}

void add_gradient(const DataPanel& panel, const double* factors, DoubleDouble* sums) {
  const std::size_t last = panel.columns - 1;
  double bound = 0;
  for (std::size_t j = 0; j <= last; ++j) bound += std::abs(factors[j]) * panel.norms[j];
  HWY_ALIGN double high[panel_rows], low[panel_rows];
  combine_long(panel, factors, bound, high, low);
  const double norm = subtract(high, 0, panel.rows, high).norm;
  for (std::size_t j = 0; j < last; ++j) {
    sums[j] = sums[j] + long_dot(panel.column(j), high, low, panel.rows, panel.norms[j] * norm,
                                 panel.ahead[j]);
  }
  for (std::size_t row = 0; row < panel.rows; ++row) low[row] *= 2;  // r² ≈ high (high + 2 low).
  sums[last] = sums[last] + long_dot(high, high, low, panel.rows, norm * norm, panel.ahead[last]);
}

/// For `row_multiple` rows: out = scale · (from + Σ factor(j) · column j), for first <= j < end.
HWY_INLINE void combine_rows(const Panel& panel, std::size_t row, std::size_t first,
                             std::size_t end, auto factor, auto from, double scale, double* out) {
  Doubles sums[strands];
  each_strand([&](std::size_t k) HWY_ATTR { sums[k] = from(k); });
  for (std::size_t j = first; j < end; ++j) {
    const Doubles times = hn::Set(doubles, factor(j));
    each_strand([&](std::size_t k) HWY_ATTR {
      sums[k] = hn::MulAdd(times, load(panel.column(j), row, k), sums[k]);
    });
  }
  each_strand([&](std::size_t k) HWY_ATTR {
    hn::StoreU(hn::Mul(sums[k], hn::Set(doubles, scale)), doubles, out + row + k * lanes);
  });
}

constexpr auto nothing = [](std::size_t) HWY_ATTR { return hn::Zero(doubles); };

void combine(const Panel& panel, const double* factors, double* out) {
  const auto factor = [&](std::size_t j) { return factors[j]; };
  for (std::size_t row = 0; row < panel.rows; row += row_multiple)
    combine_rows(panel, row, 0, panel.columns, factor, nothing, 1, out);
}

/// Column i of `scratch` becomes column i of L, from its diagonal down. Above that it is not read.
bool invert_factor(const Panel& matrix, double* scratch, double* inverse) {
  const Panel l{scratch, matrix.stride, matrix.columns, matrix.rows};
  const Panel w{inverse, matrix.stride, matrix.columns, matrix.rows};
  for (std::size_t i = 0; i < matrix.columns; ++i) {
    const auto factor = [&](std::size_t j) { return -l.column(j)[i]; };
    double pivot = matrix.column(i)[i];
    for (std::size_t j = 0; j < i; ++j) pivot -= factor(j) * factor(j);
    if (!(pivot > 0)) return false;
    const double reciprocal = 1 / std::sqrt(pivot);
    for (std::size_t row = i - i % row_multiple; row < matrix.rows; row += row_multiple) {
      const auto entries = [&](std::size_t k) HWY_ATTR { return load(matrix.column(i), row, k); };
      combine_rows(l, row, 0, i, factor, entries, reciprocal, scratch + i * l.stride);
    }
    for (std::size_t row = 0; row < i; row += row_multiple)
      combine_rows(w, row, row, i, factor, nothing, reciprocal, inverse + i * w.stride);
    inverse[i * w.stride + i] = reciprocal;
  }
  return true;
}

const PanelLoops* panel_loops() {
  static constexpr PanelLoops loops{subtract, add_plain_gram,      add_long_gram, add_gradient,
                                    combine,  combine_long<Panel>, invert_factor};
  return &loops;
}
#else
const PanelLoops* panel_loops() { return nullptr; }
#endif

}  // namespace
}  // namespace lsqed::runtime::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lsqed::runtime::kernel {

const PanelLoops* best_panel_loops() { return LSQED_DISPATCH(panel_loops)(); }

}  // namespace lsqed::runtime::kernel
#endif
