#pragma once

#include <string>
#include <vector>

#include <lsqed/audit/request.hpp>

namespace lsqed::audit {

/// "x=[1, 2] y=[3, 5] from w=0 b=0, alpha=0.125, 1 step". Long lists lose their middles.
std::string describe(const Request& request);

/// The name of entry k of an answer: "dw", "w[1]" or "at 10".
std::string label(const Request& request, std::size_t k);

/// With commas between.
std::string joined(const std::vector<std::string>& words);

}  // namespace lsqed::audit
