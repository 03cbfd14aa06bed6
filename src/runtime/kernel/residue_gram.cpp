// Five ordinary matrix products give an exact one. Read as integers, the columns have sums of
// products S below 2^141. Four products of 24-bit residues are exact in doubles and give S modulo
// M, about 2^96. One product of the values themselves is within M/2 of S, and picks the multiple.
#include "runtime/kernel/residue_gram.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "runtime/kernel/highway.hpp"
#include "runtime/kernel/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernel/residue_gram.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include "runtime/kernel/tiles.hpp"

HWY_BEFORE_NAMESPACE();
namespace lsqed::runtime::kernel::HWY_NAMESPACE {
namespace {

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2 && HWY_NATIVE_FMA

constexpr std::array<std::int64_t, 4> moduli{16'599'999, 16'600'000, 16'600'001, 16'600'003};
constexpr Int128 product = Int128{moduli[0]} * moduli[1] * moduli[2] * moduli[3];
constexpr std::size_t passes = moduli.size() + 1;

// A quotient below 2^43 is off by under 2^-8 before it is rounded, so a residue is at most 2^23,
// and the 2^7 products that a lane adds stay within 2^53.
static_assert(static_cast<double>(moduli.back()) * (0.5 + 0x1p-8) <= 0x1p23);
static_assert(block_rows / lanes <= 128);
// In any rounding mode the k-th addition of a lane errs by under bit_ceil(k) * 2^(2 * 66 - 53).
// Those factors total 10,923 a lane and 1,280 between lanes; 0.1 M is left for the last steps.
static_assert((Int128{4 * 10'923 + 1'280} << (2 * fixed_point_bits - 53)) < product / 10 * 4);

/// The number that is 1 modulo moduli[k] and 0 modulo the others.
constexpr auto idempotents = [] {
  std::array<Int128, moduli.size()> all{};
  for (std::size_t k = 0; k < moduli.size(); ++k) {
    const Int128 others = product / moduli[k];
    Int128 a = others, b = moduli[k], inverse = 1, next = 0;
    while (b != 0) {
      inverse = std::exchange(next, inverse - a / b * next);
      a = std::exchange(b, a % b);
    }
    all[k] = a == 1 ? others * inverse : throw "the moduli must be coprime";
  }
  return all;
}();

HWY_INLINE double power_of_two(int exponent) {
  return std::bit_cast<double>(std::int64_t{exponent + 1023} << 52);
}

/// Round is to nearest in every rounding mode, and the remainder is exact.
HWY_INLINE Doubles reduce(Doubles x, double modulus, double reciprocal) {
  const auto quotient = hn::Round(hn::Mul(x, hn::Set(doubles, reciprocal)));
  return hn::NegMulAdd(quotient, hn::Set(doubles, modulus), x);
}

HWY_INLINE double total(Doubles v) {
  std::array<double, lanes> parts;
  hn::StoreU(v, doubles, parts.data());
  double sum = parts[0];
  for (std::size_t i = 1; i < lanes; ++i) sum += parts[i];
  return sum;
}

/// Calls finish(i, j, the lanes' sums of column(i) * column(j)) for j <= i < count.
HWY_INLINE void multiply(std::size_t count, std::size_t rows, auto column, auto finish) {
  multiply_plainly(count, rows, column, finish, [](std::size_t, std::size_t) {});
}

/// Adds S * 2^unit, given S modulo each of the moduli and then S * 2^unit roughly.
HWY_INLINE void reconstruct(const double* results, int unit, LongSum& sum) {
  constexpr double reciprocal = 1 / static_cast<double>(product);
  Int128 low = 0;
  double multiple = results[moduli.size()] * power_of_two(-unit) * reciprocal;
#pragma GCC unroll 4
  for (std::size_t k = 0; k < moduli.size(); ++k) {
    low += idempotents[k] * static_cast<std::int64_t>(results[k]);
    multiple -= results[k] * (static_cast<double>(idempotents[k]) * reciprocal);
  }
  const Int128 q = static_cast<std::int64_t>(std::floor(multiple + 0.5));
  low += q * static_cast<std::uint64_t>(product);
  sum.add(static_cast<std::uint64_t>(low), unit);
  sum.add(q * (product >> 64) + (low >> 64), unit + 64);
}

void add_gram(std::span<const FixedPointColumn> columns, std::size_t rows,
              std::vector<double>& scratch, std::span<LongSum> sums) {
  constexpr std::size_t stride = block_rows + 8;  // Keeps the columns in different cache sets.
  const std::size_t count = columns.size();
  scratch.resize(std::max(scratch.size(), count * stride + passes * triangle(count, 0) + 8));
  double* const residues =
      scratch.data() + (-std::bit_cast<std::uintptr_t>(scratch.data()) % 64) / 8;
  const auto results = [&](std::size_t i, std::size_t j) {
    return residues + count * stride + passes * triangle(i, j);
  };

  multiply(
      count, rows, [&](std::size_t i) { return columns[i].values; },
      [&](std::size_t i, std::size_t j, Doubles v)
          HWY_ATTR { results(i, j)[moduli.size()] = total(v); });

  for (std::size_t k = 0; k < moduli.size(); ++k) {
    const auto modulus = static_cast<double>(moduli[k]);
    const double reciprocal = 1 / modulus;
    for (std::size_t i = 0; i < count; ++i) {
      const auto [values, top, ahead, index] = columns[i];
      const double unit = power_of_two(top - fixed_point_bits);
      const double scaled_reciprocal = reciprocal * power_of_two(fixed_point_bits - top);
      for (std::size_t row = 0; row < rows; row += row_multiple) {
        hwy::Prefetch(ahead + 2 * (k * block_rows + row));
        Doubles x[row_multiple / lanes];
        for (std::size_t v = 0; v < std::size(x); ++v)
          x[v] = hn::LoadU(doubles, values + row + v * lanes);
        for (std::size_t v = 0; v < std::size(x); ++v) {
          hn::Store(reduce(x[v], modulus * unit, scaled_reciprocal), doubles,
                    residues + i * stride + row + v * lanes);
        }
      }
    }
    multiply(
        count, rows, [&](std::size_t i) { return residues + i * stride; },
        [&](std::size_t i, std::size_t j, Doubles v) HWY_ATTR {
          const double scale = power_of_two(2 * fixed_point_bits - columns[i].top - columns[j].top);
          results(i, j)[k] =
              total(reduce(hn::Mul(v, hn::Set(doubles, scale)), modulus, reciprocal));
        });
  }

  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      reconstruct(results(i, j), columns[i].top + columns[j].top - 2 * fixed_point_bits,
                  sums[triangle(columns[i].index, columns[j].index)]);
    }
  }
}

ResidueGram residue_gram() { return add_gram; }
#else
ResidueGram residue_gram() { return nullptr; }
#endif

}  // namespace
}  // namespace lsqed::runtime::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lsqed::runtime::kernel {

ResidueGram best_residue_gram() { return LSQED_DISPATCH(residue_gram)(); }

}  // namespace lsqed::runtime::kernel
#endif
