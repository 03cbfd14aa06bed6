#include "audit/judge/descent.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace lsqed::audit {
namespace {

using Matrix = std::vector<Vector<Wide>>;

UpdateRule<Wide> wide_rule(const UpdateRule<>& rule) {
  return {rule.momentum, rule.nesterov, rule.decay, rule.batch};
}

Batch batch_on(const Request& request, RowRange range, Convention convention) {
  const std::size_t features = request.features();
  Symmetric<Wide> sums(features + 2);
  Vector<Wide> row(features + 2);
  row[features] = 1;
  for (std::size_t i = range.first; i < range.last; ++i) {
    std::ranges::copy(request.x[i], row.begin());
    row[features + 1] = request.y[i];
    sums.add_products(row, request.weights.empty() ? 1 : request.weights[i]);
  }
  const RowTotals rows{range.size(), sums(features, features), !request.weights.empty()};
  auto j =
      objective_of_sums<dynamic>(sums, rows.weight, parameter_count(features, request.intercept));
  return {runtime::with_place_for_b(std::move(j), features), rows, rows.scale(convention)};
}

/// θ, and then the velocity if it has any effect on later steps.
Vector<Wide> flattened(const State& state, std::size_t size) {
  const std::size_t n = state.theta.size();
  Vector<Wide> entries(size);
  for (std::size_t k = 0; k < size; ++k)
    entries[k] = k < n ? state.theta[k] : state.velocity[k - n];
  return entries;
}

/// The columns of the matrix by which one update multiplies an error in the state.
Matrix error_map(const ReferenceDescent& descent, const Batch& batch, std::size_t size) {
  const std::size_t n = batch.objective.size();
  Matrix columns;
  for (std::size_t k = 0; k < size; ++k) {
    State unit{Vector<Wide>(n)};
    (k < n ? unit.theta[k] : unit.velocity[k - n]) = 1;
    const State next = descent.step(unit, batch.scale * (batch.objective.hessian * unit.theta));
    columns.push_back(flattened(next, size));
  }
  return columns;
}

void keep_largest(Vector<Wide>& largest, const Vector<Wide>& values) {
  for (std::size_t k = 0; k < values.size(); ++k)
    largest[k] = std::max(largest[k], std::abs(values[k]));
}

}  // namespace

ReferenceDescent::ReferenceDescent(const ExactReference& reference, const Request& request,
                                   const Standard& standard)
    : rule(wide_rule(request.rule())),
      alpha(request.alpha),
      decayed(penalised_count(request.features(), request.intercept)),
      start_(widened(request.theta)),
      steps_(request.steps),
      standard_(standard) {
  const std::size_t in_pass = rule.batches(request.rows());
  if (in_pass == 1) {
    batches.push_back({reference.objective(), reference.rows(), standard.scale(reference)});
    return;
  }
  for (std::size_t k = 0; k < std::clamp<std::size_t>(steps_, 1, in_pass); ++k)
    batches.push_back(batch_on(request, rule.rows_of(k, request.rows()), standard.convention));
}

Vector<Wide> ReferenceDescent::end(
    const std::function<State(const State&, const Batch&)>& next) const {
  State state{start_};
  for (std::size_t update = 0; update < steps_; ++update) state = next(state, batch_of(update));
  return state.theta;
}

Wide ReferenceDescent::safe_rate() const {
  Wide steepest = 0;
  for (const Batch& batch : batches)
    steepest = std::max(steepest, batch.scale * batch.objective.hessian.trace());
  return 1 / (steepest + rule.decay) / std::max(rule.plain_rate(1), Wide{1});
}

ReferenceDescent::Outcome ReferenceDescent::outcome() const {
  const std::size_t n = start_.size();
  State peak{Vector<Wide>(n)};
  keep_largest(peak.theta, start_);
  Outcome result{end([&](const State& state, const Batch& batch) {
                   State next = step(state, batch.gradient(state.theta));
                   keep_largest(peak.theta, next.theta);
                   keep_largest(peak.velocity, next.velocity);
                   return next;
                 }),
                 Vector<Wide>(n), Vector<Wide>(n), 0};

  const std::size_t size = rule.momentum == 0 ? n : 2 * n;
  std::vector<Matrix> maps;
  std::vector<Vector<Wide>> errors;
  for (const Batch& batch : batches) {
    const RoundingBounds<dynamic> bounds = standard_.bounds(batch.objective, batch.rows);
    maps.push_back(error_map(*this, batch, size));
    errors.push_back(flattened(bounds.step(peak, rule, alpha, batch.scale, decayed), size));
    result.term_size = std::max(result.term_size, bounds.term_size(peak.theta));
  }

  // Each update's error is carried through all the later ones, so the sum is taken from the last
  // back. The start counts as one more.
  Vector<Wide> carried(size);
  for (std::size_t k = 0; k < n; ++k) {
    Vector<Wide> influence(size);  // Of each entry of the state, on θₖ at the end.
    influence[k] = 1;
    for (std::size_t back = 0; back <= steps_; ++back) {
      const std::size_t done = steps_ - back;
      const std::size_t index = (std::max<std::size_t>(done, 1) - 1) % batches.size();
      for (std::size_t j = 0; j < size; ++j) {
        result.error[k] += std::abs(influence[j]) * errors[index][j];
        if (j < n) result.reach[k] += std::abs(influence[j]);
        carried[j] = dot(influence, maps[index][j]);
      }
      std::swap(influence, carried);
    }
  }
  return result;
}

bool has_weight(const Request& request) {
  if (request.weights.empty()) return true;
  if (std::ranges::max(std::span(request.weights).subspan(request.expired())) == 0) return false;
  const UpdateRule<> rule = request.rule();
  for (std::size_t k = 0; k < rule.batches(request.rows()); ++k) {
    const RowRange range = rule.rows_of(k, request.rows());
    const auto weights = std::span(request.weights).subspan(range.first, range.size());
    if (std::ranges::max(weights) == 0) return false;
  }
  return true;
}

}  // namespace lsqed::audit
