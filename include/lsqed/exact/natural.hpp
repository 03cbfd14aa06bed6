#pragma once

#include <cstddef>
#include <cstdint>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/storage.hpp>

namespace lsqed::detail {

/// The magnitude of an integer: 64-bit limbs, least significant first.
/// Limbs from `size` on are zero, and the limb before them is not.
template <std::size_t Limbs>
struct Natural {
  using Limb = std::uint64_t;

  Storage<Limb, Limbs> limbs;
  std::size_t size = 0;

  constexpr Natural() = default;
  constexpr explicit Natural(Limb value) : limbs(value, 0), size(value != 0 ? 1 : 0) {}
  constexpr explicit Natural(UInt128 value)
      : limbs(static_cast<Limb>(value), static_cast<Limb>(value >> 64)),
        size(value >> 64 != 0 ? 2 : static_cast<std::size_t>(value != 0)) {}

  constexpr void push(Limb top) {
    limbs.reserve(size + 1);
    limbs.data[size] = top;
    ++size;
  }

  constexpr void trim() {
    while (size != 0 && limbs.data[size - 1] == 0) --size;
  }

  constexpr std::size_t bit_length() const {
    if (size == 0) return 0;
    return 64 * size - static_cast<std::size_t>(__builtin_clzll(limbs.data[size - 1]));
  }

  /// How often 2 divides a number that is not zero.
  constexpr std::size_t twos() const {
    std::size_t i = 0;
    while (limbs.data[i] == 0) ++i;
    return 64 * i + static_cast<std::size_t>(__builtin_ctzll(limbs.data[i]));
  }

  /// The 64 bits from bit `first` up.
  constexpr Limb bits_from(std::size_t first) const {
    const std::size_t i = first / 64;
    const UInt128 high = i + 1 < size ? limbs.data[i + 1] : 0;
    return static_cast<Limb>((high << 64 | (i < size ? limbs.data[i] : 0)) >> first % 64);
  }

  /// Becomes other / 2^count, from zero.
  constexpr void shift_down(const Natural& other, std::size_t count) {
    if (count / 64 >= other.size) return;
    size = other.size - count / 64;
    limbs.reserve(size);
    const Limb* const from = other.limbs.data + count / 64;
    for (std::size_t i = 0; i + 1 < size; ++i)
      limbs.data[i] = static_cast<Limb>((UInt128{from[i + 1]} << 64 | from[i]) >> count % 64);
    limbs.data[size - 1] = from[size - 1] >> count % 64;
    trim();
  }

  constexpr int compare(const Natural& other) const {
    if (size != other.size) return size < other.size ? -1 : 1;
    for (std::size_t i = size; i != 0; --i)
      if (limbs.data[i - 1] != other.limbs.data[i - 1])
        return limbs.data[i - 1] < other.limbs.data[i - 1] ? -1 : 1;
    return 0;
  }

  /// Adds term · factor · 2^(64·offset), for a factor that is not zero.
  constexpr void add(const Natural& term, Limb factor = 1, std::size_t offset = 0) {
    if (offset + term.size > size) {
      size = offset + term.size;
      limbs.reserve(size);
    }
    UInt128 sum = 0;  // Its upper half is the carry.
    // One statement, since this loop is most of a long product and clang's limit counts statements.
    for (std::size_t i = 0; i < term.size; ++i)
      limbs.data[offset + i] = static_cast<Limb>(
          sum = (sum >> 64) + UInt128{term.limbs.data[i]} * factor + limbs.data[offset + i]);
    if (sum >> 64 != 0) add_limb(static_cast<Limb>(sum >> 64), offset + term.size);
  }

  /// Adds value · 2^(64·i), for an i that is at most `size`.
  constexpr void add_limb(Limb value, std::size_t i) {
    for (; value != 0 && i < size; ++i)
      value = __builtin_add_overflow(limbs.data[i], value, &limbs.data[i]) ? 1 : 0;
    if (value != 0) push(value);
  }

  /// Subtracts term · factor · 2^(64·offset), which must not be the larger.
  constexpr void subtract(const Natural& term, Limb factor = 1, std::size_t offset = 0) {
    Limb* limb = limbs.data + offset;
    UInt128 owed = 0;
    for (std::size_t i = 0; i < term.size; ++i) {
      owed += UInt128{term.limbs.data[i]} * factor;
      owed = (owed >> 64) +
             (__builtin_sub_overflow(limb[i], static_cast<Limb>(owed), &limb[i]) ? 1 : 0);
    }
    for (limb += term.size; owed != 0; ++limb)
      owed = (owed >> 64) + (__builtin_sub_overflow(*limb, static_cast<Limb>(owed), limb) ? 1 : 0);
    trim();
  }

  /// Leaves the remainder here and sets `quotient`, which starts at zero. Each estimate of the
  /// quotient's top 63 bits errs low, so nothing is ever added back.
  constexpr void divide(const Natural& divisor, Natural& quotient) {
    if (divisor.size == 1) return divide(divisor.limbs.data[0], quotient);  // NOLINT(*-void-value)
    const std::size_t dropped = divisor.bit_length() - 64;
    const UInt128 leading = UInt128{divisor.bits_from(dropped)} + 1;
    const Natural one(Limb{1});
    while (compare(divisor) >= 0) {
      const std::size_t gap = bit_length() - dropped - 64;
      const std::size_t shift = gap > 63 ? gap - 63 : 0;
      const UInt128 top =
          UInt128{bits_from(dropped + shift + 64)} << 64 | bits_from(dropped + shift);
      const UInt128 digits = (top < leading ? 1 : top / leading) << shift % 64;
      for (std::size_t half = 0; half < 2; ++half) {
        const auto digit = static_cast<Limb>(digits >> 64 * half);
        if (digit == 0) continue;
        subtract(divisor, digit, shift / 64 + half);
        quotient.add(one, digit, shift / 64 + half);
      }
    }
  }

  constexpr void divide(Limb divisor, Natural& quotient) {
    quotient.size = size;
    quotient.limbs.reserve(size);
    UInt128 dividend = 0;  // The remainder so far, and the next limb.
    for (std::size_t i = size; i != 0; --i) {
      dividend = dividend % divisor << 64 | limbs.data[i - 1];
      quotient.limbs.data[i - 1] = static_cast<Limb>(dividend / divisor);
    }
    quotient.trim();
    *this = Natural(static_cast<Limb>(dividend % divisor));
  }
};

}  // namespace lsqed::detail
