// The residuals of a panel, and their products with its columns. Included as tiles.hpp is.
#if defined(LSQED_RESIDUAL_LOOPS_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef LSQED_RESIDUAL_LOOPS_TOGGLE
#undef LSQED_RESIDUAL_LOOPS_TOGGLE
#else
#define LSQED_RESIDUAL_LOOPS_TOGGLE
#endif

#include <hwy/highway.h>

#include <hwy/cache_control.h>

#include <cmath>
#include <cstddef>

#include "runtime/kernel/anchored_sum.hpp"

HWY_BEFORE_NAMESPACE();
namespace lsqed::runtime::kernel::HWY_NAMESPACE {

#if HWY_NATIVE_FMA && HWY_TARGET != HWY_SCALAR

/// Fetches the next panel a cache line at a time. Each of a pass's two loops takes half of the
/// lines, so that memory is never idle.
class Lookahead {
 public:
  explicit Lookahead(const DataPanel& panel)
      : ahead_(panel.ahead), bytes_(sizeof(double) * panel.rows) {}

  /// At most twice for each column and `row_multiple` rows.
  HWY_INLINE void operator()() {
    hwy::Prefetch(*ahead_ + offset_);
    offset_ += sizeof(double) * row_multiple / 2;
    if (offset_ != bytes_) return;
    offset_ = 0;
    ++ahead_;
  }

