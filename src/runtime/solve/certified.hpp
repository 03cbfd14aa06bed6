// Correct rounding without the exact answer: a figure is settled once both ends of an interval
// that holds it round alike. Exact zeros, ties and singular matrices are never settled this way.
#pragma once

#include <cstddef>
#include <optional>

#include <lsqed/runtime/fit.hpp>

#include "runtime/kernel/estimate.hpp"

namespace lsqed::runtime::solve {

/// With `precision` bits after the point.
std::optional<Fit> certified_fit(const Quadratic& quadratic, std::size_t precision);

std::optional<Coefficients> certified_coefficients(const kernel::Estimate& sums,
                                                   std::size_t features, Intercept intercept);

}  // namespace lsqed::runtime::solve
