#include "audit/judge/expectation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "audit/judge/descent.hpp"

namespace lsqed::audit {
namespace {

/// A relative error from here on may leave no digit right.
constexpr Wide hopeless = 0.05L;

bool is_within(Wide size, Wide limit) { return size == 0 || (1 / limit <= size && size <= limit); }

/// Sizes whose fourth powers, summed over the rows, neither overflow nor underflow.
bool can_square_twice(Wide size, const Standard& standard) {
  return is_within(size, standard.single() ? 1e8L : 1e70L);
}

/// Whether the squares of terms of this size neither overflow nor underflow.
bool can_square(Wide size, const Standard& standard) {
  return is_within(size, standard.single() ? 1e16L : 1e150L);
}

/// Running sums add and then remove each row that has left the window. The worst case of so many
/// roundings would excuse any answer in float, so they are taken to cancel as random ones do.
RowTotals rows_summed(const ExactReference& reference, const Request& request) {
  constexpr double deviations = 8;
  const auto roundings = static_cast<double>(2 * request.expired());
  RowTotals rows = reference.rows();
  rows.count += static_cast<std::size_t>(std::min(roundings, deviations * std::sqrt(roundings)));
  return rows;
}

/// The most that a column's sum of squares over the window has been, over what it is at the end.
Wide passed_through(const Request& request) {
  constexpr Wide all_gone = 1e30L;
  const std::size_t features = request.features();
  Wide largest = 1;
  for (std::size_t j = 0; j < features + 2 && request.expired() > 0; ++j) {
    const auto term = [&](std::size_t i) {
      const Wide one_or_y = j == features ? 1 : request.y[i];
      const Wide value = j < features ? request.x[i][j] : one_or_y;
      return (request.weights.empty() ? 1 : request.weights[i]) * square(value);
    };
    Wide running = 0;
    Wide peak = 0;
    Wide kept = 0;
    for (std::size_t i = 0; i < request.rows(); ++i) {
      running += term(i);
      peak = std::max(peak, running);
      if (i >= request.size) running -= term(i - request.size);
      if (i >= request.expired()) kept += term(i);
    }
    if (peak > 0) largest = std::max(largest, kept > 0 ? peak / kept : all_gone);
  }
  return largest;
}

/// One request, with all that is known of its data.
struct Question {
  const ExactReference& reference;  // NOLINT(*-ref-data-members): lives for one call
  const Request& request;           // NOLINT(*-ref-data-members)
  const Standard& standard;         // NOLINT(*-ref-data-members)
  RoundingBounds<dynamic> bounds =
      standard.bounds(reference.objective(), rows_summed(reference, request));
  Vector<Wide> theta = widened(request.theta);

