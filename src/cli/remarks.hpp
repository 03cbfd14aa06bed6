#pragma once

#include <string>
#include <vector>

#include <lsqed/runtime/table.hpp>

#include "runtime/text/json.hpp"

// What the reader did to a table, for people and for programs.

namespace lsqed::cli {

/// To follow a count of the rows; or nothing.
std::string remarks_on(const runtime::Table& table);

text::Json::Members remark_members(const runtime::Table& table);

/// Names from a table, cut to fit a sentence.
std::string listed(std::vector<std::string> names);

}  // namespace lsqed::cli
