// The vector loops of the exact-moments kernel, chosen at run time for the processor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "runtime/kernel/long_sum.hpp"

namespace lsqed::runtime::kernel {

/// The loops take at most this many rows, in a multiple of `row_multiple`.
inline constexpr std::size_t block_rows = 512;
inline constexpr std::size_t row_multiple = 16;

constexpr std::size_t padded(std::size_t rows) {
  return (rows + row_multiple - 1) / row_multiple * row_multiple;
}

/// The most that `top - bottom` may be, and the most that |top| may be, in `add_products`.
inline constexpr int max_binades = 18;
inline constexpr int max_top = 400;

inline constexpr int estimate_bits = 87;

/// Where the bits of some doubles lie: each is 0, or has 2^bottom <= |x| < 2^top and at most
/// `precision` significant bits. Subnormal numbers count as lying in the binade of 2^-1023.
struct Extent {
  int top;
  int bottom;
  int precision;  ///< 0 when all are zero.

  /// Every value is a multiple of 2^last_bit().
  int last_bit() const { return bottom + 1 - precision; }
  bool finite() const { return top <= 1024; }
};

/// A block of doubles, each as mantissa * 256^(first + offset).
struct Digits {
  int first;
  int last;
  std::int64_t mantissas[block_rows];
  std::int64_t offsets[block_rows];
};

struct Simd {
  Extent (*extent)(const double* x, std::size_t rows);
  void (*widen)(const float* x, std::size_t rows, double* out);
  void (*to_digits)(const double* x, const Extent& extent, std::size_t rows, Digits& out);

  // The rest are null where the processor has no fused multiply-add.

  /// A t with Σ x² < min(128, rows before padding) * 4^t, unless t is beyond ±max_top.
  int (*typical_top)(const double* x, std::size_t rows);

  /// Adds x², x, xy and y to the triangle of [x, 1, y], while it fetches the blocks `ahead` into
  /// the cache. Each term errs by under 2^-estimate_bits times 2 to its factors' typical tops. If
  /// x's is `guessed`, this checks it on the way, and returns false with nothing added if it is
  /// too low.
  bool (*estimate_line)(const double* x, int x_top, const char* x_ahead, const double* y, int y_top,
                        const char* y_ahead, std::size_t rows, bool guessed, LongSum* sums);
  bool checks_guesses;  ///< False where vectors are too short for that.

  /// Adds the sum of x[i] * y[i] exactly, while it fetches a block at `ahead` into the cache.
  void (*add_products)(const double* x, const Extent& x_extent, const double* y,
                       const Extent& y_extent, std::size_t rows, const char* ahead, LongSum& sum);

  /// Each x[i] * y[i] as its rounded value and its rounding error.
  void (*split_products)(const double* x, const double* y, std::size_t rows, double* rounded,
                         double* errors);
};

Simd best_simd();

}  // namespace lsqed::runtime::kernel
