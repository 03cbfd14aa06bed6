// The figures of a refinement, rounded. Each call gives nothing unless all of them are settled,
// which a tie or singular data never is, and an exact zero only in a perfect fit.
#pragma once

#include <optional>

#include <lsqed/runtime/fit.hpp>

#include "runtime/refine/input.hpp"

namespace lsqed::runtime::refine {

std::optional<Coefficients> coefficients(const FitInput& rows, const Model& model);
std::optional<Fit> fit(const FitInput& rows, const Model& model);

}  // namespace lsqed::runtime::refine
