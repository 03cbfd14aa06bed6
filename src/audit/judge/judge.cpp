#include "audit/judge/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <lsqed/model/stability.hpp>
#include <lsqed/reference/minimisers.hpp>

#include "audit/judge/history.hpp"

namespace lsqed::audit {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double largest_double = std::numeric_limits<double>::max();

/// Whether some minimiser is as near as rounding explains. Far along a flat direction that is not
/// very near, since the terms that cancel there are large.
bool is_minimiser(const Observation& seen, const Standard& standard) {
  const ExactReference& reference = *seen.reference;
  const Solution& best = reference.solution();
  const std::size_t n = reference.quadratic().size();
  if (n < seen.reply.values.size() && seen.reply.values.back() != 0) return false;
  const Bound moved = standard.bounds(reference).fitted_values(widened(seen.reply.values),
                                                               best.residual, best.condition);
  Vector<BigRational> margins(n);
  for (std::size_t k = 0; k < n; ++k) {
    const Wide margin =
        standard.far_more() * moved.stable * best.response[k] + seen.due.tolerated[k];
    margins[k] = BigRational(static_cast<double>(std::min<Wide>(margin, largest_double)));
  }
  return minimiser_within(reference.minimum(), exactly(seen.reply.values, n), margins).has_value();
}

/// Whether the answer is a minimiser but for directions that are tiny beside the largest column.
bool is_nearly_flat(const Observation& seen, const Standard& standard) {
  const Objective<Wide, dynamic>& j = seen.reference->objective();
  const RoundingBounds<dynamic> bounds = standard.bounds(*seen.reference);
  const Vector<Wide>& best = seen.reference->solution().precise;
  const Wide longest = root(j.hessian.trace());
  const Wide slack =
      0.02L * bounds.term_size(best) + bounds.gamma() * longest * largest_magnitude(best);
  return largest_magnitude(j.gradient(widened(seen.reply.values))) <= slack * longest;
}

/// One constant feature on which every method computes without rounding, and so meets a true zero.
bool is_plainly_singular(const Request& request) {
  const double x = request.x[0][0];
  return request.features() == 1 && request.weights.empty() && request.expired() == 0 &&
         (x == 0 ||
          (std::abs(x) <= 2 && x == std::round(x) && (request.rows() == 1 || request.rows() == 4)));
}

/// With no unique answer, a NaN says as much as a refusal does.
Verdict without_unique_fit(const Observation& seen, const Standard& standard) {
  if (!seen.finite()) return Verdict::pass;
  const bool right = seen.request.about().takes_queries() ? seen.within(seen.due.stable)
                                                          : is_minimiser(seen, standard);
  if (right) return Verdict::pass;
  return is_plainly_singular(seen.request) ? Verdict::wrong : Verdict::fragile;
}

bool may_refuse_rate(const Observation& seen, const Standard& standard) {
  if (!seen.request.about().takes_steps || seen.reply.kind != Reply::Kind::refusal) return false;
  const auto rule = as<BigRational>(seen.request.rule());
  const BigRational scale(standard.scale(*seen.reference));
  const Penalty<BigRational> decay{rule.decay, seen.reference->quadratic().penalised_count()};
  return stability(decay.added_to(scale * seen.reference->exact().hessian),
                   rule.plain_rate(BigRational(seen.request.alpha))) != Stability::stable;
}

/// Whether some way of rounding the right formula could give this reply.
bool is_excusable(const Observation& seen, const Standard& standard) {
  const Expectation& due = seen.due;
  if (due.gram_fails || seen.within(due.widest)) return true;
  if (!due.looks_singular) return false;
  if (!seen.finite()) return true;
  return !seen.request.about().takes_queries() && is_nearly_flat(seen, standard);
}

std::optional<Mismatch> wrong_cost(const Observation& seen, const Standard& standard) {
  const Values& costs = *seen.reply.costs;
  if (auto mismatch = history_of(seen, standard).mismatch(costs)) return mismatch;
  if (costs.size() == seen.request.steps) return std::nullopt;
  return Mismatch{"number of costs", static_cast<double>(seen.request.steps),
                  static_cast<double>(costs.size())};
}

}  // namespace

