#include "audit/judge/standard.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace lsqed::audit {
namespace {

/// Not zero, which some code refuses under Nesterov's rule.
constexpr double least_momentum = 0x1p-20;

template <class T>
void complete(std::optional<T>& member, const Hyperparameter<T>& setting, T neutral) {
  if (setting.declared) member = setting.fixed.value_or(member.value_or(neutral));
}

/// A column that became all zeros would be judged as another problem than the user's.
double to_float(double value) {
  if (value == 0) return value;
  return static_cast<float>(std::copysign(std::clamp(std::abs(value), 2e-38, 1e38), value));
}

/// The nearest multiple of `step`. Dividing by a whole 1/step gives 0.07, not 0.07000000000000001.
double to_multiple(double value, double step, double (*round)(double)) {
  if (step == 0) return value;
  const double per_unit = 1 / step;
  const bool divides_one = per_unit == std::round(per_unit);
  const double multiple =
      divides_one ? round(value * per_unit) / per_unit : round(value / step) * step;
  return is_finite(multiple) ? multiple + 0 : value;
}

/// The values that one kind of input can have.
struct Lattice {
  double step = 0;
  std::optional<Range> range{};
  bool floats = false;

  double operator()(double value) const {
    value = to_multiple(value, step, [](double v) { return std::round(v); });
    if (!range) return floats ? to_float(value) : value;
    const double low = to_multiple(range->low, step, [](double v) { return std::ceil(v); });
    const double high = to_multiple(range->high, step, [](double v) { return std::floor(v); });
    value = std::clamp(std::min(std::max(value, low), high), range->low, range->high);
    if (!floats) return value;
    const auto nearest = static_cast<float>(to_float(value));
    if (nearest < range->low) return std::nextafter(nearest, HUGE_VALF);
    return nearest > range->high ? std::nextafter(nearest, -HUGE_VALF) : nearest;
  }

  void apply(std::span<double> values) const {
    std::ranges::transform(values, values.begin(), *this);
  }
};

}  // namespace

Wide Standard::tolerated(Wide size, Wide roundings) const {
  Wide error = 0;
  if (tolerance.resolution) error += roundings * *tolerance.resolution;
  if (tolerance.digits) error += size * std::pow(10.0L, -*tolerance.digits);
  return error;
}

Request Standard::completed(Request request) const {
  request.intercept = intercept;
  if (intercept == Intercept::none && !request.theta.empty()) request.theta.back() = 0;
  if (with.weights && request.weights.empty()) request.weights.assign(request.rows(), 1);
  complete(request.ridge, with.ridge, 0.0);
  if (!request.about().takes_steps) return request;
  complete(request.decay, with.decay, 0.0);
  complete(request.momentum, with.momentum, least_momentum);
  complete(request.batch, with.batch, request.rows());
  request.nesterov = with.nesterov;
  return request;
}

Request Standard::representable(Request request) const {
  if (!single() && !limits.range && data_step() == 0) return request;
  const Lattice data{data_step(), limits.range, single()};
  data.apply(request.x.values());
  data.apply(request.at.values());
  data.apply(request.y);

  Lattice point{tolerance.resolution.value_or(data_step()), {}, single()};
  point.range = limits.range;
  // A slope may be negative, or zero, whatever the data's sign.
  if (limits.range && (limits.range->low >= 0 || limits.range->high <= 0)) {
    const double largest = std::max(-limits.range->low, limits.range->high);
    point.range = Range{-largest, largest};
  }
  point.apply(request.theta);

  if (limits.integers)
    for (double& weight : request.weights) weight = std::ceil(std::min(weight, largest_count));
  const Lattice setting{.floats = single()};
  setting.apply(request.weights);
  request.alpha = setting(request.alpha);
  for (std::optional<double>* const value : {&request.ridge, &request.decay, &request.momentum})
    if (*value) *value = setting(**value);
  return request;
}

}  // namespace lsqed::audit
