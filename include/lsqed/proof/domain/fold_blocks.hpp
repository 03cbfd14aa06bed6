#pragma once

#include <cstddef>

#include <lsqed/proof/domain/survey.hpp>

// A Fold cannot see how many rows are to come, so its sum over m rows is on the way to that over
// more. One run can then stand for a whole block of row counts.

namespace lsqed::ranged {

/// As many counts as leave clang the steps for 10,000 rows.
inline constexpr std::size_t counts_in_block = 2000;

/// The counts at which blocks end.
constexpr Domain in_blocks(Domain domain) {
  const RowCounts all = domain.rows;
  const std::size_t span = counts_in_block * all.step;
  domain.rows = {all.first + (all.last - all.first) % span, all.last, span};
  return domain;
}

/// Ranges have their own. <algorithm> would slow every program that includes lsqed.
constexpr double max(double a, double b) { return a < b ? b : a; }

/// Runs a Fold once, and finishes it at each count of the block that ends at x.size(). Returns the
/// largest of each output, which on ranges also has the largest of their errors.
template <class Single>
struct BlockOfFold {
  template <class T, class... More>
    requires(sizeof...(More) == (Single::shape.form == Form::step ? 1 : 0))
  constexpr auto operator()(const auto& x, const auto& y, const auto& w, const T& b,
                            const More&... more) const {
    constexpr RowCounts all = Single::counts;
    const std::size_t m = x.size();
    const std::size_t before_last = (counts_in_block - 1) * all.step;
    std::size_t next = m - all.first > before_last ? m - before_last : all.first;
    Vector<decltype(cast<double>(b)), Single::shape.outputs()> largest;
    auto sum = Single::function.start(w);
    for (std::size_t i = 0; i < m; ++i) {
      sum = Single::function.with_row(sum, x[i], y[i], w, b);
      if (i + 1 != next) continue;
      std::size_t k = 0;
      const auto keep = [&](const auto& value) {
        const ElementOf<decltype(largest)> widened = value;
        if (k == largest.size()) largest.push_back(widened);
        largest[k] = max(largest[k], widened);
        ++k;
      };
      each_number(Single::function.result(sum, static_cast<T>(next), w, b, more...), keep);
      next += all.step;
    }
    return largest;
  }
};

/// The job itself; or that job in blocks, for a Fold with more row counts than can be run singly.
template <class Single>
constexpr auto affordable() {
  if constexpr (IsFold<typename Single::Callable> && Single::is_over_budget)
    return Job<BlockOfFold<Single>{}, typename Single::Ranged, in_blocks(Single::domain())>{};
  else
    return Single{};
}

}  // namespace lsqed::ranged
