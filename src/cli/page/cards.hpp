#pragma once

#include <cstddef>
#include <string>

#include <lsqed/model/slice.hpp>

#include "cli/page/page.hpp"

// The plots of the page, each as HTML.

namespace lsqed::cli {

/// The rows with their line or curve, and their residuals. With several columns, both are drawn
/// against the fitted values.
std::string data_cards(const Problem& problem, const DrawnRun& run);

/// J and J′ along parameter k.
std::string slice_cards(const Problem& problem, std::size_t k, const Slice<BigRational>& slice,
                        const BigRational& span);

/// The bowl as a surface and as contours, if there are two parameters, and cost against step.
std::string descent_cards(const Problem& problem, const runtime::Hessian& hessian,
                          const DrawnRun& run);

}  // namespace lsqed::cli
