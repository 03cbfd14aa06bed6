#include "audit/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include <lsqed/model/stability.hpp>

namespace lsqed::audit {
namespace {

/// How many times the stable bound is far more than a stable method loses: about a fifth of the
/// precision's digits.
double far_more(const Standard& standard) { return standard.single() ? 16 : 1000; }

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Whether the answer solves normal equations that are within rounding of the true ones.
bool is_minimiser(const Observation& seen, const Standard& standard) {
  const Vector<Wide> theta = widened(seen.reply.values);
  const Vector<Wide> slope = seen.problem->objective().gradient(theta);
  const Wide slip = 16 * standard.gamma(seen.request) * seen.problem->term_size(theta);
  const Wide longest = std::sqrt(seen.problem->objective().hessian.trace());
  return largest_magnitude(slope) <= slip * longest;
}

/// Whether the answer is a minimiser but for directions that are tiny beside the largest column.
bool is_nearly_flat(const Observation& seen, const Standard& standard) {
  const Problem& problem = *seen.problem;
  const Vector<Wide>& best = problem.solution().precise;
  const Wide longest = std::sqrt(problem.objective().hessian.trace());
  const Wide slack = 0.02L * problem.term_size(best) +
                     standard.gamma(seen.request) * longest * largest_magnitude(best);
  return largest_magnitude(problem.objective().gradient(widened(seen.reply.values))) <=
         slack * longest;
}

/// One constant feature on which every method computes without rounding, and so meets a true zero.
bool is_plainly_singular(const Request& request) {
  const double x = request.x[0][0];
  return request.features() == 1 && (x == 0 || (std::abs(x) <= 2 && x == std::round(x) &&
                                                (request.rows() == 1 || request.rows() == 4)));
}

/// With no unique answer, a NaN says as much as a refusal does.
Verdict without_unique_fit(const Observation& seen, const Standard& standard) {
  if (!seen.finite()) return Verdict::pass;
  const bool right = seen.request.op == Operation::fit ? is_minimiser(seen, standard)
                                                       : seen.within(seen.reference.stable);
  if (right) return Verdict::pass;
  return is_plainly_singular(seen.request) ? Verdict::wrong : Verdict::fragile;
}

bool may_refuse_rate(const Observation& seen, const Standard& standard) {
  if (seen.request.op != Operation::descend || seen.reply.kind != Reply::Kind::refusal)
    return false;
  const auto rate =
      BigRational(seen.request.alpha) * BigRational(standard.scale(seen.request.rows()));
  return stability(seen.problem->exact().hessian, rate) != Stability::stable;
}

/// Whether some way of rounding the right formula could give this reply.
bool is_excusable(const Observation& seen, const Standard& standard) {
  const Reference& reference = seen.reference;
  if (reference.gram_fails || seen.within(reference.widest)) return true;
  if (!reference.looks_singular) return false;
  return !seen.finite() || (seen.request.op == Operation::fit && is_nearly_flat(seen, standard));
}

Verdict verdict_on(const Observation& seen, const Standard& standard) {
  if (!takes_point(seen.request.op) && !seen.problem->solution().unique)
    return without_unique_fit(seen, standard);
  if (may_refuse_rate(seen, standard)) return Verdict::pass;
  if (!is_excusable(seen, standard)) return Verdict::wrong;
  return seen.within(seen.reference.stable, far_more(standard)) ? Verdict::pass : Verdict::fragile;
}

}  // namespace

Probe probe_of(Request request) {
  auto problem = std::make_shared<const Problem>(request.x, request.y);
  return {std::move(request), std::move(problem)};
}

bool Observation::finite() const {
  return reply.kind == Reply::Kind::answer && all_finite(reply.values);
}

double Observation::error(std::size_t k) const {
  if (reply.kind != Reply::Kind::answer || !is_finite(reply.values[k])) return infinity;
  return std::abs(reply.values[k] - reference.expected[k]);
}

bool Observation::within(const Values& bounds, double factor) const {
  for (std::size_t k = 0; k < bounds.size(); ++k)
    if (error(k) > factor * bounds[k]) return false;
  return true;
}

Reply ask(const Responder& subject, const Request& request) {
  Reply reply = subject(request);
  if (reply.kind != Reply::Kind::answer) return reply;
  if (reply.values.size() != request.answer_size())
    throw BrokenSubject(fmt::format("the answer to {} has {} numbers where {} are due",
                                    name(request.op), reply.values.size(), request.answer_size()));
  if (request.op != Operation::descend) reply.start.clear();
  if (!reply.start.empty() &&
      (reply.start.size() != request.theta.size() || !all_finite(reply.start)))
    throw BrokenSubject("the start that descend reports must be a finite w and b");
  return reply;
}

Observation judge(Probe probe, Reply reply, const Standard& standard) {
  Observation seen{std::move(probe), std::move(reply)};
  if (seen.declined()) return seen;
  if (!seen.reply.start.empty()) seen.request.theta = seen.reply.start;
  seen.reference = reference(*seen.problem, seen.request, standard);
  if (!seen.judged()) return seen;
  seen.verdict = verdict_on(seen, standard);
  for (std::size_t k = 0; k < seen.reference.stable.size(); ++k)
    if (seen.error(k) > 0)
      seen.severity = std::max(seen.severity, seen.reference.stable[k] > 0
                                                  ? seen.error(k) / seen.reference.stable[k]
                                                  : infinity);
  return seen;
}

Observation Examination::observe(Probe probe) const {
  Reply reply = ask(subject, probe.request);
  return judge(std::move(probe), std::move(reply), standard);
}

Observation Examination::observe(Request request) const {
  return observe(probe_of(standard.representable(std::move(request))));
}

}  // namespace lsqed::audit
