#pragma once

#include <cstddef>
#include <vector>

#include "audit/judge/standard.hpp"
#include "audit/probes/tables.hpp"

// What the probes of windows and merges have beyond a table.

namespace lsqed::audit {

/// Mostly a size that slides, and that determines the fit.
std::size_t any_window_size(Random& random, std::size_t rows, std::size_t features);

/// Halves, single rows, or runs of any length, with or without empty ones.
std::vector<std::size_t> any_parts(Random& random, std::size_t rows);

/// Windows on streams far longer than they are. Through some a large value passes.
std::vector<Request> long_windows(Random& random, const Standard& standard);

}  // namespace lsqed::audit