  Vector<BigRational> exact_theta() const {
    return exactly(request.theta, reference.quadratic().size());
  }
  BigRational exact_scale() const {
    return scale_of<BigRational>(standard.convention, request.rows(),
                                 reference.quadratic().total_weight());
  }
};

void add(Expectation& due, double expected, Bound bound, Wide tolerated, Wide unscaled = 0) {
  due.expected.push_back(expected);
  due.stable.push_back(static_cast<double>(bound.stable));
  due.gram.push_back(static_cast<double>(bound.gram));
  due.widest.push_back(static_cast<double>(bound.gram + unscaled));
  due.tolerated.push_back(static_cast<double>(tolerated));
}

/// The digits of a coefficient near zero are counted from the size at which it would explain y.
Wide coefficient_size(const Question& q, std::size_t k, Wide value) {
  const Wide rms = q.bounds.rms(k);
  return std::max(std::abs(value), rms > 0 ? q.bounds.rms_y() / rms : 0);
}

Expectation of_cost(const Question& q) {
  const BigRational cost = q.reference.exact().cost(q.exact_theta());
  Expectation due;
  const double expected = as<double>(q.exact_scale() * cost);
  add(due, expected, q.bounds.cost(q.theta, wide(cost), q.standard.scale(q.reference)),
      q.standard.tolerated(expected));
  due.in_range = can_square(q.bounds.term_size(q.theta), q.standard);
  return due;
}

Expectation of_gradient(const Question& q) {
  const auto exact = q.exact_scale() * q.reference.exact().gradient(q.exact_theta());
  const Vector<Wide> error = q.bounds.gradient(q.theta, q.standard.scale(q.reference));
  Values expected(error.size());
  for (std::size_t k = 0; k < exact.size(); ++k) expected[k] = as<double>(exact[k]);
  const Wide allowed = q.standard.tolerated(largest_magnitude(widened(expected)));
  Expectation due;
  for (std::size_t k = 0; k < error.size(); ++k)
    add(due, expected[k], {error[k], error[k]}, allowed);
  due.in_range = can_square(q.bounds.term_size(q.theta), q.standard);
  return due;
}

Expectation of_descent(const Question& q) {
  const auto [theta, error, reach, term_size] =
      ReferenceDescent(q.reference, q.request, q.standard).outcome();
  Expectation due;
  for (std::size_t k = 0; k < theta.size(); ++k) {
    // Fixed-point descent rounds the gradient and the parameters at every step.
    const Wide roundings = reach[k] * (1 + q.request.alpha);
    add(due, static_cast<double>(theta[k]), {error[k], error[k]},
        q.standard.tolerated(coefficient_size(q, k, theta[k]), roundings));
  }
  due.in_range = can_square(term_size, q.standard);
  return due;
}

/// What the data's condition means for any solver.
Expectation of_solving(const Question& q) {
  const Solution& best = q.reference.solution();
  Expectation due;
  due.passed_through = passed_through(q.request);
  if (!best.unique) return due;
  due.keeps_digits = q.bounds.gamma() * best.condition < hopeless;
  due.gram_fails = q.bounds.gamma() * square(best.condition) * due.passed_through > hopeless;
  due.looks_singular = best.raw_condition > (q.standard.single() ? 3e2L : 1e5L);
  return due;
}

/// How far each coefficient can move under a solver whose errors follow the largest column.
Wide unscaled_drift(const Question& q) {
  const Solution& best = q.reference.solution();
  const Wide norm = root(dot(best.precise, best.precise)) +
                    q.bounds.rms_y() / root(q.reference.objective().hessian.trace());
  return 4 * q.bounds.gamma() * square(best.raw_condition) * norm;
}

/// Where any minimiser will do, the bounds depend on the answer, and the judge finds them.
Expectation of_fit(const Question& q) {
  const Solution& best = q.reference.solution();
  Expectation due = of_solving(q);
  Bound moved;
  if (best.unique) moved = q.bounds.fitted_values(best.precise, best.residual, best.condition);
  const Wide unscaled = best.unique && !due.looks_singular ? unscaled_drift(q) : 0;
  for (std::size_t k = 0; k < best.theta.size(); ++k) {
    const Wide response = best.response[k];
    add(due, best.theta[k], {response * moved.stable, response * moved.gram * due.passed_through},
        q.standard.tolerated(coefficient_size(q, k, best.theta[k])), response > 0 ? unscaled : 0);
  }
  return due;
}

/// At least √(zᵀH⁻¹z). A free intercept makes it least at the means.
Wide leverage_of(const Question& q, const Vector<Wide>& z, const Vector<Wide>& means) {
  const Vector<Wide>& response = q.reference.solution().response;
  Wide leverage = means.empty() ? response[z.size() - 1] : 1;
  for (std::size_t j = 0; j + 1 < z.size(); ++j)
    leverage += std::abs(z[j] - (means.empty() ? 0 : means[j])) * response[j];
  return leverage;
}

/// With many minimisers, only where x is zero do all give one prediction.
Expectation of_flat_predictions(const Question& q) {
  const auto all_zero = [](const PackedRows& rows) { return is_zero(widened(rows.values())); };
  const Wide error = 8 * q.bounds.gamma() * q.bounds.rms_y();
  Expectation due;
  due.keeps_digits = all_zero(q.request.x) && all_zero(q.request.at);
  for (std::size_t i = 0; i < q.request.at.size(); ++i)
    add(due, q.reference.solution().theta.back(), {error, error},
        q.standard.tolerated(q.bounds.rms_y()));
  return due;
}

Expectation of_predictions(const Question& q) {
  const Solution& best = q.reference.solution();
  if (!best.unique) return of_flat_predictions(q);
  Expectation due = of_solving(q);
  const Bound moved = q.bounds.fitted_values(best.precise, best.residual, best.condition);
  const Wide drift = unscaled_drift(q);
  Vector<Wide> means;
  if (q.request.intercept == Intercept::fitted)
    for (std::size_t j = 0; j < q.request.features(); ++j) means.push_back(q.reference.mean(j));

  for (std::size_t i = 0; i < q.request.at.size(); ++i) {
    Vector<Wide> z = widened(q.request.at[i]);
    z.push_back(1);
    const Wide leverage = leverage_of(q, z, means);
    Wide terms = 0;
    Wide length = 0;
    Wide size = 0;
    for (std::size_t j = 0; j < z.size(); ++j) {
      terms += std::abs(z[j] * best.precise[j]);
      length += std::abs(z[j]);
      size += std::abs(z[j]) * coefficient_size(q, j, best.precise[j]);
    }
    const Wide summed = q.bounds.gamma() * terms;
    const Wide cancelled = length > 1 ? summed * square(best.condition) : 0;
    // Dropping a direction moves the fitted values by at most the size of y.
    const Wide unscaled = due.looks_singular ? 2 * leverage * q.bounds.rms_y() : length * drift;
    add(due, static_cast<double>(dot(best.precise, z)),
        {leverage * moved.stable + summed, leverage * moved.gram + summed + cancelled},
        q.standard.tolerated(size), unscaled);
    due.in_range = due.in_range && can_square(largest_magnitude(z), q.standard);
  }
  return due;
}

/// In the order of `operations`.
constexpr std::array<Expectation (*)(const Question&), operations.size()> answers{
    of_cost, of_gradient, of_descent, of_fit, of_predictions, of_fit, of_fit};

}  // namespace

Expectation expectation(const ExactReference& reference, const Request& request,
                        const Standard& standard) {
  const Question question{reference, request, standard};
  Expectation due = answers[static_cast<std::size_t>(request.op)](question);
  due.keeps_digits = due.keeps_digits && question.bounds.gamma() < hopeless;
  for (std::size_t j = 0; j <= reference.moments().target(); ++j)
    due.in_range = due.in_range && can_square_twice(reference.rms(j), standard);
  const Wide mean_weight = reference.rows().weight / static_cast<Wide>(request.rows());
  due.in_range = due.in_range && can_square_twice(square(mean_weight), standard);
  return due;
}

}  // namespace lsqed::audit
