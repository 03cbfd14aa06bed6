#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <lsqed/exact/matrix.hpp>
#include <lsqed/exact/rational.hpp>
#include <lsqed/model/stability.hpp>

namespace lsqed {

/// A vector whose every entry is within `radius` of `centre`.
template <ExactInteger Z, std::size_t N>
struct BoundedVector {
  Vector<BasicRational<Z>, N> centre;
  BasicRational<Z> radius;
};

/// Encloses (I − αH)^steps · error, the error that exact descent has left after so many steps,
/// to about `bits` bits of the starting error. The rate must not be above 2/L.
///
/// Exact powers grow by the size of α at every step, so this squares in fixed point instead.
/// No entry of a true power exceeds 1, which is what bounds the rounding.
template <ExactInteger Z, std::size_t N>
constexpr BoundedVector<Z, N> error_after(const Symmetric<BasicRational<Z>, N>& hessian,
                                          const BasicRational<Z>& alpha,
                                          const Vector<BasicRational<Z>, N>& error,
                                          std::uint64_t steps, std::size_t bits) {
  const std::size_t n = hessian.size();
  const auto levels = static_cast<std::size_t>(std::bit_width(steps));
  const std::size_t point =
      bits + (2 * levels + 1) * (static_cast<std::size_t>(std::bit_width(n)) + 2);

  const auto exact = iteration_matrix(hessian, alpha);
  Symmetric<Z, N> base(n);
  for (std::size_t i = 0; i < base.entries.size(); ++i)
    base.entries[i] = (exact.entries[i].numerator() << point) / exact.entries[i].denominator();

  Symmetric<Z, N> raised = identity_minus(Z(1) << point, Symmetric<Z, N>(n));
  Z radius;  // Of each entry, in units of 2^−point.
  const auto multiply = [&](const Symmetric<Z, N>& factor, const Z& factor_radius) {
    radius = Z(n) * (radius + factor_radius + (radius * factor_radius >> point) + 1) + 1;
    raised = commuting_product(raised, factor);
    for (Z& entry : raised.entries) entry = entry >> point;
  };
  for (std::size_t level = levels; level != 0; --level) {
    multiply(raised, radius);
    if ((steps >> (level - 1)) % 2 != 0) multiply(base, 1);
  }
  const BasicRational<Z> unit(1, Z(1) << point);
  return {unit * (as<BasicRational<Z>>(raised) * error),
          unit * (Z(n) * radius) * largest_magnitude(error)};
}

}  // namespace lsqed
