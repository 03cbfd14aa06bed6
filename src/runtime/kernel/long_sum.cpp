#include "runtime/kernel/long_sum.hpp"

#include <algorithm>

namespace lsqed::runtime::kernel {

LongSum::LongSum() = default;  // Out of line, or a vector of them would clear their buffers.

void LongSum::carry(int k) {
  Int128* const place = digits(k, k + 8);
  place[8] += place[0] >> 64;
  place[0] = static_cast<std::uint64_t>(place[0]);
}

void LongSum::grow(int first, int last) {
  if (digits_.empty()) first_ = first;
  if (first < first_) {
    digits_.insert(digits_.begin(), static_cast<std::size_t>(first_ - first), 0);
    first_ = first;
  }
  if (last >= end()) digits_.resize(static_cast<std::size_t>(last - first_) + 1);
}

LongSum& LongSum::operator+=(const LongSum& other) {
  if (other.digits_.empty()) return *this;
  digits(other.first_, other.end() - 1);
  for (int k = other.first_; const Int128 digit : other.digits_) {
    Int128& sum = *digits(k, k);
    sum += digit;
    if (is_full(sum)) carry(k);
    ++k;
  }
  return *this;
}

void LongSum::negate() {
  for (Int128& digit : digits_) digit = -digit;
}

Int128 LongSum::in_units(int exponent) const {
  UInt128 sum = 0;  // Digits that cancel may wrap round on the way.
  for (int shift = 8 * first_ - exponent; const Int128 digit : digits_) {
    if (digit != 0 && shift < 128) {
      sum += shift < 0 ? static_cast<UInt128>(digit >> std::min(-shift, 127))
                       : static_cast<UInt128>(digit) << shift;
    }
    shift += 8;
  }
  return static_cast<Int128>(sum);
}

int LongSum::read(mpz_ptr odd) const {
  static_assert(GMP_NUMB_BITS == 64);
  // Two's complement first: the digits' low bytes, then the two limbs of the last carry.
  const auto size = static_cast<mp_size_t>((digits_.size() + 7) / 8 + 2);
  mp_limb_t* const limbs = mpz_limbs_write(odd, size);
  std::fill_n(limbs, size, 0);
  Int128 carry = 0;
  for (std::size_t k = 0; k < digits_.size(); ++k) {
    carry += digits_[k];
    limbs[k / 8] |= static_cast<mp_limb_t>(carry & 255) << (8 * (k % 8));
    carry >>= 8;
  }
  const std::size_t used = digits_.size() % 8;
  if (used != 0) {
    limbs[size - 3] |= static_cast<mp_limb_t>(carry) << (8 * used);
    carry >>= 8 * (8 - used);
  }
  limbs[size - 2] = static_cast<mp_limb_t>(carry);
  limbs[size - 1] = static_cast<mp_limb_t>(carry >> 64);

  if (carry < 0) mpn_neg(limbs, limbs, size);
  mpz_limbs_finish(odd, carry < 0 ? -size : size);
  if (mpz_sgn(odd) == 0) return 0;
  const mp_bitcnt_t zeros = mpz_scan1(odd, 0);
  mpz_tdiv_q_2exp(odd, odd, zeros);
  return 8 * first_ + static_cast<int>(zeros);
}

}  // namespace lsqed::runtime::kernel
