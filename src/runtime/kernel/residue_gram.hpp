// All the products of many columns at once, in half the operations that a pair at a time takes.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "runtime/kernel/long_sum.hpp"

namespace lsqed::runtime::kernel {

/// The place of (i, j), with j <= i, in a lower triangle stored by rows.
constexpr std::size_t triangle(std::size_t i, std::size_t j) { return i * (i + 1) / 2 + j; }

inline constexpr int fixed_point_bits = 66;

/// A block of multiples of 2^(top - fixed_point_bits) with |x| < 2^top.
struct FixedPointColumn {
  const double* values;
  int top;
  const char* ahead;  ///< A block to fetch into the cache meanwhile.
  std::size_t index;  ///< Among all the columns; increasing.
};

/// Adds the sums of products of each pair of `columns` to the lower triangle `sums`.
using ResidueGram = void (*)(std::span<const FixedPointColumn> columns, std::size_t rows,
                             std::vector<double>& scratch, std::span<LongSum> sums);

/// Null where the processor lacks fused multiply-add on four lanes.
ResidueGram best_residue_gram();

}  // namespace lsqed::runtime::kernel
