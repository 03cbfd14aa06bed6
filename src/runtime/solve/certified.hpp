// Correct rounding without the exact answer: a figure is settled once both ends of an interval
// that holds it round alike. Singular matrices are never settled this way, nor are exact zeros
// and ties unless the whole solution consists of short fractions.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include <lsqed/runtime/fit.hpp>

#include "runtime/kernel/estimate.hpp"
#include "runtime/solve/exact.hpp"

namespace lsqed::runtime::solve {

/// About how many bits the exact solution's numbers have.
std::size_t determinant_bits(const Quadratic& quadratic);

/// The numbers of bits after the point at which an attempt costs much less than the exact solution.
std::vector<std::size_t> precisions_to_try(const Quadratic& quadratic);

/// Two sets of equations, between which lies each figure of the true ones. They prove the minimum
/// unique.
std::optional<std::array<Equations, 2>> bracket(const Quadratic& quadratic, std::size_t precision);

std::optional<Fit> certified_fit(const Quadratic& quadratic, std::size_t precision);

/// With an intercept and no penalty.
std::optional<Coefficients> certified_line(const kernel::Estimate& sums);

}  // namespace lsqed::runtime::solve
