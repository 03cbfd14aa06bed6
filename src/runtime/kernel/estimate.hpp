// The sums that a line's coefficients need, to 87 bits with a known error, in one pass over the
// rows where they lie. That is usually enough to tell how the coefficients round.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "runtime/kernel/block.hpp"
#include "runtime/kernel/long_sum.hpp"

namespace lsqed::runtime::kernel {

/// The sums of products of [x, 1, y] but for y², with each column divided by a power of two that
/// brings its sum of squares below 1.
class Estimate {
 public:
  static constexpr int precision = 126;                         ///< Bits after the point.
  static constexpr int error_bits = precision - estimate_bits;  ///< Errors are under 2^this.

  /// From the sources of x and y. None for values that are huge or not finite, and on a
  /// processor without fused multiply-add.
  static std::optional<Estimate> of(std::span<const SourceColumn> sources, std::size_t rows,
                                    unsigned threads);

  /// The power of two that column i was divided by, but for a factor that all share.
  int exponent(std::size_t i) const { return tops_[i]; }

  /// For j <= i, in units of 2^-precision.
  Int128 sum(std::size_t i, std::size_t j) const;

 private:
  static std::optional<Estimate> of_range(std::span<const SourceColumn> sources, std::size_t first,
                                          std::size_t end);

  /// Each is false for values that are too large.
  bool measure(const Simd& simd, Block& block, std::size_t column);
  bool add(const Simd& simd, Block& x, Block& y, bool has_last);

  std::size_t rows_ = 0;
  std::array<int, 3> tops_{-max_top, 1, -max_top};
  std::vector<LongSum> sums_ = std::vector<LongSum>(triangle(2, 2));
};

}  // namespace lsqed::runtime::kernel
