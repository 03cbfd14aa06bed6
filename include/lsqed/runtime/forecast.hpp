#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <lsqed/runtime/fit.hpp>
#include <lsqed/runtime/spectrum.hpp>

namespace lsqed::runtime {

/// Where descent is after some steps. Each double is the nearest to the exact value.
struct Position {
  Vector<double> theta;
  double cost = 0;
  std::vector<int> digits;  ///< How many of each coefficient are right, up to 17 or those wanted.
  bool converged = false;   ///< Whether each has the digits wanted.
};

/// A point of the path, good enough to draw.
struct PathPoint {
  std::vector<BigRational> error;  ///< θ − θ*, in the coordinates asked for.
  BigRational excess_cost;         ///< J(θ) − J(θ*).
};

/// Gradient descent in exact arithmetic, without taking the steps: the time grows with the
/// logarithm of their number. It sharpens its own working as needed, so its queries are not const.
class Forecast {
 public:
  /// `start` is θ = (w, b); `digits` are the significant digits that count as converged.
  Forecast(const Quadratic& quadratic, const Vector<BigRational>& start, const BigRational& alpha,
           int digits = 8);
  Forecast(Forecast&& other) noexcept;
  Forecast& operator=(Forecast&& other) noexcept;
  ~Forecast();

  Stability stability() const;
  const std::optional<Spectrum>& spectrum() const;
  const Minimum& minimum() const;

  /// θ*: the minimiser nearest to the start, where a stable run ends.
  const Vector<BigRational>& destination() const;

  Position after(std::uint64_t steps);

  /// The first step at which the run has converged; nothing unless the rate is stable. Exact below
  /// 2^64, and beyond that a step at which it has converged, too high by at most 2^−63 of it.
  std::optional<BigInteger> steps_needed();

  /// One for each number of steps.
  std::vector<PathPoint> path(const std::vector<BigInteger>& steps,
                              const std::vector<std::size_t>& coordinates) const;

 private:
  class Run;
  std::unique_ptr<Run> run_;
};

}  // namespace lsqed::runtime
