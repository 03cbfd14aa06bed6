#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/forecast/ball.hpp"
#include "runtime/forecast/block.hpp"

// The last resorts, for what no bound can decide: a value exactly between two doubles, or one
// with exactly no part in the mode that dominates the bound.

namespace lsqed::runtime {

/// The error of a block, step by step, over one denominator so that no step needs a gcd.
class ExactSteps {
 public:
  ExactSteps(const ParameterBlock& block, const BigRational& alpha);

  void advance(std::uint64_t steps);
  BigRational error(std::size_t k) const { return {error_[k], denominator_}; }
  BigRational excess_cost(const Hessian& hessian) const;

 private:
  Symmetric<BigInteger> iteration_;
  BigInteger step_denominator_;
  Vector<BigInteger> error_;
  BigInteger denominator_;
};

/// The shortest linear recurrence of a sequence, whose roots are just the modes that it contains.
class Recurrence {
 public:
  /// From at least twice as many terms as its order.
  explicit Recurrence(std::vector<BigRational> terms);

  Ball term(std::uint64_t index, std::size_t bits) const;

 private:
  std::vector<BigRational> terms_;
  std::vector<BigRational> connection_;  ///< Σ connection[j] · term(i − j) = 0.
};

/// Coordinate k of the error after steps, steps ± 2 and so on, so that term steps / 2 is the one
/// at `steps`. Its roots are squares, and no two of them can cancel for ever.
Recurrence recurrence_of_error(const ParameterBlock& block, const BigRational& alpha, std::size_t k,
                               std::uint64_t steps);

}  // namespace lsqed::runtime
