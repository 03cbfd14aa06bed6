#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lsqed/data/table/layout.hpp>
#include <lsqed/runtime/table.hpp>

#include "runtime/table/tally.hpp"

namespace lsqed::runtime {

/// One per column, and empty where the header has none.
std::vector<std::string> column_names(const table::Layout& layout);

/// A table's sums, with an account of what was read and what was not. `opening` is the text in
/// which the layout was found.
Table account_of(Tally total, const table::Layout& layout, std::string_view opening,
                 const TableOptions& options);

}  // namespace lsqed::runtime
