#pragma once

#include <cstddef>

#include <lsqed/testing/generators.hpp>

#include "testing/draw.hpp"

namespace lsqed::testing {

/// Data of one kind, with m rows.
template <Binary T>
Sample<T> make_sample(Draw& draw, Kind kind, std::size_t m, std::size_t features);

/// Data that `is_conditioned`, for a cap of at least 16 and at least two rows for each feature.
template <Binary T>
Sample<T> make_conditioned(Draw& draw, double cap, bool singular, std::size_t m,
                           std::size_t features);

/// Whether L/μ is certainly within the cap, and the minimum unique or not as asked.
template <Binary T>
bool is_conditioned(const Sample<T>& sample, double cap, bool singular);

}  // namespace lsqed::testing
