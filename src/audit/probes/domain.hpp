#pragma once

#include <cstddef>
#include <vector>

#include "audit/judge/judge.hpp"
#include "audit/probes/tables.hpp"

// Keeps generated tables within what the code is meant to take, and takes them to its corners.

namespace lsqed::audit {

/// The table with no more rows and features than the limits allow.
Sample<double> cut_to_shape(Sample<double> table, const Limits& limits);

/// Stretches and shifts each column into the declared range, if there is one.
Sample<double> moved_into_range(Sample<double> table, Random& random, const Standard& standard);

/// A table whose x is at the ends of the range, in one of `corner_count` arrangements.
inline constexpr std::size_t corner_count = 13;
Sample<double> corner_table(std::size_t corner, std::size_t rows, std::size_t features,
                            const Standard& standard);

/// The most rows and features, and the ends of the range, as far as they are declared.
std::vector<Sample<double>> corner_tables(Random& random, const Standard& standard);

/// Whether a solver that is right to some digits can be held to them on this probe.
bool suits_iteration(const Probe& probe, const Standard& standard);

}  // namespace lsqed::audit
