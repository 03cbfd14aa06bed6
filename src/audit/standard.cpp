#include "audit/standard.hpp"

#include <algorithm>
#include <cmath>

namespace lsqed::audit {
namespace {

/// Not zero, which some code refuses under Nesterov's rule.
constexpr double least_momentum = 0x1p-20;

template <class T>
void complete(std::optional<T>& member, const Setting<T>& setting, T neutral) {
  if (setting.declared) member = setting.fixed.value_or(member.value_or(neutral));
}

/// A column that became all zeros would be judged as another problem than the user's.
double to_float(double value) {
  if (value == 0) return value;
  return static_cast<float>(std::copysign(std::clamp(std::abs(value), 2e-38, 1e38), value));
}

}  // namespace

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
  if (!single()) return request;
  const auto round = [](Values& values) {
    std::ranges::transform(values, values.begin(), to_float);
  };
  std::ranges::for_each(request.x, round);
  std::ranges::for_each(request.at, round);
  for (Values* const values : {&request.y, &request.theta, &request.weights}) round(*values);
  request.alpha = to_float(request.alpha);
  for (std::optional<double>* const setting : {&request.ridge, &request.decay, &request.momentum})
    if (*setting) *setting = to_float(**setting);
  return request;
}

}  // namespace lsqed::audit
