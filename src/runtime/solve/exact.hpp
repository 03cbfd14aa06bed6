// The exact solution, by whichever method is the faster for its size.
#pragma once

#include <lsqed/runtime/fit.hpp>

#include "runtime/solve/modular.hpp"

namespace lsqed::runtime::solve {

using Equations = NormalEquations<dynamic, BigInteger>;

Equations exact_equations(Quadratic quadratic, InverseDiagonal diagonal);

/// Equal to lsqed::minimum(equations).
Minimum least_norm_minimum(const Equations& equations);

}  // namespace lsqed::runtime::solve
