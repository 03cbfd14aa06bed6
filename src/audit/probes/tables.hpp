#pragma once

#include <array>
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

/// A table past 65,536 rows, where a narrow counter wraps and a second level of blocks begins.
struct VeryLongTable {
  static constexpr std::size_t narrow = 1 << 16;

  std::size_t rows;
  std::size_t features;
  double trend;  ///< Of y along x. A merge of blocks may be right for one sign only.

  Sample<double> draw(Random& random) const;
};

inline constexpr std::array<VeryLongTable, 3> very_long_tables{
    {{VeryLongTable::narrow + 3, 1, 1},
     {VeryLongTable::narrow + 4465, 1, -1},
     {VeryLongTable::narrow + 519, 2, 1}}};

}  // namespace lsqed::audit
