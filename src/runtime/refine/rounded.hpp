// The figures of a refinement, rounded. Each call gives nothing unless all of them are settled,
// which an exact zero, a tie or singular data never is.
#pragma once

#include <optional>

#include <lsqed/runtime/fit.hpp>

#include "runtime/refine/passes.hpp"

namespace lsqed::runtime::refine {

std::optional<Coefficients> coefficients(const Rows& rows, const Model& model);
std::optional<Fit> fit(const Rows& rows, const Model& model);

}  // namespace lsqed::runtime::refine
