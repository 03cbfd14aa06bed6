#include "audit/findings.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "audit/causes/models.hpp"
#include "audit/diagnosis.hpp"
#include "audit/shrink.hpp"

namespace lsqed::audit {
namespace {

/// The failures with the worst verdict. Those that are easiest to see and to check come first.
std::vector<const Observation*> worst_of(const std::vector<Observation>& answers) {
  Verdict worst = Verdict::pass;
  for (const Observation& seen : answers) worst = std::max(worst, seen.verdict);
  std::vector<const Observation*> failures;
  for (const Observation& seen : answers)
    if (seen.verdict == worst && worst != Verdict::pass) failures.push_back(&seen);
  std::ranges::sort(failures, {}, [](const Observation* seen) {
    return std::tuple(seen->undetermined(), !seen->finite(), seen->severity < 1e3,
                      effort(seen->request), seen);
  });
  return failures;
}

bool agrees(const Observation& seen, const Values& other) {
  if (!seen.finite() || other.size() != seen.reply.values.size()) return false;
  for (std::size_t k = 0; k < other.size(); ++k)
    if (!(std::abs(other[k] - seen.reply.values[k]) <=
          2 * seen.due.stable[k] + 1e-3 * seen.error(k)))
      return false;
  return true;
}

/// Whether the subject gives another answer to the same request, at once or after other data.
bool is_unsteady(const Examination& examination, const Observation& failure,
                 const std::vector<Observation>& answers) {
  const auto changes = [&] {
    const Observation again = examination.observe(static_cast<const Probe&>(failure));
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
  ask(examination.subject, other->request);
  return changes();
}

/// The operation that this one is built on, if the subject's own answers to that one account for
/// the failure: descent on its gradient, or predictions from its fit.
std::optional<Operation> inherited_from(const Examination& examination,
                                        const Observation& failure) {
  const std::optional<Operation> base = failure.request.about().built_on;
  // A gradient is asked for on all the rows, and a batch has only some.
  if (!base || failure.request.rule().batches(failure.request.rows()) > 1) return std::nullopt;
  const Trial trial{&failure, examination.standard};
  Request part = examination.standard.completed({.op = *base,
                                                 .x = failure.request.x,
                                                 .y = failure.request.y,
                                                 .weights = failure.request.weights,
                                                 .ridge = failure.request.ridge});
  const auto own = [&] {
    const Reply reply = ask(examination.subject, part);
    return reply.kind == Reply::Kind::answer ? reply.values : Values(part.answer_size(), NAN);
  };
  if (!trial.about().takes_steps) {
    const Values theta = own();
    const bool same = all_finite(theta)
                          ? agrees(failure, with_fit(trial, [&] { return Values(theta); }))
                          : !failure.finite();
    return same ? base : std::nullopt;
  }
  bool lost = false;
  const Values end = with_update(trial, [&](const Descent& run, const State& state, const Batch&) {
    part.theta = narrowed(state.theta);
    lost = lost || !std::ranges::all_of(part.theta, [](double v) { return std::abs(v) < 1e30; });
    return lost ? state : run.step(state, widened(own()));
  });
  const bool same = failure.finite() ? agrees(failure, end) : lost || !is_finite(end.front());
  return same ? base : std::nullopt;
}

/// Notes the operation on an earlier finding, if one is the same.
bool merge(std::vector<Finding>& findings, Operation op,
           const std::function<bool(const Finding&)>& same) {
  const auto earlier = std::ranges::find_if(findings, same);
  if (earlier != findings.end()) earlier->also.push_back(op);
  return earlier != findings.end();
}

void add_named(std::vector<Finding>& findings, Operation op, const Cause& cause,
               const std::function<Observation()>& witness) {
  if (merge(findings, op, [&](const Finding& earlier) { return earlier.cause_id == cause.id; }))
    return;
  Finding& finding = findings.emplace_back(finding_of(witness()));
  finding.cause_id = cause.id;
  finding.cause = cause.advice;
}

/// What makes this data hard, for a finding of fragility.
std::string hardship(const Observation& seen) {
  if (seen.request.about().takes_point) return "data that the line fits closely";
  const Reference& reference = *seen.reference;
  if (!reference.solution().unique) return "data with no unique fit";
  for (std::size_t j = 0; j < seen.request.features(); ++j)
    if (std::abs(reference.mean(j)) > 0.999L * reference.rms(j))
      return "a feature that is far from zero beside its spread, as timestamps are";
  if (square(reference.solution().condition) > reference.solution().raw_condition)
    return "features that are nearly collinear";
  return "columns of very different sizes, counting the intercept's column of ones";
}

/// This one is found by asking again, since no model can know what the subject remembers.
constexpr Cause unsteady{
    .id = "leaked-state",
    .advice =
        "the same request gets different answers; reset what is kept between calls, and use "
        "no randomness beyond a reported start"};

}  // namespace

Finding finding_of(const Observation& witness) {
  Finding finding{witness.verdict, witness.request, witness.due.expected, witness.reply};
  for (std::size_t k = 0; k < finding.expected.size(); ++k)
    if (witness.error(k) > witness.due.stable[k]) finding.mismatches.push_back(k);
  if (witness.verdict == Verdict::fragile) finding.data = hardship(witness);
  return finding;
}

void add_findings(std::vector<Finding>& findings, const Examination& examination,
                  const std::vector<Observation>& answers, bool like_float) {
  const auto failures = worst_of(answers);
  if (failures.empty()) return;
  const Observation& simplest = *failures.front();
  const Operation op = simplest.request.op;
  const auto any_fault = [](const Observation&) { return true; };

  if (simplest.verdict == Verdict::wrong && is_unsteady(examination, simplest, answers)) {
    add_named(findings, op, unsteady, [&] { return shrink(examination, simplest, any_fault); });
    return;
  }
  if (const auto part = inherited_from(examination, simplest)) {
    const auto is_of_part = [&](const Finding& earlier) {
      return earlier.verdict >= simplest.verdict &&
             (earlier.request.op == part || std::ranges::count(earlier.also, *part) > 0);
    };
    if (merge(findings, op, is_of_part)) return;
  }
  const auto diagnoses = diagnose(failures, answers, {nullptr, examination.standard, like_float});
  for (const Diagnosis& diagnosis : diagnoses) {
    add_named(findings, op, *diagnosis.hypothesis.cause, [&] {
      return shrink(examination, *diagnosis.example, [&](const Observation& seen) {
        // Where the sums of products keep no digit, the clearest witnesses fit no one model.
        return diagnosis.hypothesis.match(seen) == Match::reproduces ||
               (seen.verdict == Verdict::fragile && seen.due.gram_fails);
      });
    });
  }
  if (diagnoses.empty()) findings.push_back(finding_of(shrink(examination, simplest, any_fault)));
}

}  // namespace lsqed::audit
