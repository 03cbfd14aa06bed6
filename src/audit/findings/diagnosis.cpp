#include "audit/findings/diagnosis.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>
#include <utility>

#include <lsqed/exact/error.hpp>

namespace lsqed::audit {
namespace {

/// A model must reproduce one failure in so many, or its matches may be chance.
constexpr std::size_t least_share = 10;

/// The more particular causes come first.
std::vector<const Cause*> catalogue() {
  std::vector<const Cause*> all;
  for (const auto causes : {history_causes(), stream_causes(), weight_and_penalty_causes(),
                            update_rule_causes(), divisor_causes(), formula_causes(),
                            descent_causes(), rounding_causes(), fit_causes(), integer_causes()})
    for (const Cause& cause : causes) all.push_back(&cause);
  // An exact model is better evidence than a sharp limit, and that than a property.
  std::ranges::stable_sort(all, {}, [](const Cause* cause) {
    return std::pair(cause->model == nullptr, cause->load == nullptr);
  });
  return all;
}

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
    const double allowed = 4 * (seen.due.widest[k] + seen.due.tolerated[k]) +
                           share * std::abs(model[k] - seen.due.expected[k]);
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

double load_of(const Hypothesis& hypothesis, const Observation& seen) {
  Trial trial = hypothesis.form;
  trial.seen = &seen;
  return hypothesis.cause->load(trial);
}

/// Whether the failures begin where the load reaches 1. Just past that, an unsigned type still has
/// room; far past it, any limit would do.
bool sets_in_at_limit(const Hypothesis& hypothesis, const Failures& failures,
                      const Failures& passes) {
  constexpr Range near_limit{2, 64};
  constexpr std::ptrdiff_t fewest_passes = 10;
  const auto count = [&](const Failures& answers, double low, double high) {
    return std::ranges::count_if(answers, [&](const Observation* seen) {
      const double load = load_of(hypothesis, *seen);
      return low <= load && load < high;
    });
  };
  return count(failures, 1, near_limit.high) > 0 && count(passes, 0, 1) >= fewest_passes &&
         count(failures, near_limit.low, near_limit.high) >=
             2 * count(passes, near_limit.low, near_limit.high);
}

/// The failures that a hypothesis reproduces, if that is more than chance and no answer
/// contradicts it.
Failures explained(const Hypothesis& hypothesis, const Failures& failures, const Failures& passes,
                   const CauseSearch& search) {
  const Cause& cause = *hypothesis.cause;
  Failures reproduced;
  for (const Observation* seen : failures) {
    const Match match = hypothesis.match(*seen);
    if (match == Match::contradicts) return {};
    if (match == Match::reproduces) reproduced.push_back(seen);
  }
  const std::size_t to_explain =
      search.rival_failures + (hypothesis.predicts() ? failures.size() : 0);
  const std::size_t silent = failures.size() - reproduced.size();
  const bool by_chance =
      least_share * reproduced.size() < to_explain || (reproduced.size() < 3 && silent > 20);
  std::set<const ExactReference*> tables;
  for (const Observation* seen : reproduced) tables.insert(seen->reference.get());
  if (tables.size() < cause.least_tables || by_chance) return {};
  if (cause.load != nullptr)
    return sets_in_at_limit(hypothesis, failures, passes) ? reproduced : Failures{};
  for (const Observation* seen : passes)
    if (hypothesis.match(*seen) == Match::contradicts) return {};
  return reproduced;
}

std::optional<Diagnosis> try_cause(const Cause& cause, const Failures& failures,
                                   const Failures& passes, const CauseSearch& search) {
  Trial form = search.setting;
  for (form.variant = 0; form.variant < cause.variants; ++form.variant) {
    for (form.size = 0; form.size < cause.sizes; ++form.size) {
      for (const double amount : amounts(cause, form, failures)) {
        form.amount = amount;
        const Failures reproduced = explained({&cause, form}, failures, passes, search);
        if (!reproduced.empty()) return Diagnosis{{&cause, form}, reproduced.front()};
      }
    }
  }
  return std::nullopt;
}

bool applies(const Cause& cause, Verdict verdict, const CauseSearch& search) {
  // An overflow may end in a wrong number or in none.
  const bool either = cause.load != nullptr && search.symptom != Symptom::wrong_history;
  return cause.verdict == verdict && (cause.symptom == search.symptom || either) &&
         (cause.special_case || !search.only_special_cases) &&
         (cause.model != nullptr || search.most_rows == dynamic);
}

}  // namespace

Match Hypothesis::match(const Observation& seen) const {
  if (cause->load != nullptr) {
    const double load = load_of(*this, seen);
    if (seen.verdict == Verdict::pass || std::isnan(load)) return Match::silent;
    return load >= 1 ? Match::reproduces : Match::contradicts;
  }
  if (!seen.finite() && cause->symptom != Symptom::no_number) return Match::silent;
  if (cause->model != nullptr) return compare(*this, seen);
  Trial trial = form;
  trial.seen = &seen;
  return cause->test(trial);
}

bool Hypothesis::accounts_for(const Observation& failure) const {
  if (cause->model == nullptr) return match(failure) != Match::contradicts;
  const Values model = modelled(*cause, form, failure);
  if (model.empty()) return true;
  const Expectation& due = failure.due;
  bool has_effect = false;
  for (std::size_t k = 0; k < model.size(); ++k)
    has_effect = has_effect || std::abs(model[k] - due.expected[k]) > due.stable[k];
  return has_effect && (failure.finite() ? match(failure) != Match::contradicts : due.gram_fails);
}

std::string Hypothesis::advice() const {
  const std::string general(cause->advice);
  return cause->detail != nullptr ? general + " (" + cause->detail(form) + ")" : general;
}

std::vector<Diagnosis> diagnose(Failures failures, const std::vector<Observation>& all,
                                const CauseSearch& search) {
  const Verdict verdict = failures.front()->verdict;
  Failures passes;
  for (const Observation& seen : all)
    if (seen.verdict == Verdict::pass) passes.push_back(&seen);
  const auto is_long = [&](const Observation* seen) {
    return seen->request.rows() > search.most_rows;
  };
  std::erase_if(failures, is_long);
  std::erase_if(passes, is_long);

  std::vector<Diagnosis> result;
  for (const Cause* cause : catalogue()) {
    if (failures.empty() || !applies(*cause, verdict, search)) continue;
    const std::optional<Diagnosis> found = try_cause(*cause, failures, passes, search);
    if (!found) continue;
    result.push_back(*found);
    if (cause->exclusive) break;
  }
  return result;
}

bool is_cause_id(std::string_view id) {
  return id == leaked_state.id || std::ranges::contains(catalogue(), id, &Cause::id);
}

}  // namespace lsqed::audit
