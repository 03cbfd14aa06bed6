#pragma once

#include <vector>

#include "audit/judge/judge.hpp"
#include "audit/probes/tables.hpp"

namespace lsqed::audit {

/// Requests of every operation on each generated table.
std::vector<Probe> generate_probes(Random& random, const Standard& standard);

/// One request of each operation, for a table on which each takes long.
std::vector<Probe> few_probes_on(Sample<double> table, Random& random, const Standard& standard);

/// Requests of every operation on a user's table.
std::vector<Probe> probes_on(const Sample<double>& table, Random& random, const Standard& standard);

}  // namespace lsqed::audit
