// Exact sums of u · zᵢ · zⱼ from the kernel for two factors: u · zᵢ is split into two doubles.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "runtime/kernel/block.hpp"

namespace lsqed::runtime::kernel {

class WeightedColumns {
 public:
  WeightedColumns();

  /// Adds the weighted products of one block of rows to a lower triangle of sums. The last of the
  /// columns is that of the ones. All have been measured, and found finite.
  void add_products(const Simd& simd, std::span<Block> columns, Block& weights, std::size_t rows,
                    std::span<LongSum> sums);

 private:
  struct Halves {
    double values[2][block_rows];
    Block block;
  };

  std::unique_ptr<Halves> halves_;
};

}  // namespace lsqed::runtime::kernel
