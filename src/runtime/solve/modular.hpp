// Exact elimination for large matrices: the same work modulo many primes, put together by the
// Chinese remainder theorem, so that no intermediate number is longer than a word.
#pragma once

#include <cstddef>
#include <optional>

#include <lsqed/exact/elimination.hpp>
#include <lsqed/runtime/big_integer.hpp>

namespace lsqed::runtime::solve {

struct Swept {
  Elimination<BigInteger, dynamic> elimination;
  Vector<bool> independent;
};

enum class Wanted {
  regressions,       ///< The last column, and the dependent ones.
  inverse_diagonal,  ///< Those and, if there are no dependent ones, the diagonal.
  one_dependence,  ///< Those, but past the first dependent column a 1 for each entry that is not 0.
};

/// What is wanted of the matrix that is left by sweeping each of the first n columns that the
/// earlier ones do not span. `a` is positive semidefinite, with a rank of at most `max_rank`.
Swept sweep_modular(const Symmetric<BigInteger>& a, std::size_t n, std::size_t max_rank,
                    Wanted wanted);

/// Fails if that would take too long. Only the diagonal of `a` need be filled in.
void require_feasible_sweep(const Symmetric<BigInteger>& a, std::size_t n, std::size_t max_rank,
                            Wanted wanted);

/// Independent ones among the first n columns, if one prime shows that there are `max_rank`.
/// They need not be the first such.
std::optional<Vector<bool>> basis_of_rank(const Symmetric<BigInteger>& a, std::size_t n,
                                          std::size_t max_rank);

}  // namespace lsqed::runtime::solve
