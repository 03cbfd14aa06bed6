// The one family of random data, for the audit's probes and the property tests' generators.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include <lsqed/runtime/sample.hpp>

#include "runtime/reference/random.hpp"

namespace lsqed::runtime {

/// Data of one kind, with m rows.
template <Binary T>
Sample<T> make_sample(Random& random, Kind kind, std::size_t m, std::size_t features);

/// Data that `is_conditioned`, for a cap of at least 16 and at least two rows for each feature.
/// `finish` gives it its weights and its model, which are then tamed along with the data.
template <Binary T>
Sample<T> make_conditioned(Random& random, double cap, bool singular, std::size_t m,
                           std::size_t features, const std::function<void(Sample<T>&)>& finish);

/// Whether L/μ is certainly within the cap, and the minimum unique or not as asked.
template <Binary T>
bool is_conditioned(const Sample<T>& sample, double cap, bool singular);

/// Fractions, counts, some zeros, a wide spread or all alike. The last is never zero.
template <Binary T>
std::vector<T> make_weights(Random& random, std::size_t m);

/// Zero, or a λ on the scale of one feature, so that it shows whatever the data's units.
template <Binary T>
T make_ridge(Random& random, const Sample<T>& sample);

}  // namespace lsqed::runtime
