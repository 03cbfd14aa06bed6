// An exact sum of integers times powers of two.
#pragma once

#include <gmp.h>

#include <boost/container/small_vector.hpp>
#include <cstdint>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/fraction.hpp>

namespace lsqed::runtime::kernel {

/// The sum of digit(k) * 256^k. A digit has 128 bits, so carries are rare until the sum is read.
class LongSum {
 public:
  LongSum();

  /// Makes room for the digits from `first` to `last`, and returns the place of the first.
  Int128* digits(int first, int last) {
    if (first < first_ || last >= end()) grow(first, last);
    return &digits_[static_cast<std::size_t>(first - first_)];
  }

  /// Adds value * 2^exponent, for |value| < 2^118.
  void add(Int128 value, int exponent) {
    Int128& digit = *digits(exponent >> 3, exponent >> 3);
    digit += value * (1 << (exponent & 7));
    if (is_full(digit)) [[unlikely]]
      carry(exponent >> 3);
  }

  /// Adds value(i) * 256^(first + offset(i)) for each i below `count`, a multiple of 8.
  /// Needs first + offset(i) <= last and |value(i)| < 2^121.
  void add_terms(int first, int last, std::size_t count, auto offset, auto value) {
    Int128* const origin = digits(first, last + 8);  // So that no carry moves them.
    for (std::size_t i = 0; i < count; i += 8) {
      // Addresses first: where loads may not pass stores, each would wait for the one before.
      Int128* places[8];
      for (std::size_t k = 0; k < 8; ++k) places[k] = origin + offset(i + k);
      std::uint64_t fill = 0;
      for (std::size_t k = 0; k < 8; ++k) {
        const Int128 sum = *places[k] + value(i + k);
        *places[k] = sum;
        fill |= fullness(sum);
      }
      if (fill >> 62 == 0) [[likely]]
        continue;
      for (std::size_t k = 0; k < 8; ++k) carry(first + static_cast<int>(offset(i + k)));
    }
  }

  /// Adds a · b · c, for c with the mantissa of a double and the others with any.
  void add_product(Dyadic a, Dyadic b, Dyadic c) {
    constexpr int half = 63;
    const int exponent = a.exponent + b.exponent + c.exponent;
    const Int128 pair = Int128{a.mantissa} * b.mantissa;
    const Int128 high = pair >> half;
    const Int128 low = pair - high * (Int128{1} << half);
    if (high != 0) add(high * c.mantissa, exponent + half);
    if (low != 0) add(low * c.mantissa, exponent);
  }

  LongSum& operator+=(const LongSum& other);
  void negate();

  /// Sets `odd` and returns e such that the sum is odd * 2^e. A zero sum gives zero for both.
  int read(mpz_ptr odd) const;

  /// The sum in units of 2^exponent, where it must fit. It may be up to 1,000 units short.
  Int128 in_units(int exponent) const;

 private:
  int end() const { return first_ + static_cast<int>(digits_.size()); }
  /// Below 2^62 while the digit is within 2^125.
  static std::uint64_t fullness(Int128 digit) {
    return static_cast<std::uint64_t>(digit >> 64) + (1ULL << 61);
  }
  static bool is_full(Int128 digit) { return fullness(digit) >> 62 != 0; }
  void carry(int k);
  void grow(int first, int last);

  int first_ = 0;
  boost::container::small_vector<Int128, 16> digits_;  // Ordinary data never allocates.
};

}  // namespace lsqed::runtime::kernel
