// Exact elimination for large matrices: the same work modulo many primes, put together by the
// Chinese remainder theorem, so that no intermediate number is longer than a word.
#pragma once

#include <cstddef>

#include <lsqed/exact/elimination.hpp>
#include <lsqed/runtime/big_integer.hpp>

namespace lsqed::runtime::solve {

struct Swept {
  Elimination<BigInteger, dynamic> elimination;
  Vector<bool> independent;
};

enum class InverseDiagonal { wanted, not_needed };

/// What sweeping each of the first n columns that the earlier ones do not span leaves in the last
/// column, in the dependent ones and, if wanted and there are none, on the diagonal.
/// `a` is positive semidefinite, with a rank of at most `max_rank`.
Swept sweep_modular(const Symmetric<BigInteger>& a, std::size_t n, std::size_t max_rank,
                    InverseDiagonal diagonal);

}  // namespace lsqed::runtime::solve