Verdict verdict_on(const Observation& seen, const Standard& standard) {
  if (seen.undetermined()) return without_unique_fit(seen, standard);
  if (may_refuse_rate(seen, standard)) return Verdict::pass;
  if (!is_excusable(seen, standard)) return Verdict::wrong;
  if (seen.within(seen.due.stable, standard.far_more())) return Verdict::pass;
  // A resolution is a promise for the whole domain, however hard the data.
  return standard.tolerance.resolution ? Verdict::wrong : Verdict::fragile;
}

Probe probe_of(Request request) {
  const std::size_t rows = request.rows() - request.expired();
  const bool weighted = !request.weights.empty();
  const auto x = request.x.values().last(rows * request.features());
  const auto y = std::span(request.y).last(rows);
  const auto weights = std::span(request.weights).last(weighted ? rows : 0);
  const auto sums = runtime::moments_of_rows<double>(x, y, weights);
  const Model model{request.intercept, request.ridge.value_or(0)};
  auto reference = std::make_shared<const ExactReference>(sums, model, rows, weighted);
  return {std::move(request), std::move(reference)};
}

Request Observation::asked() const {
  Request original = request;
  original.steps = steps_asked;
  return original;
}

bool Observation::finite() const {
  return reply.kind == Reply::Kind::answer && all_finite(reply.values);
}

double Observation::error(std::size_t k) const {
  if (reply.kind != Reply::Kind::answer || !is_finite(reply.values[k])) return infinity;
  return std::max(std::abs(reply.values[k] - due.expected[k]) - due.tolerated[k], 0.0);
}

bool Observation::within(const Values& bounds, double factor) const {
  for (std::size_t k = 0; k < bounds.size(); ++k)
    if (error(k) > factor * bounds[k]) return false;
  return true;
}

Reply in_right_shape(Reply reply, const Request& request) {
  if (reply.kind != Reply::Kind::answer) return {.kind = reply.kind, .message = reply.message};
  if (reply.values.size() != request.answer_size())
    throw BrokenSubject(fmt::format("the answer to {} has {} numbers where {} are due",
                                    name(request.op), reply.values.size(), request.answer_size()));
  // Without an intercept, a derivative by b has no meaning, and is not looked at.
  if (request.intercept == Intercept::none && request.op == Operation::gradient)
    reply.values.back() = 0;
  if (!request.about().takes_steps) return {.values = reply.values};
  if (!reply.start.empty() &&
      (reply.start.size() != request.theta.size() || !all_finite(reply.start)))
    throw BrokenSubject("the start that descend reports must be a finite w and b");
  if (reply.steps > most_steps)
    throw BrokenSubject(fmt::format(
        "descend reports {} steps, and an audit follows at most {}; audit it as a fit, to some "
        "digits",
        *reply.steps, most_steps));
  return reply;
}

Observation judge(Probe probe, Reply reply, const Standard& standard) {
  Observation seen{std::move(probe), std::move(reply)};
  seen.steps_asked = seen.request.steps;
  if (seen.declined()) return seen;
  if (!seen.reply.start.empty()) seen.request.theta = seen.reply.start;
  seen.request.steps = seen.reply.steps.value_or(seen.steps_asked);
  seen.due = expectation(*seen.reference, seen.request, standard);
  if (!seen.judged()) return seen;
  seen.verdict = verdict_on(seen, standard);
  for (std::size_t k = 0; k < seen.due.stable.size(); ++k)
    if (seen.error(k) > 0)
      seen.severity = std::max(
          seen.severity, seen.due.stable[k] > 0 ? seen.error(k) / seen.due.stable[k] : infinity);
  if (seen.verdict == Verdict::pass && seen.reply.costs) seen.history = wrong_cost(seen, standard);
  if (seen.history) {
    seen.verdict = Verdict::wrong;
    seen.severity = infinity;
  }
  return seen;
}

Observation Examination::observe(Probe probe) const {
  Reply reply = subject(probe.request);
  return judge(std::move(probe), std::move(reply), standard);
}

Observation Examination::observe(Request request) const {
  return observe(probe_of(standard.representable(std::move(request))));
}

}  // namespace lsqed::audit
