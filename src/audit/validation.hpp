#pragma once

#include <lsqed/audit/audit.hpp>

#include "audit/judge/standard.hpp"

namespace lsqed::audit {

/// Throws std::invalid_argument for a table or a request that is malformed or past a limit.
void validate(const Options& options, const Standard& standard);

}  // namespace lsqed::audit
