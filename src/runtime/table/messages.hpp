#pragma once

#include <string>
#include <vector>

#include <lsqed/data/table/defect.hpp>

namespace lsqed::runtime {

/// Where a table went wrong, why, and what to do. `names` has one entry, perhaps empty, for each
/// column. The result is safe for a terminal.
std::string describe(const table::Defect& defect, const std::vector<std::string>& names);

}  // namespace lsqed::runtime
