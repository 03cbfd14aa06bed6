#include "audit/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include <lsqed/exact/error.hpp>

namespace lsqed::audit {
namespace {

using Failures = std::vector<const Observation*>;

/// Nothing where the model does not apply or has blown up.
Values modelled(const Cause& cause, Trial trial, const Observation& seen) {
  trial.seen = &seen;
  try {
    Values answer = cause.model(trial);
    const double limit = trial.standard.single() ? 1e30 : 1e200;
    if (std::ranges::all_of(answer, [&](double v) { return std::abs(v) < limit; })) return answer;
    return {};
  } catch (const Error&) {
    return {};  // An exact formula met an infinity.
  }
}

/// The model's answer once the inputs move by a few roundings. Faulty descent is often unstable,
/// and then agrees with its model no better than the model does with itself.
Values modelled_nearby(const Hypothesis& hypothesis, const Observation& seen) {
  Observation nearby = seen;
  double nudge = 8 * hypothesis.form.standard.unit_roundoff();
  for (Values* values : {&nearby.request.theta, &nearby.request.y})
    for (double& value : *values) {
      nudge = -nudge;
      value *= 1 + nudge;
    }
  nearby.request.y[0] *= 1 + nudge / 2;
  nearby.reference = probe_of(nearby.request).reference;
  return modelled(*hypothesis.cause, hypothesis.form, nearby);
}

Match compare(const Hypothesis& hypothesis, const Observation& seen) {
  const Values model = modelled(*hypothesis.cause, hypothesis.form, seen);
  if (model.empty()) return Match::silent;
  double share = hypothesis.form.standard.single() ? 1e-2 : 1e-6;
  if (hypothesis.cause->fitted) share = 2e-2;
  Values nearby;
  bool telling = false;
  for (std::size_t k = 0; k < model.size(); ++k) {
    const double gap = std::abs(model[k] - seen.reply.values[k]);
    const double allowed =
        4 * seen.due.widest[k] + share * std::abs(model[k] - seen.due.expected[k]);
    if (gap > allowed) {
      if (seen.due.gram_fails || seen.due.looks_singular) return Match::silent;
      if (nearby.empty()) nearby = modelled_nearby(hypothesis, seen);
      if (nearby.empty()) return Match::silent;
      if (gap > allowed + 1e3 * std::abs(nearby[k] - model[k])) return Match::contradicts;
    }
    telling = telling || (seen.error(k) > seen.due.stable[k] && gap < seen.error(k) / 4);
  }
  return telling && nearby.empty() ? Match::reproduces : Match::silent;
}

/// The amount at which the model gives this answer, by the secant method.
std::optional<double> estimate(const Cause& cause, Trial trial, const Observation& seen) {
  if (!seen.finite()) return std::nullopt;
  std::size_t k = 0;
  for (std::size_t j = 0; j < seen.reply.values.size(); ++j)
    if (seen.error(j) * seen.due.stable[k] > seen.error(k) * seen.due.stable[j]) k = j;
  double before = 0;
  double miss_before = seen.due.expected[k] - seen.reply.values[k];
  trial.amount = 1e-4;
  for (int round = 0; round < 12; ++round) {
    const Values model = modelled(cause, trial, seen);
    if (model.empty()) return std::nullopt;
    const double miss = model[k] - seen.reply.values[k];
    if (std::abs(miss) <= 1e-4 * seen.error(k) || miss == miss_before) return trial.amount;
    const double next = trial.amount - miss * (trial.amount - before) / (miss - miss_before);
    before = std::exchange(trial.amount, next);
    miss_before = miss;
  }
  return trial.amount;
}

/// Estimates from the clearest of the simple failures.
Values amounts(const Cause& cause, const Trial& trial, Failures failures) {
  if (!cause.fitted) return {0};
  failures.resize(std::min<std::size_t>(failures.size(), 40));
  std::ranges::sort(failures, {},
                    [](const Observation* seen) { return std::pair(-seen->severity, seen); });
  Values result;
  for (const std::size_t rank : {std::size_t{0}, failures.size() / 4, failures.size() / 2})
    if (const auto amount = estimate(cause, trial, *failures[rank])) result.push_back(*amount);
  return result;
}

/// The failures that a hypothesis reproduces, if that is more than chance and no answer
/// contradicts it.
Failures explained(const Hypothesis& hypothesis, const Failures& failures,
                   const std::vector<Observation>& all) {
  Failures reproduced;
  std::size_t silent = 0;
  for (const Observation* seen : failures) {
    const Match match = hypothesis.match(*seen);
    if (match == Match::contradicts) return {};
    if (match == Match::reproduces) reproduced.push_back(seen);
    if (match == Match::silent) ++silent;
  }
  const bool by_chance = hypothesis.cause->test != nullptr && reproduced.size() < 3 && silent > 20;
  std::set<const Reference*> tables;
  for (const Observation* seen : reproduced) tables.insert(seen->reference.get());
  if (tables.size() < hypothesis.cause->least_tables || by_chance) return {};
  for (const Observation& seen : all)
    if (seen.verdict == Verdict::pass && hypothesis.match(seen) == Match::contradicts) return {};
  return reproduced;
}

std::optional<std::pair<Hypothesis, Failures>> try_cause(const Cause& cause, Trial form,
                                                         const Failures& failures,
                                                         const std::vector<Observation>& all) {
  for (form.variant = 0; form.variant < cause.variants; ++form.variant) {
    for (form.size = 0; form.size < cause.sizes; ++form.size) {
      for (const double amount : amounts(cause, form, failures)) {
        form.amount = amount;
        Failures reproduced = explained({&cause, form}, failures, all);
        if (!reproduced.empty()) return std::pair{Hypothesis{&cause, form}, std::move(reproduced)};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

Match Hypothesis::match(const Observation& seen) const {
  if (!seen.finite()) return Match::silent;
  if (cause->model != nullptr) return compare(*this, seen);
  Trial trial = form;
  trial.seen = &seen;
  return cause->test(trial);
}

std::vector<Diagnosis> diagnose(const Failures& failures, const std::vector<Observation>& all,
                                const Trial& setting) {
  const Verdict verdict = failures.front()->verdict;
  std::vector<Diagnosis> result;
  // Exact models come before the tests of a property, which more faults would satisfy.
  for (const bool by_model : {true, false}) {
    for (const auto causes : {weight_and_penalty_causes(), update_rule_causes(), formula_causes(),
                              descent_causes(), rounding_causes(), fit_causes()}) {
      for (const Cause& cause : causes) {
        if (cause.verdict != verdict || (cause.model != nullptr) != by_model) continue;
        const auto found = try_cause(cause, setting, failures, all);
        if (!found) continue;
        result.push_back({found->first, found->second.front()});
        if (cause.exclusive) return result;
      }
    }
  }
  return result;
}

}  // namespace lsqed::audit
