#include "runtime/kernel/weighted_columns.hpp"

#include <algorithm>

#include <lsqed/exact/fraction.hpp>

namespace lsqed::runtime::kernel {
namespace {

/// Whether the product of two such values, and its rounding error, are zero or normal numbers. The
/// two then sum to it exactly in any rounding mode, with or without flush-to-zero.
bool is_moderate(const Block& block) {
  constexpr int reach = 450;
  const Extent& extent = block.extent();
  return extent.precision == 0 || (extent.top <= reach && extent.bottom >= -reach);
}

/// In integers, for values of any size.
void add_triple_products(const double* u, const double* a, const double* b, std::size_t rows,
                         LongSum& sum) {
  for (std::size_t row = 0; row < rows; ++row)
    sum.add_product(decompose(a[row]), decompose(b[row]), decompose(u[row]));
}

/// Adds the products of one factor with each of some columns.
void add_row(const Simd& simd, Block& factor, std::span<Block> columns, LongSum* sums) {
  if (factor.extent().precision == 0) return;
  for (std::size_t j = 0; j < columns.size(); ++j) factor.add_products(simd, columns[j], sums[j]);
}

}  // namespace

WeightedColumns::WeightedColumns() : halves_(std::make_unique_for_overwrite<Halves>()) {}

void WeightedColumns::add_products(const Simd& simd, std::span<Block> columns, Block& weights,
                                   std::size_t rows, std::span<LongSum> sums) {
  const double* const u = weights.values();
  const bool moderate = is_moderate(weights) && std::ranges::all_of(columns, is_moderate);
  if (!moderate || simd.split_products == nullptr) {
    for (std::size_t i = 0; i < columns.size(); ++i)
      for (std::size_t j = 0; j <= i; ++j)
        add_triple_products(u, columns[i].values(), columns[j].values(), rows,
                            sums[triangle(i, j)]);
    return;
  }

  for (Block& column : columns) column.separate(simd, false);
  weights.separate(simd, false);
  const std::size_t ones = columns.size() - 1;
  add_row(simd, weights, columns, &sums[triangle(ones, 0)]);
  auto& [halves, block] = *halves_;
  for (std::size_t i = 0; i < ones; ++i) {
    simd.split_products(u, columns[i].values(), padded(rows), halves[0], halves[1]);
    for (const double* const half : halves) {
      block.load(simd, {half}, 0, 0, rows);
      block.measure(simd);
      block.separate(simd, false);
      add_row(simd, block, columns.first(i + 1), &sums[triangle(i, 0)]);
    }
  }
}

}  // namespace lsqed::runtime::kernel
