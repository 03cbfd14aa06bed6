#include "audit/findings/cross_checks.hpp"

#include <algorithm>
#include <cmath>

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

bool agrees(const Observation& seen, const Values& other) {
  if (!seen.finite() || other.size() != seen.reply.values.size()) return false;
  for (std::size_t k = 0; k < other.size(); ++k) {
    const double allowed = 2 * (seen.due.stable[k] + seen.due.tolerated[k]) + 1e-3 * seen.error(k);
    if (!(std::abs(other[k] - seen.reply.values[k]) <= allowed)) return false;
  }
  return true;
}

/// The subject's answer to another operation on the same rows, or NaNs if it gives none.
Values own_answer(const Examination& examination, const Request& request, Operation op,
                  const Values& theta = {}) {
  const Sample<double> table = request.table();
  const Request part = examination.standard.completed({.op = op,
                                                       .x = table.x,
                                                       .y = table.y,
                                                       .theta = theta,
                                                       .weights = table.weights,
                                                       .ridge = request.ridge});
  const bool has_domain = examination.standard.limits.range || examination.standard.data_step() > 0;
  const Reply reply =
      examination.subject(has_domain ? examination.standard.representable(part) : part);
  return reply.kind == Reply::Kind::answer ? reply.values : Values(part.answer_size(), NAN);
}

bool follows_own_fit(const Examination& examination, const Observation& failure) {
  const Values theta = own_answer(examination, failure.request, Operation::fit);
  if (!all_finite(theta)) return !failure.finite();
  return agrees(failure, with_fit({&failure, examination.standard}, [&] { return Values(theta); }));
}

bool follows_own_gradient(const Examination& examination, const Observation& failure) {
  // A gradient is asked for on all the rows, and a batch has only some.
  if (failure.request.rule().batches(failure.request.rows()) > 1) return false;
  bool lost = false;
  const auto update = [&](const ReferenceDescent& run, const State& state, const Batch& /*all*/) {
    const Values theta = narrowed(state.theta);
    lost = lost || !std::ranges::all_of(theta, [](double v) { return std::abs(v) < 1e30; });
    if (lost) return state;
    return run.step(state,
                    widened(own_answer(examination, failure.request, Operation::gradient, theta)));
  };
  const Values end = with_update({&failure, examination.standard}, update);
  return failure.finite() ? agrees(failure, end) : lost || !is_finite(end.front());
}

/// Whether the last cost that was kept is the subject's own, and as wrong as that is.
bool follows_own_cost(const Examination& examination, const Observation& failure) {
  const Values costs = failure.reply.costs.value_or(Values{});
  if (costs.empty() || costs.size() != failure.request.steps) return false;
  const double own =
      own_answer(examination, failure.request, Operation::cost, failure.reply.values)[0];
  return std::abs(own - costs.back()) <= std::sqrt(examination.standard.unit_roundoff()) * own;
}

}  // namespace

bool is_unsteady(const Examination& examination, const Observation& failure,
                 const std::vector<Observation>& answers) {
  const auto changes = [&] {
    const Observation again = examination.observe(Probe{failure.asked(), failure.reference});
    return again.finite() && again.request == failure.request &&
           !agrees(failure, again.reply.values);
  };
  if (!failure.finite()) return false;
  if (changes()) return true;
  // A cache may be keyed by any part of a request, so the other one has another size.
  const auto other = std::ranges::find_if(answers, [&](const Observation& seen) {
    return seen.finite() && seen.request.rows() != failure.request.rows();
  });
  if (other == answers.end()) return false;
  examination.subject(other->request);
  return changes();
}

std::optional<Operation> inherited_from(const Examination& examination,
                                        const Observation& failure) {
  if (failure.history)
    return follows_own_cost(examination, failure) ? std::optional(Operation::cost) : std::nullopt;
  const std::optional<Operation> base = failure.request.about().built_on;
  if (!base) return std::nullopt;
  const auto follows = base == Operation::fit ? follows_own_fit : follows_own_gradient;
  return follows(examination, failure) ? base : std::nullopt;
}

}  // namespace lsqed::audit
