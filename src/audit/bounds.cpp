#include "audit/bounds.hpp"

#include <algorithm>
#include <cmath>

#include <lsqed/model/stability.hpp>

namespace lsqed::audit {
namespace {

bool is_within(Wide size, Wide limit) { return size == 0 || (1 / limit <= size && size <= limit); }

/// Sizes whose fourth powers, summed over the rows, neither overflow nor underflow.
bool in_range(Wide size, const Standard& standard) {
  return is_within(size, standard.single() ? 1e8L : 1e70L);
}

/// Whether the squares of terms of this size neither overflow nor underflow.
bool can_square(Wide size, const Standard& standard) {
  return is_within(size, standard.single() ? 1e16L : 1e150L);
}

Vector<BigRational> exactly(const Values& values) {
  Vector<BigRational> result(values.size());
  for (std::size_t k = 0; k < values.size(); ++k) result[k] = BigRational(values[k]);
  return result;
}

void add(Reference& result, double expected, Wide stable, Wide gram = 0, Wide unscaled = 0) {
  result.expected.push_back(expected);
  result.stable.push_back(static_cast<double>(stable));
  result.gram.push_back(static_cast<double>(stable + gram));
  result.widest.push_back(static_cast<double>(stable + gram + unscaled));
}

Reference of_cost(const Problem& problem, const Request& request, const Standard& standard) {
  const double scale = standard.scale(request.rows());
  const BigRational exact = problem.exact().cost(exactly(request.theta));
  const auto cost = static_cast<Wide>(as<double>(exact));
  const Wide size = problem.term_size(widened(request.theta));
  const Wide gamma = standard.gamma(request);
  const Wide slip = gamma * size;  // Of the residuals, in RMS.
  Reference result;
  add(result, as<double>(BigRational(scale) * exact),
      scale * (gamma * cost + std::sqrt(2 * cost) * slip + slip * slip), scale * slip * size);
  result.decidable = can_square(size, standard);
  return result;
}

Reference of_gradient(const Problem& problem, const Request& request, const Standard& standard) {
  const double scale = standard.scale(request.rows());
  const auto exact = BigRational(scale) * problem.exact().gradient(exactly(request.theta));
  const Wide size = problem.term_size(widened(request.theta));
  Reference result;
  for (std::size_t j = 0; j < exact.size(); ++j)
    add(result, as<double>(exact[j]), scale * standard.gamma(request) * size * problem.rms(j));
  result.decidable = can_square(size, standard);
  return result;
}

/// Σ |Mᵏ| e over the steps: each step's error e is multiplied by M = I − αH at every later step.
Vector<Wide> accumulated(const Symmetric<Wide>& iteration, const Vector<Wide>& error,
                         std::size_t steps) {
  const std::size_t n = error.size();
  Vector<Wide> total = error;
  Symmetric<Wide> power = iteration;
  Symmetric<Wide> next(n);
  for (std::size_t step = 0; step < steps; ++step) {
    for (std::size_t i = 0; i < n; ++i) {
      for (std::size_t j = 0; j < n; ++j) total[i] += std::abs(power(i, j)) * error[j];
      for (std::size_t j = 0; j <= i; ++j) {
        Wide sum = 0;
        for (std::size_t k = 0; k < n; ++k) sum += power(i, k) * iteration(k, j);
        next(i, j) = sum;
      }
    }
    std::swap(power, next);
  }
  return total;
}

Reference of_descent(const Problem& problem, const Request& request, const Standard& standard) {
  const Wide rate = static_cast<Wide>(request.alpha) * standard.scale(request.rows());
  Vector<Wide> theta = widened(request.theta);
  Vector<Wide> peak(theta.size());
  for (std::size_t step = 0;; ++step) {
    for (std::size_t j = 0; j < theta.size(); ++j) peak[j] = std::max(peak[j], std::abs(theta[j]));
    if (step == request.steps) break;
    theta = problem.objective().step(theta, rate);
  }
  const Wide size = problem.term_size(peak);
  Vector<Wide> error(theta.size());
  for (std::size_t j = 0; j < theta.size(); ++j)
    error[j] = standard.gamma(request) * (rate * size * problem.rms(j) + peak[j]);
  error = accumulated(iteration_matrix(problem.objective().hessian, rate), error, request.steps);

  Reference result;
  for (std::size_t j = 0; j < theta.size(); ++j)
    add(result, static_cast<double>(theta[j]), error[j]);
  result.decidable = can_square(size, standard);
  return result;
}

/// How far a solver's errors can move the fitted values, in RMS, and each coefficient.
struct Drift {
  Wide stable, gram;
  Wide unscaled;  ///< In θ itself, for a solver whose errors follow the largest column.
};

Drift drift(const Problem& problem, Wide gamma, bool looks_singular) {
  const Solution& best = problem.solution();
  const Wide size = problem.term_size(best.precise);
  const Wide norm = std::sqrt(dot(best.precise, best.precise)) +
                    problem.rms_y() / std::sqrt(problem.objective().hessian.trace());
  return {gamma * (size + best.condition * best.residual), 4 * gamma * best.condition * size,
          looks_singular ? 0 : 4 * gamma * square(best.raw_condition) * norm};
}

void add_prediction(Reference& result, const Problem& problem, const Values& row,
                    const Drift& moved, Wide gamma) {
  const Solution& best = problem.solution();
  Vector<Wide> z = widened(row);
  z.push_back(1);
  Wide leverage = 1;  // At least √(zᵀH⁻¹z).
  Wide terms = 0;
  Wide length = 0;
  for (std::size_t j = 0; j < z.size(); ++j) {
    if (j < row.size()) leverage += std::abs(z[j] - problem.mean(j)) * best.response[j];
    terms += std::abs(z[j] * best.precise[j]);
    length += std::abs(z[j]);
  }
  // Dropping a direction moves the fitted values by at most the size of y.
  const Wide unscaled =
      result.looks_singular ? 2 * leverage * problem.rms_y() : length * moved.unscaled;
  add(result, static_cast<double>(dot(best.precise, z)), leverage * moved.stable + gamma * terms,
      leverage * moved.gram + (length > 1 ? gamma * square(best.condition) * terms : 0), unscaled);
}

/// Any minimiser will do, so the coefficients have no bounds. Predictions have, where x is zero.
Reference of_flat_fit(const Problem& problem, const Request& request, Wide gamma) {
  Reference result;
  if (request.op == Operation::fit) {
    for (const double value : problem.solution().theta) add(result, value, 0);
    return result;
  }
  const auto all_zero = [](const Rows& rows) {
    return std::ranges::all_of(rows, [](const Values& row) { return is_zero(widened(row)); });
  };
  result.decidable = all_zero(request.x) && all_zero(request.at);
  for (std::size_t i = 0; i < request.at.size(); ++i)
    add(result, static_cast<double>(problem.mean_y()), 8 * gamma * problem.rms_y());
  return result;
}

Reference of_fit(const Problem& problem, const Request& request, const Standard& standard) {
  const Solution& best = problem.solution();
  const Wide gamma = standard.gamma(request);
  if (!best.unique) return of_flat_fit(problem, request, gamma);

  Reference result;
  result.decidable = gamma * best.condition < 0.05L;
  result.gram_fails = gamma * square(best.condition) > 0.05L;
  result.looks_singular = best.raw_condition > (standard.single() ? 3e2L : 1e5L);
  const Drift moved = drift(problem, gamma, result.looks_singular);
  if (request.op == Operation::predict) {
    for (const Values& row : request.at) {
      add_prediction(result, problem, row, moved, gamma);
      const Wide reach = std::max<Wide>(largest_magnitude(widened(row)), 1);
      result.decidable = result.decidable && can_square(reach, standard);
    }
    return result;
  }
  for (std::size_t k = 0; k < best.theta.size(); ++k)
    add(result, best.theta[k], best.response[k] * moved.stable, best.response[k] * moved.gram,
        moved.unscaled);
  return result;
}

}  // namespace

Wide Standard::gamma(const Request& request) const {
  return static_cast<Wide>(request.rows() + 2 * request.features() + 16) * unit_roundoff();
}

Request Standard::representable(Request request) const {
  if (!single()) return request;
  const auto round = [](Values& values) {
    // A column that became all zeros would be judged as another problem than the user's.
    for (double& value : values)
      if (value != 0)
        value = static_cast<float>(std::copysign(std::clamp(std::abs(value), 2e-38, 1e38), value));
  };
  std::ranges::for_each(request.x, round);
  std::ranges::for_each(request.at, round);
  round(request.y);
  round(request.theta);
  request.alpha = static_cast<float>(std::min(request.alpha, 1e38));
  return request;
}

Reference reference(const Problem& problem, const Request& request, const Standard& standard) {
  Reference result;
  switch (request.op) {
    case Operation::cost: result = of_cost(problem, request, standard); break;
    case Operation::gradient: result = of_gradient(problem, request, standard); break;
    case Operation::descend: result = of_descent(problem, request, standard); break;
    case Operation::fit:
    case Operation::predict: result = of_fit(problem, request, standard); break;
  }
  for (std::size_t j = 0; j <= problem.moments().target(); ++j)
    result.decidable = result.decidable && in_range(problem.rms(j), standard);
  return result;
}

}  // namespace lsqed::audit
