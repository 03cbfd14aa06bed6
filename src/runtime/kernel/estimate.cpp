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

  for (std::size_t row = first; row < end; row += block_rows) {
    for (std::size_t k = 0; k < sources.size(); ++k)
      blocks[k < ones ? k : y].load(simd, sources[k], k, row, end);
    const bool added = ones == 1
                           ? result.add_line(simd, blocks.get(), row != first)
                           : result.add_pairs(simd, blocks.get(), std::min(block_rows, end - row));
    if (!added) return std::nullopt;
  }
  return result;
}

bool Estimate::measure(const Simd& simd, Block* blocks, std::size_t i) {
  const bool fits = blocks[i].measure_top(simd);
  tops_[i] = std::max(tops_[i], blocks[i].top());
  return fits;
}

/// A line's own sum of squares checks the top of x, so that of the last block is tried first.
bool Estimate::add_line(const Simd& simd, Block* blocks, bool has_last) {
  const auto add = [&](bool guessed) {
    return blocks[0].estimate_line(simd, blocks[2], guessed, sums_.data());
  };
  if (!measure(simd, blocks, 2)) return false;
  if (has_last && simd.checks_guesses && add(true)) return true;
  return measure(simd, blocks, 0) && add(false);
}

bool Estimate::add_pairs(const Simd& simd, Block* blocks, std::size_t rows) {
  const std::size_t y = tops_.size() - 1, ones = y - 1;
  for (std::size_t i = 0; i <= y; ++i)
    if (i != ones && !measure(simd, blocks, i)) return false;
  blocks[ones].load_ones(rows);
  for (std::size_t i = 0; i <= y; ++i) {
    for (std::size_t j = 0; j <= i && j < ones; ++j)
      blocks[i].estimate_products(simd, blocks[j], sums_[triangle(i, j)]);
  }
  blocks[ones].estimate_products(simd, blocks[y], sums_[triangle(y, ones)]);
  return true;
}

}  // namespace lsqed::runtime::kernel
