#pragma once

#include <cstddef>
#include <vector>

#include <lsqed/runtime/forecast.hpp>

#include "runtime/forecast/trajectory.hpp"

namespace lsqed::runtime {

/// A block's trajectory for drawing: with no bounds, and at a cost that does not grow with the
/// number of steps. Sizes are held as logarithms to base 2, since they pass the range of double.
class Sketch {
 public:
  Sketch(const ParameterBlock& block, const Trajectory& trajectory);

  /// Adds the block's part of the cost, and sets those of the coordinates that are its own.
  void add_to(PathPoint& point, const BigInteger& steps,
              const std::vector<std::size_t>& coordinates) const;

 private:
  struct Mode {
    double log_value, log_amplitude;
    double log_factor;  ///< Times 2^log_factor_order, as it may be too near 0 for a double.
    long log_factor_order;
    bool negative, alternates;
  };

  const ParameterBlock& block_;
  const Trajectory& trajectory_;
  std::vector<Mode> modes_;
};

}  // namespace lsqed::runtime
