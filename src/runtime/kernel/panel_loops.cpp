#include "runtime/kernel/panel_loops.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>

#include "runtime/kernel/highway.hpp"
#include "runtime/kernel/residue_gram.hpp"
#include "runtime/kernel/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernel/panel_loops.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "runtime/kernel/anchored_sum.hpp"
#include "runtime/kernel/residual_loops.hpp"
#include "runtime/kernel/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace lsqed::runtime::kernel::HWY_NAMESPACE {
namespace {

#if HWY_NATIVE_FMA && HWY_TARGET != HWY_SCALAR

/// Writes from − shift, as `scaled` has it. Its norm is the root of Σ weighted(it) · it.
HWY_INLINE Spread copy_column(const double* from, double shift, std::size_t rows, double* to,
                              auto scaled, auto weighted) {
  Doubles squares[strands], largest[strands];
  each_strand([&](std::size_t k) HWY_ATTR {
    squares[k] = hn::Zero(doubles);
    largest[k] = hn::Zero(doubles);
  });
  const Doubles origin = hn::Set(doubles, shift);
  for (std::size_t row = 0; row < rows; row += row_multiple) {
    each_strand([&](std::size_t k) HWY_ATTR {
      const Doubles value = hn::Sub(load(from, row, k), origin);
      store(scaled(value, row + k * lanes), to, row, k);
      squares[k] = hn::MulAdd(weighted(value, row + k * lanes), value, squares[k]);
      largest[k] = hn::Max(largest[k], hn::Abs(value));
    });
  }
  for (std::size_t k = 1; k < strands; ++k) largest[0] = hn::Max(largest[0], largest[k]);
  return {norm_of(sum_of_strands(squares)), hn::GetLane(hn::MaxOfLanes(doubles, largest[0]))};
}

Spread subtract(const double* from, double shift, const RowScales& by, std::size_t rows,
                double* to) {
  if (by.weights == nullptr) return copy_column(from, shift, rows, to, unweighted, unweighted);
  const auto times = [](const double* column) {
    return [column](Doubles value, std::size_t row)
               HWY_ATTR { return hn::Mul(value, load(column, row, 0)); };
  };
  return copy_column(from, shift, rows, to, times(by.scales), times(by.weights));
}

constexpr hn::RebindToSigned<decltype(doubles)> patterns;

HWY_INLINE auto pattern_of(double value) {
  return hn::Set(patterns, std::bit_cast<std::int64_t>(value));
}

// By their bits, since denormals-are-zero would hide a subnormal weight.
std::optional<WeightSum> sum_weights(const double* weights, std::size_t rows) {
  const auto least = pattern_of(std::numeric_limits<double>::min());
  const auto most = pattern_of(largest_weight);
  Doubles roughly[strands];
  each_strand([&](std::size_t k) HWY_ATTR { roughly[k] = hn::Zero(doubles); });
  std::size_t zeros = 0, out_of_range = 0;
  for (std::size_t row = 0; row < rows; row += row_multiple) {
    each_strand([&](std::size_t k) HWY_ATTR {
      const auto bits = hn::BitCast(patterns, load(weights, row, k));
      zeros += hn::CountTrue(patterns, hn::Eq(bits, hn::Zero(patterns)));
      out_of_range += hn::CountTrue(patterns, hn::Or(hn::Lt(bits, least), hn::Gt(bits, most)));
      roughly[k] = hn::Add(roughly[k], load(weights, row, k));
    });
  }
  if (out_of_range != zeros) return std::nullopt;

  const double bound = total(sum_of_strands(roughly));
  AnchoredSum sums[strands];
  each_strand([&](std::size_t k) HWY_ATTR { sums[k] = AnchoredSum::start(bound); });
  for (std::size_t row = 0; row < rows; row += row_multiple)
    each_strand([&](std::size_t k) HWY_ATTR { sums[k].add(load(weights, row, k)); });
  return WeightSum{total(sums, bound), rows - zeros};
}

void take_roots(const double* weights, std::size_t rows, double* roots) {
  for (std::size_t row = 0; row < rows; row += lanes)
    store(hn::Sqrt(load(weights, row, 0)), roots, row, 0);
}

// The biased exponent of the scale is the mean of the weight's and that of 1, rounded down.
void split_weights(const double* weights, std::size_t rows, double* scales, double* rests) {
  constexpr hn::RebindToUnsigned<decltype(doubles)> words;
  const auto one = hn::BitCast(words, pattern_of(1));
  for (std::size_t row = 0; row < rows; row += lanes) {
    const Doubles weight = load(weights, row, 0);
    const auto bits = hn::BitCast(words, weight);
    const auto scale = hn::ShiftLeft<52>(hn::ShiftRight<53>(hn::Add(bits, one)));
    const auto rest = hn::Sub(bits, hn::ShiftLeft<1>(hn::Sub(scale, one)));
    const auto is_zero = hn::Eq(weight, hn::Zero(doubles));
    store(hn::IfThenZeroElse(is_zero, hn::BitCast(doubles, scale)), scales, row, 0);
    store(hn::BitCast(doubles, rest), rests, row, 0);
  }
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
void add_long_tiles(const DataPanel& panel, auto weighted, DoubleDouble* sums) {
  const auto bound = [&](std::size_t i, std::size_t j) { return panel.norms[i] * panel.norms[j]; };
  multiply_in_tiles<Side>(
      panel.columns, panel.rows, [&](std::size_t j) { return panel.column(j); }, weighted,
      [&](std::size_t i, std::size_t j) HWY_ATTR { return AnchoredSum::start(bound(i, j)); },
      [&](std::size_t i, std::size_t j, AnchoredSum sum) HWY_ATTR {
        DoubleDouble& so_far = sums[triangle(i, j)];
        so_far = so_far + two_sum(total(sum.gain(bound(i, j))), total(sum.low));
      },
      prefetcher(panel));
}

/// Four long sums and their operands fit in the registers, and so do the six of a line.
void add_long_gram(const DataPanel& panel, DoubleDouble* sums) {
  const auto weighted = [weights = panel.weights](Doubles value, std::size_t row)
                            HWY_ATTR { return exact_product(load(weights, row, 0), value); };
  if (panel.weights != nullptr)
    add_long_tiles<2>(panel, weighted, sums);
  else if (panel.columns == 3)
    add_long_tiles<3>(panel, unweighted, sums);
  else
    add_long_tiles<2>(panel, unweighted, sums);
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

void combine_matrix_long(const Panel& panel, const double* factors, double bound, double* high,
                         double* low) {
  combine_long(panel, factors, bound, high, low, [] {});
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
  static constexpr PanelLoops loops{sum_weights,    take_roots,          split_weights, subtract,
                                    add_plain_gram, add_long_gram,       add_gradient,  add_exactly,
                                    combine,        combine_matrix_long, invert_factor};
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
