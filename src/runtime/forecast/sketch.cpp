#include "runtime/forecast/sketch.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace lsqed::runtime {
namespace {

/// Within the range of long double, in which charts work.
constexpr std::size_t drawn_reach = 16'000;
constexpr int logarithm_of_zero = -1'000'000;  ///< Far beyond that reach.
constexpr double linear_range = 1e-20;  ///< Below it, ln(1 + x) is x to a double's precision.
constexpr int fraction_bits = std::numeric_limits<double>::digits - 1;

/// About log₂ of a number's size, however close that is to 0.
Fraction<BigInteger> logarithm(const Ball& number) {
  const BigRational size = magnitude(number.middle(drawn_reach));
  if (size.sign() == 0) return {logarithm_of_zero};
  const auto excess = as<double>(size - 1);
  const auto exact = [](const auto& value) { return fraction<BigInteger>(value); };
  if (std::abs(excess) < linear_range) return exact(size - 1) * exact(std::numbers::log2e);
  if (std::abs(excess) < 0.5) return exact(std::log1p(excess) * std::numbers::log2e);
  const auto order = binary_order(exact(size));
  return exact(static_cast<double>(order) + std::log2(nearest<double>(exact(size), -order)));
}

Ball from_logarithm(double log_size, bool negative) {
  const double last_place = std::floor(log_size) - fraction_bits;
  const double units = std::exp2(log_size - last_place);
  return {mpz_class(negative ? -units : units), static_cast<long>(last_place), Ball::least_bits};
}

}  // namespace

Sketch::Sketch(const ParameterBlock& block, const Trajectory& trajectory)
    : block_(block), trajectory_(trajectory) {
  for (std::size_t i = 0; i < trajectory.values().size(); ++i) {
    const Ball &amplitude = trajectory.amplitudes()[i], &factor = trajectory.factors()[i];
    const Fraction<BigInteger> log_factor = logarithm(factor);
    const auto order = binary_order(log_factor);
    modes_.push_back({nearest<double>(logarithm(trajectory.values()[i])),
                      nearest<double>(logarithm(amplitude)), nearest<double>(log_factor, -order),
                      order, amplitude.below(0), factor.below(0)});
  }
}

void Sketch::add_to(PathPoint& point, const BigInteger& steps,
                    const std::vector<std::size_t>& coordinates) const {
  long order = 0;
  const double count = mpz_get_d_2exp(&order, steps.mpz().get_mpz_t());
  const bool odd = steps.low_bits() % 2 != 0;
  Vector<Ball> weights(modes_.size());
  double log_cost = -1e10;
  for (std::size_t i = 0; i < modes_.size(); ++i) {
    const Mode& mode = modes_[i];
    const double growth = std::scalbln(mode.log_factor * count, mode.log_factor_order + order);
    const double log_weight = mode.log_amplitude + std::clamp(growth, -1e9, 1e9);
    weights[i] = from_logarithm(log_weight, mode.negative != (odd && mode.alternates));
    const double term = mode.log_value + 2 * log_weight - 1;  // Of ½ λ weight².
    log_cost = std::max(log_cost, term) + std::log2(1 + std::exp2(-std::abs(log_cost - term)));
  }
  point.excess_cost += from_logarithm(log_cost, false).middle(drawn_reach);

  for (std::size_t j = 0; j < coordinates.size(); ++j) {
    const auto found = std::ranges::find(block_.parameters, coordinates[j]);
    if (found == block_.parameters.end()) continue;
    const auto k = static_cast<std::size_t>(found - block_.parameters.begin());
    point.error[j] = dot(trajectory_.coordinate(k), weights).middle(drawn_reach);
  }
}

}  // namespace lsqed::runtime
