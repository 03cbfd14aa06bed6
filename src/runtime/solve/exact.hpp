// The exact solution, by whichever method is the faster for its size.
#pragma once

#include <lsqed/runtime/fit.hpp>

namespace lsqed::runtime::solve {

using Equations = NormalEquations<dynamic, BigInteger>;

Fit exact_fit(Quadratic quadratic);
Minimum exact_minimum(Quadratic quadratic);

/// Equal to lsqed::minimum(equations).
Minimum least_norm_minimum(const Equations& equations);

}  // namespace lsqed::runtime::solve
