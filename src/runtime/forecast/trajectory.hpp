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
  Trajectory(const ParameterBlock& block, const BigRational& alpha, std::size_t bits);

  /// The factors 1 − αλᵢ, and last ρ, which no true factor of the error exceeds in size.
  const Vector<Ball>& factors() const { return factors_; }

  /// Each factor to the power N, times its amplitude aᵢ; that of ρ is 1.
  Vector<Ball> weights(const BigInteger& steps) const;

  /// Coordinate k of the error, from the weights of any step up to `steps`.
  Ball error(std::size_t k, const Vector<Ball>& weights, const BigInteger& steps) const;

  /// ½ eᵀHe.
  Ball excess_cost(const Vector<Ball>& error) const;

  /// The guesses that make up the sum, for a Sketch.
  const Vector<Ball>& values() const { return values_; }
  const Vector<Ball>& amplitudes() const { return amplitudes_; }
  const Vector<Ball>& coordinate(std::size_t k) const { return coordinates_[k]; }

  /// Whether ρ < 1 and the guesses leave out less than `margin` at every step.
  bool stays_within(const Ball& margin) const;

 private:
  std::size_t bits_;
  Symmetric<Ball> hessian_;
  Vector<Ball> values_;
  Vector<Ball> factors_;
  Vector<Ball> amplitudes_;
  std::vector<Vector<Ball>> coordinates_;  ///< [k][i] is coordinate k of qᵢ.
  Ball slack_;                             ///< What is left out is below ρ^N (slack + N · drift).
  Ball drift_;
};

}  // namespace lsqed::runtime
