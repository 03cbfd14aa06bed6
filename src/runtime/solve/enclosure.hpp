// Rigorous bounds on a least-squares solution, from a Cholesky factor in fixed-point arithmetic.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <optional>
#include <vector>

#include <lsqed/exact/matrix.hpp>
#include <lsqed/runtime/big_integer.hpp>

namespace lsqed::runtime::solve {

struct FixedInterval {
  mpz_class low, high;
};

/// For A x = b, with all numbers in units of 2^-precision.
struct SolutionEnclosure {
  std::vector<FixedInterval> solution;
  std::vector<FixedInterval> inverse_diagonal;
  FixedInterval squared_residuals;  ///< c − b·x.
};

/// The first n columns of `sums` are A, and the last holds b and then c. Each entry lies within
/// 1 in size and within `error` units of the true one. A result proves the true A positive
/// definite; there is none when the precision is too low to show that.
std::optional<SolutionEnclosure> enclose(const Symmetric<BigInteger>& sums, std::size_t n,
                                         std::size_t precision, const mpz_class& error);

}  // namespace lsqed::runtime::solve
