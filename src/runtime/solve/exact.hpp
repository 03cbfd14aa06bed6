// The exact solution, by whichever method is the faster for its size.
#pragma once

#include <lsqed/runtime/fit.hpp>

namespace lsqed::runtime::solve {

using Equations = NormalEquations<dynamic, BigInteger>;

Fit exact_fit(Quadratic quadratic);
Minimum exact_minimum(Quadratic quadratic);

/// The `theta` of that, without the work of its flat directions.
Vector<BigRational> least_norm_minimiser(Quadratic quadratic);

/// Each of the numerators over one positive denominator.
Vector<BigRational> in_lowest_terms(Vector<BigInteger> numerators, BigInteger denominator);

/// Equal to lsqed::minimum(equations).
Minimum least_norm_minimum(const Equations& equations);

}  // namespace lsqed::runtime::solve
