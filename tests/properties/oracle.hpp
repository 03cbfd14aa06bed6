#pragma once

#include <gmpxx.h>
#include <mpfr.h>

#include <bit>
#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <utility>

#include <lsqed/exact/fraction.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/testing/rapidcheck.hpp>

#include "runtime/reference/random.hpp"

// GMP and MPFR, called directly: none of lsqed's arithmetic has a part in the expected values.

namespace lsqed::testing {

using runtime::Random;

/// A value that RapidCheck prints with a failure, and does not shrink.
template <class Value>
Value pick(const char* name, const std::function<Value(Random&)>& make) {
  return *rc::Gen<Value>([make](const rc::Random& random, int /*size*/) {
            Random draw(rc::Random(random).next());
            return rc::shrinkable::just(make(draw));
          }).as(name);
}

/// For cases whose assertions print what they need to.
inline Random any_draw() {
  return Random(pick<std::uint64_t>("draws", [](Random& draw) { return draw.bits(); }));
}

/// Random limbs almost never carry far or leave a quotient digit in doubt; these do.
inline mpz_class any_mpz(Random& draw, std::size_t max_limbs) {
  mpz_class value;
  const bool plain = draw.one_in(4);
  for (std::size_t limbs = draw.one_in(32) ? 0 : draw.small_count(1, max_limbs); limbs != 0;
       --limbs) {
    const std::uint64_t bit = std::uint64_t{1} << draw.below(64), top = std::uint64_t{1} << 63;
    const std::uint64_t edges[]{0,   0,       ~0UL,    ~0UL, 1,       ~1UL,
                                top, top - 1, top + 1, bit,  bit - 1, -bit};
    value = (value << 64) + (plain || draw.one_in(4) ? draw.bits() : edges[draw.below(12)]);
  }
  return value * draw.sign();
}

inline std::size_t bits_of(const mpz_class& value) {
  return value == 0 ? 0 : mpz_sizeinbase(value.get_mpz_t(), 2);
}

template <ExactInteger Z>
Z from_mpz(const mpz_class& value) {
  Z result;
  for (auto limb = static_cast<mp_size_t>(mpz_size(value.get_mpz_t())); limb-- != 0;)
    result = (result << 64) + Z(mpz_getlimbn(value.get_mpz_t(), limb));
  return value < 0 ? -result : result;
}

template <ExactInteger Z>
mpz_class to_mpz(const Z& value) {
  mpz_class result;
  for (std::size_t limb = (value.bit_length() + 63) / 64; limb-- != 0;)
    result = (result << 64) + (value >> 64 * limb).low_bits();
  return result * value.sign();
}

inline mpq_class ratio(const mpz_class& numerator, const mpz_class& denominator) {
  mpq_class value(numerator, denominator);
  value.canonicalize();
  return value;
}

/// Not reduced here, so that it equals GMP's only if lsqed had it in lowest terms.
template <ExactInteger Z>
mpq_class to_mpq(const BasicRational<Z>& value) {
  return {to_mpz(value.numerator()), to_mpz(value.denominator())};
}

template <ExactInteger Z>
BasicRational<Z> from_mpq(const mpq_class& value) {
  return {from_mpz<Z>(value.get_num()), from_mpz<Z>(value.get_den())};
}

inline mpq_class times_two_to_the(const mpq_class& value, long exponent) {
  const auto count = static_cast<mp_bitcnt_t>(std::abs(exponent));
  if (exponent < 0) return value >> count;
  return value << count;
}

/// Rounds to T what `compute(result, mode)` gives. Rounding to odd with spare digits first keeps
/// the second rounding right, for subnormals too.
template <Binary T>
T mpfr_nearest(const std::function<int(mpfr_ptr, mpfr_rnd_t)>& compute) {
  mpfr_t value;
  mpfr_init2(value, 128);
  if (compute(value, MPFR_RNDZ) != 0 && mpfr_min_prec(value) < 128)
    (mpfr_signbit(value) != 0 ? mpfr_nextbelow : mpfr_nextabove)(value);
  const T result = std::same_as<T, float> ? mpfr_get_flt(value, MPFR_RNDN)
                                          : static_cast<T>(mpfr_get_d(value, MPFR_RNDN));
  mpfr_clear(value);
  return result;
}

template <Binary T>
T mpfr_nearest(const mpq_class& exact) {
  return mpfr_nearest<T>([&](mpfr_ptr result, mpfr_rnd_t mode) {
    return mpfr_set_q(result, exact.get_mpq_t(), mode);
  });
}

/// Truncating the radicand to 512 bits does not move its root past any number of 128.
template <Binary T>
T mpfr_nearest_root(const mpq_class& exact) {
  return mpfr_nearest<T>([&](mpfr_ptr result, mpfr_rnd_t mode) {
    mpfr_t radicand;
    mpfr_init2(radicand, 512);
    const int truncated = mpfr_set_q(radicand, exact.get_mpq_t(), mode);
    const int inexact = mpfr_sqrt(result, radicand, mode);
    mpfr_clear(radicand);
    return truncated != 0 ? truncated : inexact;
  });
}

/// Tells −0 from 0.
template <Binary T>
auto pattern_of(T value) {
  return std::bit_cast<typename FloatFormat<T>::Bits>(value);
}

}  // namespace lsqed::testing
