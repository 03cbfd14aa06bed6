#pragma once

#include <lsqed/exact/rational.hpp>
#include <lsqed/symbolic/polynomial.hpp>

namespace lsqed::user {

/// False, but only after using each operator of the exact types. Once g++
/// has met an error it instantiates no more of them, and would bury it in warnings that they are
/// undefined.
template <class Reason, class P = Polynomial, class Z = typename P::IntegerType>
inline constexpr bool refused = [] {
  const Z z = 3;
  const BasicRational<Z> q = 3;
  const P p = 3;
  const bool integers = ((z + z - -z) * z / z % z << 1 >> 1) < gcd(z, z) && z == z * 1;
  const bool rationals = (q + q - -q) * q / q > q && q == q * 1;
  return integers && rationals && (p + p - -p) * p / p == p;
}();

}  // namespace lsqed::user
