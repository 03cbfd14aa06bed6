#include "runtime/kernel/estimate.hpp"

#include <algorithm>
#include <bit>
#include <memory>

#include "runtime/shares.hpp"

namespace lsqed::runtime::kernel {

Int128 Estimate::sum(std::size_t i, std::size_t j) const {
  const int row_bits = static_cast<int>(std::bit_width(rows_));
  // A term errs by under 2^-88 + 2^-96, which leaves `error_bits` ample room for the truncation.
  return sums_[triangle(i, j)].in_units(tops_[i] + tops_[j] + row_bits - precision);
}

std::optional<Estimate> Estimate::of(std::span<const Source> sources, std::size_t rows,
                                     unsigned threads) {
  if (threads <= 1) return of_range(sources, 0, rows);
  auto parts = in_shares(rows, block_rows, threads, [&](std::size_t first, std::size_t end) {
    return of_range(sources, first, end);
  });
  if (!std::ranges::all_of(parts, &std::optional<Estimate>::has_value)) return std::nullopt;
  Estimate& all = *parts.front();
  for (const auto& part : std::span(parts).subspan(1)) {
    all.rows_ += part->rows_;
    std::ranges::transform(all.tops_, part->tops_, all.tops_.begin(), std::ranges::max);
    for (std::size_t k = 0; k < all.sums_.size(); ++k) all.sums_[k] += part->sums_[k];
  }
  return std::move(all);
}

std::optional<Estimate> Estimate::of_range(std::span<const Source> sources, std::size_t first,
                                           std::size_t end) {
  const Simd simd = best_simd();
  if (simd.estimate_products == nullptr) return std::nullopt;
  const std::size_t ones = sources.size() - 1, y = sources.size();
  const auto blocks = std::make_unique_for_overwrite<Block[]>(y + 1);
  Estimate result;
  result.rows_ = end - first;
  result.tops_.assign(y + 1, -max_top);
  result.tops_[ones] = 1;
  result.sums_.resize(triangle(y, y));
  result.sums_[triangle(ones, ones)].add(result.rows_, 0);

  const auto measure = [&](std::size_t i) {
    const bool fits = blocks[i].measure_top(simd);
    result.tops_[i] = std::max(result.tops_[i], blocks[i].top());
    return fits;
  };
  // A line's own sum of squares checks the top of x, so that of the last block is tried first.
  bool guess = false;
  for (std::size_t row = first; row < end; row += block_rows) {
    for (std::size_t k = 0; k < sources.size(); ++k) {
      const std::size_t i = k < ones ? k : y;
      blocks[i].load(simd, sources[k], k, row, end);
      if ((i != 0 || !guess) && !measure(i)) return std::nullopt;
    }
    if (ones == 1) {
      const bool added = blocks[0].estimate_line(simd, blocks[y], guess, result.sums_.data());
      if (!added && !measure(0)) return std::nullopt;
      if (!added) blocks[0].estimate_line(simd, blocks[y], false, result.sums_.data());
      guess = simd.checks_guesses;
      continue;
    }
    blocks[ones].load_ones(std::min(block_rows, end - row));
    for (std::size_t i = 0; i <= y; ++i) {
      for (std::size_t j = 0; j <= i && j < ones; ++j)
        blocks[i].estimate_products(simd, blocks[j], result.sums_[triangle(i, j)]);
    }
    blocks[ones].estimate_products(simd, blocks[y], result.sums_[triangle(y, ones)]);
  }
  return result;
}

}  // namespace lsqed::runtime::kernel
