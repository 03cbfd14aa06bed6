#include "runtime/kernel/estimate.hpp"

#include <algorithm>
#include <bit>

#include "runtime/shares.hpp"

namespace lsqed::runtime::kernel {

Int128 Estimate::sum(std::size_t i, std::size_t j) const {
  const int row_bits = static_cast<int>(std::bit_width(rows_));
  // A term errs by under 2^-88 + 2^-96, which leaves `error_bits` ample room for the truncation.
  return sums_[triangle(i, j)].in_units(tops_[i] + tops_[j] + row_bits - precision);
}

std::optional<Estimate> Estimate::of(std::span<const SourceColumn> sources, std::size_t rows,
                                     unsigned threads) {
  if (threads <= 1) return of_range(sources, 0, rows);
  auto parts = in_shares(rows, block_rows, threads, [&](std::size_t first, std::size_t end) {
    return of_range(sources, first, end);
  });
  if (!std::ranges::all_of(parts, [](const auto& part) { return part.has_value(); }))
    return std::nullopt;
  Estimate& all = *parts.front();
  for (const auto& part : std::span(parts).subspan(1)) {
    all.rows_ += part->rows_;
    std::ranges::transform(all.tops_, part->tops_, all.tops_.begin(), std::ranges::max);
    for (std::size_t k = 0; k < all.sums_.size(); ++k) all.sums_[k] += part->sums_[k];
  }
  return std::move(all);
}

std::optional<Estimate> Estimate::of_range(std::span<const SourceColumn> sources, std::size_t first,
                                           std::size_t end) {
  const Simd simd = best_simd();
  if (simd.estimate_line == nullptr) return std::nullopt;
  Block x, y;
  Estimate result;
  result.rows_ = end - first;
  result.sums_[triangle(1, 1)].add(result.rows_, 0);
  for (std::size_t row = first; row < end; row += block_rows) {
    x.load(simd, sources[0], 0, row, end);
    y.load(simd, sources[1], 1, row, end);
    if (!result.add(simd, x, y, row != first)) return std::nullopt;
  }
  return result;
}

bool Estimate::measure(const Simd& simd, Block& block, std::size_t column) {
  const bool fits = block.measure_top(simd);
  tops_[column] = std::max(tops_[column], block.top());
  return fits;
}

/// A line's own sum of squares checks the top of x, so that of the last block is tried first.
bool Estimate::add(const Simd& simd, Block& x, Block& y, bool has_last) {
  if (!measure(simd, y, 2)) return false;
  if (has_last && simd.checks_guesses && x.estimate_line(simd, y, true, sums_.data())) return true;
  return measure(simd, x, 0) && x.estimate_line(simd, y, false, sums_.data());
}

}  // namespace lsqed::runtime::kernel
