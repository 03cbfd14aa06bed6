// Arithmetic modulo an odd prime, in Montgomery's form: x is held as x · 2^64.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include <lsqed/exact/concepts.hpp>

namespace lsqed::runtime::solve {

class PrimeField {
 public:
  using Element = std::uint64_t;

  /// For integers of up to `limbs` limbs.
  PrimeField(std::uint64_t prime, std::size_t limbs) : prime_(prime), inverse_(prime) {
    for (int step = 0; step < 5; ++step) inverse_ *= 2 - prime * inverse_;
    one_ = -prime % prime;
    const auto base = static_cast<Element>(UInt128{one_} * one_ % prime);
    for (Element power = base; powers_.size() < limbs; power = times(power, base))
      powers_.push_back(power);
  }

  Element one() const { return one_; }

  Element from(const mpz_class& value) const {
    Element negative = 0;
    for (std::size_t k = 0; k < mpz_size(value.get_mpz_t()); ++k) {
      const mp_limb_t limb = mpz_getlimbn(value.get_mpz_t(), static_cast<mp_size_t>(k));
      negative = minus(negative, times(limb, powers_[k]));
    }
    return sgn(value) < 0 ? negative : minus(0, negative);
  }

  std::uint64_t to_integer(Element a) const { return reduce(a); }

  Element minus(Element a, Element b) const { return a - b + (prime_ & -Element{a < b}); }
  Element times(Element a, Element b) const { return reduce(UInt128{a} * b); }

  /// Needs count · prime < 2^64.
  Element dot(const Element* a, const Element* b, std::size_t count) const {
    UInt128 sum = 0;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < count; ++k) sum += UInt128{a[k]} * b[k];
    return reduce(sum);
  }

  /// By Fermat's little theorem; zero for zero.
  Element inverse(Element a) const {
    Element result = one_;
    for (std::uint64_t exponent = prime_ - 2; exponent != 0; exponent /= 2) {
      if (exponent % 2 != 0) result = times(result, a);
      a = times(a, a);
    }
    return result;
  }

 private:
  /// value / 2^64, for value < prime · 2^64.
  Element reduce(UInt128 value) const {
    const std::uint64_t multiple = static_cast<std::uint64_t>(value) * inverse_;
    return minus(static_cast<Element>(value >> 64),
                 static_cast<Element>(UInt128{multiple} * prime_ >> 64));
  }

  std::uint64_t prime_;
  std::uint64_t inverse_;  ///< Of the prime, modulo 2^64.
  Element one_;
  std::vector<Element> powers_;  ///< The weights of the limbs, held as elements twice over.
};

}  // namespace lsqed::runtime::solve
