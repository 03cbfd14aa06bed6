#pragma once

#include <cstddef>
#include <vector>

#include "runtime/forecast/ball.hpp"
#include "runtime/forecast/block.hpp"

namespace lsqed::runtime {

/// The error (I − αH)^N e of one block as a sum of modes, Σ aᵢ (1 − αλᵢ)^N qᵢ, with a bound on
/// all that the guesses λᵢ and qᵢ leave out.
class Trajectory {
 public:
  Trajectory(const Block& block, const BigRational& alpha, std::size_t bits);

  /// The factors 1 − αλᵢ, and last ρ, which no true factor of the error exceeds in size.
  const Vector<Ball>& factors() const { return factors_; }

  /// Each factor to the power N, times its amplitude aᵢ; that of ρ is 1.
  Vector<Ball> weights(const BigInteger& steps) const;

  /// The same to about 15 digits and with no bounds, in a time that does not grow with N.
  Vector<Ball> rough_weights(const BigInteger& steps) const;

  /// Coordinate k of the error, from the weights of any step up to `steps`.
  Ball error(std::size_t k, const Vector<Ball>& weights, const BigInteger& steps) const;

  /// ½ eᵀHe.
  Ball excess_cost(const Vector<Ball>& error) const;

  /// The same to the accuracy of the guesses, in n operations where that takes n².
  Ball rough_excess_cost(const Vector<Ball>& weights) const;

  /// Whether ρ < 1 and the guesses leave out less than `margin` at every step.
  bool stays_within(const Ball& margin) const;

 private:
  std::size_t bits_;
  Symmetric<Ball> hessian_;
  Vector<Ball> values_;
  Vector<Ball> factors_;
  std::vector<BigRational> octaves_;  ///< About log₂ of the size of each factor.
  Vector<Ball> amplitudes_;
  std::vector<Vector<Ball>> coordinates_;  ///< [k][i] is coordinate k of qᵢ.
  Ball slack_;                             ///< What is left out is below ρ^N (slack + N · drift).
  Ball drift_;
};

}  // namespace lsqed::runtime
