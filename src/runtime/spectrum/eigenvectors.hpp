#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <vector>

// Guesses at the eigenvectors of a symmetric matrix. Nothing here is trusted: see modes.hpp.

namespace lsqed::runtime {

/// Fixed-point numbers: an entry stands for itself over a power of two.
using FixedVector = std::vector<mpz_class>;
using FixedMatrix = std::vector<FixedVector>;

/// Unit vectors, one to a row, over 2^bits.
struct Basis {
  FixedMatrix rows;
  std::size_t bits = 0;
};

/// By Eigen, in doubles, for a matrix over 2^bits.
Basis rough_eigenvectors(const FixedMatrix& a, std::size_t bits);

/// To nearly the precision of the matrix.
Basis fine_eigenvectors(FixedMatrix a, std::size_t bits);

/// Whether ‖QᵀQ − I‖ < 1/4, for certain.
bool nearly_orthonormal(const Basis& basis);

/// Σ aᵢ bᵢ over the length of a.
inline mpz_class inner_product(const FixedVector& a, const FixedVector& b) {
  mpz_class sum;
  for (std::size_t i = 0; i < a.size(); ++i)
    mpz_addmul(sum.get_mpz_t(), a[i].get_mpz_t(), b[i].get_mpz_t());
  return sum;
}

}  // namespace lsqed::runtime
