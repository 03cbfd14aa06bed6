// One of the caller's columns, read as doubles.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

#include <lsqed/exact/fraction.hpp>

#include "runtime/kernel/simd.hpp"

namespace lsqed::runtime::kernel {

/// Doubles hold every integer up to this size.
inline constexpr std::int64_t longest_integer = std::int64_t{1} << FloatFormat<double>::digits;

/// They also hold these bits of any 64-bit integer, and the rest of its bits.
inline constexpr std::int64_t low_bits = (1 << (64 - FloatFormat<double>::digits)) - 1;

/// Numbers that lie `stride` elements apart.
struct SourceColumn {
  std::variant<const double*, const float*, const std::int32_t*, const std::int64_t*> data;
  std::ptrdiff_t stride = 1;
  std::int64_t mask = -1;   ///< The bits of each integer that `read` takes.
  std::int64_t origin = 0;  ///< What `read` subtracts from each, if there is no mask.

  /// Up to `block_rows` values, and then `padding` up to a `row_multiple`: in place if possible,
  /// and else in the buffer. Nothing is rounded: an unmasked integer that is too long reads as NaN.
  /// From an origin, it is too long only if no double holds it.
  const double* read(const Simd& simd, std::size_t first, std::size_t rows, double padding,
                     double* buffer) const;

  /// Where to prefetch as many doubles as `rows`, ahead of reading so many rows from `first` on.
  /// `column` counts the sources, whose rows stop at `end`.
  const char* to_prefetch(std::size_t first, std::size_t rows, std::size_t column,
                          std::size_t end) const;

  /// None for a NaN or an infinity. The mantissa of an integer is all of it.
  std::optional<Dyadic> exact(std::size_t row) const;

  double approximate(std::size_t row) const {
    const std::ptrdiff_t offset = static_cast<std::ptrdiff_t>(row) * stride;
    return std::visit([&](const auto* from) { return static_cast<double>(from[offset]); }, data);
  }

  bool has_long_integers(std::size_t rows) const;
};

}  // namespace lsqed::runtime::kernel
