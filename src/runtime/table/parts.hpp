// Decimals as whole numbers of a unit, each split over doubles of 53 bits.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include <lsqed/exact/concepts.hpp>

#include "runtime/table/scan.hpp"

namespace lsqed::runtime {

inline constexpr std::size_t block_rows = 512;
/// From one part of a value to the next. The extra keeps them in different cache sets.
inline constexpr std::size_t block_stride = block_rows + 8;
inline constexpr std::size_t part_bits = 53;
inline constexpr std::uint64_t part_mask = (std::uint64_t{1} << part_bits) - 1;
inline constexpr int one_part_digits = 15;
inline constexpr int two_part_digits = 31;
inline constexpr int three_part_digits = 47;

struct Shift {
  UInt128 factor;
  std::array<std::uint64_t, 2> largest;  ///< The significand that then fits one part, and two.
};

// Not inline, which would cost the loop below a load of its address.
constexpr auto shifts = [] {
  std::array<Shift, two_part_digits + 1> table{};
  UInt128 factor = 1;
  for (Shift& shift : table) {
    shift.factor = factor;
    for (std::size_t parts = 1; parts <= 2; ++parts)
      shift.largest[parts - 1] = static_cast<std::uint64_t>(
          std::min<UInt128>(((UInt128{1} << parts * part_bits) - 1) / factor,
                            std::numeric_limits<std::uint64_t>::max()));
    factor *= 10;
  }
  return table;
}();

/// Writes values as whole numbers of 10^unit, up to one that does not fit, and counts them.
template <std::size_t Parts>
std::size_t to_parts(std::span<const ShortDecimal> values, int unit, double* parts) {
  static constexpr std::array<double, 2> signs{1, -1};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const ShortDecimal& value = values[i];
    auto gap = static_cast<unsigned>(value.exponent - unit);
    if (gap >= shifts.size()) [[unlikely]] {
      if (value.significand != 0) return i;
      gap = 0;
    }
    if (value.significand > shifts[gap].largest[Parts - 1]) return i;
    const double sign = signs[value.negative ? 1 : 0];
    const auto signed_double = [&](UInt128 size) {
      return sign * static_cast<double>(static_cast<std::int64_t>(size));
    };
    const UInt128 units = shifts[gap].factor * value.significand;
    parts[i] = signed_double(Parts == 1 ? units : units & part_mask);
    if (Parts == 2) parts[block_stride + i] = signed_double(units >> part_bits);
  }
  return values.size();
}

using ThreeParts = std::array<std::uint64_t, 3>;

/// Returns false if the product needs a fourth part.
constexpr bool multiply(ThreeParts& parts, std::uint64_t factor) {
  UInt128 carry = 0;
  for (std::uint64_t& part : parts) {
    carry += UInt128{part} * factor;
    part = static_cast<std::uint64_t>(carry) & part_mask;
    carry >>= part_bits;
  }
  return carry == 0;
}

inline constexpr auto long_shifts = [] {
  std::array<ThreeParts, three_part_digits + 1> table{};
  ThreeParts factor{1};
  for (ThreeParts& shift : table) {
    shift = factor;
    multiply(factor, 10);
  }
  return table;
}();

/// The same in three parts. Inlined, it would take registers from the usual two loops.
[[gnu::noinline]] inline std::size_t to_three_parts(std::span<const ShortDecimal> values, int unit,
                                                    double* parts) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const ShortDecimal& value = values[i];
    const auto gap = static_cast<unsigned>(value.significand == 0 ? 0 : value.exponent - unit);
    if (gap >= long_shifts.size()) return i;
    ThreeParts units = long_shifts[gap];
    if (!multiply(units, value.significand)) return i;
    for (std::size_t k = 0; k < units.size(); ++k) {
      const auto size = static_cast<std::int64_t>(units[k]);
      parts[k * block_stride + i] = static_cast<double>(value.negative ? -size : size);
    }
  }
  return values.size();
}

}  // namespace lsqed::runtime
