// No interval settles an exact zero. But data that has one is mostly made from a formula, whose
// coefficients are short fractions: those can be guessed from the intervals, and then checked.
#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include <lsqed/exact/elimination.hpp>
#include <lsqed/runtime/moments.hpp>

#include "runtime/solve/enclosure.hpp"

namespace lsqed::runtime::solve {

/// The solution of the scaled normal equations and the squares that it leaves, both exact.
struct ShortSolution {
  Vector<BigInteger> numerators;
  BigInteger squares;
  BigInteger denominator;

  /// Replaces the last column of a swept matrix, and keeps the value of its diagonal.
  void put_into(Elimination<BigInteger, dynamic>& swept) const;
};

/// Tried only where an interval reaches zero. The bounds are those of the scaled moments with
/// column i divided by 2^order[i], and so prove the solution unique.
std::optional<ShortSolution> short_solution(const Moments& data, const SolutionEnclosure& bounds,
                                            std::span<const std::size_t> order,
                                            std::size_t precision);

}  // namespace lsqed::runtime::solve
