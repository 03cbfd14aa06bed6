#pragma once

#include <cstddef>
#include <vector>

#include <lsqed/runtime/spectrum.hpp>

#include "runtime/spectrum/eigenvectors.hpp"

namespace lsqed::runtime {

/// A guess (λ, q) at an eigenpair, with what exact arithmetic says of it.
struct Mode {
  BigRational value;
  FixedVector vector;    ///< Over 2^Modes::vector_bits.
  BigRational residual;  ///< At least ‖Hq − λq‖.
  BigRational radius;    ///< The eigenvalue of the same rank is within this of `value`.

  BigRational low() const { return value - radius; }
  BigRational high() const { return value + radius; }
};

struct Modes {
  std::vector<Mode> ascending;
  std::size_t vector_bits = 0;
};

/// At this precision the guesses are Eigen's, which are quick but give only eigenvalues that stand
/// apart to more than 50 bits.
inline constexpr std::size_t rough_bits = 126;

/// The modes of a Hessian that is not zero, with errors of about 2^−bits of its trace.
Modes modes(const Hessian& hessian, std::size_t bits);

/// The least precision from `bits` up that fills GMP's limbs. Absurd ones are an error.
std::size_t working_precision(std::size_t bits);

/// About log₂ of a positive number, or 0 if that is negative.
std::size_t bits_in(const BigRational& value);

}  // namespace lsqed::runtime