 private:
  const char* const* ahead_;
  std::size_t bytes_;
  std::size_t offset_ = 0;
};

template <class Columns>
HWY_INLINE void combine_long(const Columns& panel, const double* factors, double bound,
                             double* high, double* low, auto&& fetch) {
  for (std::size_t row = 0; row < panel.rows; row += row_multiple) {
    AnchoredSum sums[strands];
    each_strand([&](std::size_t k) HWY_ATTR { sums[k] = AnchoredSum::start(bound); });
    for (std::size_t j = 0; j < panel.columns; ++j) {
      fetch();
      const Doubles factor = hn::Set(doubles, factors[j]);
      each_strand([&](std::size_t k)
                      HWY_ATTR { sums[k].add(factor, load(panel.column(j), row, k)); });
    }
    each_strand([&](std::size_t k) HWY_ATTR {
      const LongLanes sum = exact_sum(sums[k].gain(bound), sums[k].low);
      store(sum.high, high, row, k);
      store(sum.low, low, row, k);
    });
  }
}

/// The same with factors of two doubles. The leading sum is exact, since a second one takes all
/// that it misses: three terms for each column, within `leftover_share` of the bound in all.
///
/// In units of u² times that smaller bound: column k errs by 5 in `third`, by 10 + 15 in adding up
/// the three, and by 15k in `low`. The last addition errs by 15n, and by u² of the row itself.
/// For n columns the units come to 7.5n² + 52.5n < 9(n + 3)².
inline void combine_longer(const DataPanel& panel, const double* factors, const double* low_factors,
                           double bound, double* high, double* low) {
  constexpr std::size_t at_once = 2;  // More would not fit in the registers.
  const double small_bound = leftover_share(panel.columns) * bound;
  for (std::size_t row = 0; row < panel.rows; row += at_once * lanes) {
    AnchoredSum large[at_once], small[at_once];
    for (std::size_t k = 0; k < at_once; ++k) {
      large[k] = AnchoredSum::start(bound);
      small[k] = AnchoredSum::start(small_bound);
    }
    for (std::size_t j = 0; j < panel.columns; ++j) {
#pragma GCC unroll 2
      for (std::size_t k = 0; k < at_once; ++k) {
        const Doubles value = load(panel.column(j), row, k);
        const LongLanes product = exact_product(hn::Set(doubles, factors[j]), value);
        const Doubles first = small[k].add_to_high(large[k].add_to_high(product.high));
        const Doubles second = small[k].add_to_high(product.low);
        const Doubles third = small[k].add_to_high(hn::Set(doubles, low_factors[j]), value);
        small[k].low = hn::Add(small[k].low, hn::Add(hn::Add(first, second), third));
      }
    }
    for (std::size_t k = 0; k < at_once; ++k) {
      const LongLanes gains = exact_sum(large[k].gain(bound), small[k].gain(small_bound));
      const LongLanes sum = exact_sum(gains.high, hn::Add(gains.low, small[k].low));
      store(sum.high, high, row, k);
      store(sum.low, low, row, k);
    }
  }
}

/// x · (high + low), where the magnitudes of the terms add up to at most `bound`.
HWY_INLINE DoubleDouble long_dot(const double* x, const double* high, const double* low,
                                 std::size_t rows, double bound, Lookahead& fetch) {
  AnchoredSum sums[strands];
  each_strand([&](std::size_t k) HWY_ATTR { sums[k] = AnchoredSum::start(bound); });
  for (std::size_t row = 0; row < rows; row += row_multiple) {
    fetch();
    each_strand([&](std::size_t k) HWY_ATTR {
      sums[k].add(LongLanes{load(high, row, k), load(low, row, k)}, load(x, row, k));
    });
  }
  return total(sums, bound);
}

/// Numbers of two doubles, one for each row of a panel.
struct LongColumn {
  HWY_ALIGN double high[panel_rows];
  HWY_ALIGN double low[panel_rows];
};

/// Writes each residual times its weight, and returns the weighted norm of the residuals. Their
/// low parts are replaced too: with s for weight · r, weight · r² ≈ r.high · (s.high + r.low).
HWY_INLINE double weigh_residuals(const DataPanel& panel, LongColumn& r, LongColumn& weighted) {
  Doubles squares[strands];
  each_strand([&](std::size_t k) HWY_ATTR { squares[k] = hn::Zero(doubles); });
  for (std::size_t row = 0; row < panel.rows; row += row_multiple) {
    each_strand([&](std::size_t k) HWY_ATTR {
      const Doubles weight =
          panel.weights == nullptr ? hn::Set(doubles, 1) : load(panel.weights, row, k);
      const Doubles high = load(r.high, row, k), low = load(r.low, row, k);
      const LongLanes product = exact_product(weight, high);
      const Doubles rest = hn::MulAdd(weight, low, product.low);
      store(product.high, weighted.high, row, k);
      store(rest, weighted.low, row, k);
      store(hn::MulAdd(weight, low, rest), r.low, row, k);
      squares[k] = hn::MulAdd(product.high, high, squares[k]);
    });
  }
  return norm_of(sum_of_strands(squares));
}

inline void add_gradient(const DataPanel& panel, const double* factors, const double* low_factors,
                         DoubleDouble* sums) {
  const std::size_t last = panel.columns - 1;
  double bound = 0;
  for (std::size_t j = 0; j <= last; ++j) bound += std::abs(factors[j]) * panel.norms[j];
  LongColumn r, weighted;
  Lookahead fetch(panel);
  if (low_factors == nullptr)
    combine_long(panel, factors, bound, r.high, r.low, fetch);
  else
    combine_longer(panel, factors, low_factors, bound, r.high, r.low);
  const double norm = weigh_residuals(panel, r, weighted);
  for (std::size_t j = 0; j < last; ++j) {
    sums[j] = sums[j] + long_dot(panel.column(j), weighted.high, weighted.low, panel.rows,
                                 panel.norms[j] * norm, fetch);
  }
  sums[last] = sums[last] + long_dot(r.high, weighted.high, r.low, panel.rows, norm * norm, fetch);
}

/// A product of 2^-900 or more has no bit below 2^-1006, so its error cannot underflow to zero.
/// A sum less the larger of its terms is exact, and so gives back the other only if the sum is too.
inline bool add_exactly(double factor, const double* x, std::size_t rows, double* sums) {
  const Doubles zero = hn::Zero(doubles), least = hn::Set(doubles, 0x1p-900);
  auto exact = hn::Eq(zero, zero);
  for (std::size_t row = 0; row < rows; row += lanes) {
    const Doubles value = load(x, row, 0), before = load(sums, row, 0);
    const auto [product, error] = exact_product(hn::Set(doubles, factor), value);
    const Doubles after = hn::Add(before, product);
    store(after, sums, row, 0);
    exact = hn::And(exact, hn::Or(hn::Gt(hn::Abs(product), least), hn::Eq(value, zero)));
    exact = hn::And(exact, hn::Eq(error, zero));
    exact = hn::And(exact, hn::Eq(hn::Sub(after, before), product));
    exact = hn::And(exact, hn::Eq(hn::Sub(after, product), before));
  }
  return hn::AllTrue(doubles, exact);
}

#endif

}  // namespace lsqed::runtime::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
