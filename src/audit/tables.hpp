#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <vector>

#include <lsqed/audit/audit.hpp>

namespace lsqed::audit {

/// The standard's distributions differ between libraries, and a seed must mean the same everywhere.
/// For the same reason, no call draws in two of its arguments: compilers order them differently.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  std::size_t count(std::size_t least, std::size_t most) {
    return least + engine_() % (most - least + 1);
  }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[count(0, choices.size() - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

/// Noisy data about a plane, with every number of order 1 and using all its bits.
Table ordinary_table(Random& random, std::size_t rows, std::size_t features);

/// The datasets of one audit: every shape, texture and scale that the precision can hold.
std::vector<Table> generate_tables(Random& random, Precision precision);

}  // namespace lsqed::audit
