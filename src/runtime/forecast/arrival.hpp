#pragma once

#include <functional>
#include <vector>

#include "runtime/forecast/trajectory.hpp"

namespace lsqed::runtime {

/// A number of steps is exact while it fits so many bits, and beyond that is right to as many.
inline constexpr std::size_t exact_step_bits = 64;

/// A block on its way, and how close each of its coordinates has to come.
struct Approach {
  const Trajectory* trajectory;
  std::vector<Ball> tolerances;
};

/// The first step at which every coordinate is within its tolerance, for trajectories with ρ < 1.
/// Errors need not fall steadily, so this rules out whole ranges of steps and does not just bisect.
/// `arrived` decides a single step that the bounds cannot.
BigInteger first_arrival(const std::vector<Approach>& approaches,
                         const std::function<bool(const BigInteger&)>& arrived);

}  // namespace lsqed::runtime
