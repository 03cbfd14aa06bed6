#pragma once

#include <vector>

#include "cli/problem.hpp"

namespace lsqed::cli {

/// The rows that a fit misses most, as `fit --residuals` lists them.
CommandReport worst_report(const Problem& problem, const std::vector<runtime::Residual>& worst);
Json worst_list(const std::vector<runtime::Residual>& worst);

}  // namespace lsqed::cli
