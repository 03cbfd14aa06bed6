#pragma once

#include <cstddef>
#include <vector>

#include <lsqed/audit/audit.hpp>

#include "runtime/reference/random.hpp"

namespace lsqed::audit {

using runtime::Random;

/// Noisy data about a plane, with every number of order 1 and using all its bits.
Sample<double> ordinary_table(Random& random, std::size_t rows, std::size_t features);

/// The datasets of one audit: every shape, texture and scale that the precision can hold.
std::vector<Sample<double>> generate_tables(Random& random, Precision precision);

/// Tables past 65,536 rows, where a narrow counter wraps and a second level of blocks begins.
std::vector<Sample<double>> very_long_tables(Random& random);

}  // namespace lsqed::audit
