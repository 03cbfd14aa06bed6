#pragma once

#include <optional>
#include <vector>

#include "audit/judge/judge.hpp"

namespace lsqed::audit {

/// Where the runs ended that took another number of steps than was asked, if there are any.
std::optional<Stopping> stopping_of(const std::vector<Observation>& runs, const Standard& standard);

}  // namespace lsqed::audit
