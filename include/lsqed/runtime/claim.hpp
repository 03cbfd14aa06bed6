#pragma once

#include <vector>

#include <lsqed/runtime/fit.hpp>

namespace lsqed::runtime {

/// What a claimed θ = (w, b) is worth. The verdict and the digits are always those of the exact
/// minimum. Where its fractions would run to thousands of digits, the three here are shorter ones
/// that round to the same doubles, and to the same 17 digits.
struct Judgement {
  bool holds = false;
  bool unique = true;             ///< Whether the data has only one minimiser.
  Vector<BigRational> minimiser;  ///< The one that the claim was held against.
  std::vector<int> digits;        ///< Right in each coefficient, up to 17 or those wanted.
  BigRational excess_cost;        ///< J(claim) − J(minimiser).
  BigRational least_cost;
};

/// The claim holds when coefficient k has wanted[k] significant digits of a minimiser, for every k.
/// Where there are many minimisers, any one of them will do.
Judgement judge(const Quadratic& quadratic, const Vector<BigRational>& claim,
                const std::vector<int>& wanted);

}  // namespace lsqed::runtime
