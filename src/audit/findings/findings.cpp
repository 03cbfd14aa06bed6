#include "audit/findings/findings.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <optional>

#include "audit/findings/cross_checks.hpp"
#include "audit/findings/diagnosis.hpp"
#include "audit/findings/faults.hpp"
#include "audit/findings/shrink.hpp"

namespace lsqed::audit {
namespace {

/// What makes this data hard, for a finding of fragility.
std::string hardship(const Observation& seen) {
  if (seen.request.about().takes_point) return "data that the line fits closely";
  if (seen.is_after_large_value())
    return "a stream in which a large value has passed through the window";
  const ExactReference& reference = *seen.reference;
  if (!reference.solution().unique) return "data with no unique fit";
  for (std::size_t j = 0; j < seen.request.features(); ++j)
    if (std::abs(reference.mean(j)) > 0.999L * reference.rms(j))
      return "a feature that is far from zero beside its spread, as timestamps are";
  if (seen.request.features() > 1 &&
      square(reference.solution().condition) > reference.solution().raw_condition)
    return "features that are nearly collinear";
  return "columns of very different sizes, counting the intercept's column of ones";
}

/// Turns the faults of one operation into findings, from the gravest down.
class Explainer {
 public:
  Explainer(std::vector<Finding>& findings, const Examination& examination,
            const std::vector<Observation>& answers, bool like_float)
      : findings_(&findings),
        examination_(&examination),
        answers_(&answers),
        setting_{nullptr, examination.standard, like_float} {}

  void run() {
    for (const Fault& fault : faults_among(*answers_)) {
      const Observation& simplest = fault.simplest();
      if (earlier_.empty() && simplest.verdict == Verdict::wrong &&
          is_unsteady(*examination_, simplest, *answers_)) {
        add(fault, Hypothesis{&leaked_state, setting_}, [&] { return witness_of(fault); });
        return;  // No two of its failures can be compared.
      }
      const Kinship closest = closest_earlier(fault);
      if (closest.relation == Relation::same)
        count_under(closest.finding, fault);
      else if (!inherit(fault))
        explain(fault, closest);
    }
  }

 private:
  enum class Relation { same, perhaps_same, distinct };

  struct Explained {
    Fault::Kind kind;
    std::size_t failures;
    std::optional<Hypothesis> hypothesis;
    std::size_t finding;  ///< The index of the one that reports it.
  };

  struct Kinship {
    Relation relation = Relation::distinct;
    std::size_t finding = 0;
  };

  bool is_widespread(std::size_t failures) const {
    constexpr std::size_t one_in = 10;
    return one_in * failures >= answers_->size();
  }

  Relation relation_between(const Explained& earlier, const Fault& later) const {
    const bool ordinary = earlier.kind.circumstance == Circumstance::ordinary;
    if (earlier.kind.symptom == Symptom::wrong_history) return Relation::distinct;
    const bool fragile = later.kind.verdict == Verdict::fragile;
    const bool predicted = earlier.hypothesis && earlier.hypothesis->predicts();
    // A wrong formula is wrong on the way too, and on data where rounding would excuse it.
    if (later.kind.symptom == Symptom::wrong_history)
      return ordinary ? Relation::same : Relation::distinct;
    if (fragile && earlier.kind.verdict == Verdict::fragile) return Relation::distinct;
    if (fragile && !ordinary)
      return later.simplest().is_edge_case() ? Relation::same : Relation::distinct;
    if (fragile && (!predicted || is_widespread(earlier.failures))) return Relation::same;
    if (predicted) {
      const auto accounted = std::ranges::count_if(later.failures, [&](const Observation* seen) {
        return earlier.hypothesis->accounts_for(*seen);
      });
      return 2 * accounted > std::ssize(later.failures) ? Relation::same : Relation::distinct;
    }
    if (later.kind.symptom == earlier.kind.symptom) return Relation::perhaps_same;
    // A few failures of another look are more likely the same fault than a second one.
    const bool seldom = !is_widespread(later.failures.size());
    if (seldom && later.kind.symptom == Symptom::wrong_number && later.is_ordinary())
      return Relation::perhaps_same;
    if (seldom && !is_widespread(earlier.failures) && ordinary == later.is_ordinary())
      return Relation::perhaps_same;
    const bool diverged = later.is_ordinary() && later.simplest().request.about().takes_steps &&
                          later.simplest().reply.kind == Reply::Kind::answer;
    return diverged ? Relation::perhaps_same : Relation::distinct;
  }

  Kinship closest_earlier(const Fault& fault) const {
    Kinship closest;
    for (const Explained& earlier : earlier_) {
      const Relation relation = relation_between(earlier, fault);
      if (relation < closest.relation) closest = {relation, earlier.finding};
    }
    return closest;
  }

  /// A finding counts the failures of its own operation, and only names the others.
  void count_under(std::size_t index, const Fault& fault) {
    Finding& finding = findings_->at(index);
    if (finding.request.op != fault.simplest().request.op) return;
    Failures& counted = counted_[index];
    for (const Observation* seen : fault.failures)
      if (!std::ranges::contains(counted, seen)) counted.push_back(seen);
    finding.failures = counted.size();
    finding.worst = worst_error(counted);
  }

  /// Notes the operation on an earlier finding, if one is the same, and returns its index.
  std::optional<std::size_t> merge(Operation op, const std::function<bool(const Finding&)>& same) {
    const auto earlier = std::ranges::find_if(*findings_, same);
    if (earlier == findings_->end()) return std::nullopt;
    if (earlier->request.op != op && !std::ranges::contains(earlier->also, op))
      earlier->also.push_back(op);
    return earlier - findings_->begin();
  }

  bool inherit(const Fault& fault) {
    const Observation& simplest = fault.simplest();
    const std::optional<Operation> base = inherited_from(*examination_, simplest);
    const auto is_of_base = [&](const Finding& earlier) {
      return earlier.verdict >= simplest.verdict &&
             (earlier.request.op == base || std::ranges::contains(earlier.also, base));
    };
    const auto looks_alike = [&](const Finding& earlier) {
      const bool has_numbers =
          earlier.got.kind == Reply::Kind::answer && all_finite(earlier.got.values);
      return is_of_base(earlier) && earlier.verdict == simplest.verdict &&
             has_numbers == simplest.finite();
    };
    const Operation op = simplest.request.op;
    if (!base) return false;
    std::optional<std::size_t> finding = merge(op, looks_alike);
    if (!finding) finding = merge(op, is_of_base);
    if (!finding) return false;
    earlier_.push_back({fault.kind, fault.failures.size(), std::nullopt, *finding});
    return true;
  }

  void explain(const Fault& fault, Kinship closest) {
    CauseSearch search{setting_, fault.kind.symptom};
    for (const Explained& earlier : earlier_) {
      if (earlier.kind.circumstance != Circumstance::ordinary) continue;
      // Beside a main fault, many a model would fit a few edge cases or stray numbers by chance.
      search.only_special_cases = !fault.is_ordinary();
      if (fault.is_ordinary()) search.rival_failures += earlier.failures;
    }
    const std::vector<Diagnosis> diagnoses = diagnose(fault.failures, *answers_, search);
    for (const Diagnosis& diagnosis : diagnoses) add_diagnosed(fault, diagnosis);
    if (!diagnoses.empty()) return;
    if (closest.relation == Relation::perhaps_same)
      count_under(closest.finding, fault);
    else if (!earlier_.empty() || !explain_short_tables(fault, search))
      add(fault, std::nullopt, [&] { return witness_of(fault); });
  }

  /// A second fault on long tables would contradict every model of the first.
  bool explain_short_tables(const Fault& fault, CauseSearch search) {
    constexpr std::size_t longest_short = 64;
    search.most_rows = longest_short;
    const std::vector<Diagnosis> diagnoses = diagnose(fault.failures, *answers_, search);
    if (diagnoses.empty()) return false;
    const Hypothesis& first = diagnoses.front().hypothesis;
    const auto is_other = [&](const Observation& seen) {
      return first.match(seen) == Match::contradicts;
    };
    Fault main{fault.kind, {}};
    Fault other{fault.kind, {}};
    for (const Observation* seen : fault.failures)
      (is_other(*seen) ? other : main).failures.push_back(seen);
    add_diagnosed(main, diagnoses.front());
    if (!other.failures.empty())
      add(other, std::nullopt, [&] { return shrink(*examination_, other.simplest(), is_other); });
    return true;
  }

  using Predicate = std::function<bool(const Observation&)>;

  Observation witness_of(const Fault& fault, const Observation* start = nullptr,
                         const Predicate& also = {}) const {
    const Observation& first = start != nullptr ? *start : fault.simplest();
    const bool lost = first.verdict == Verdict::fragile && loses_feature(first);
    return shrink(*examination_, first, [&](const Observation& seen) {
      return kind_of(seen) == fault.kind && (!lost || loses_feature(seen)) && (!also || also(seen));
    });
  }

  void add_diagnosed(const Fault& fault, const Diagnosis& diagnosis) {
    const auto shows_it = [&](const Observation& seen) {
      // Where the sums of products keep no digit, the clearest witnesses fit no one model.
      return diagnosis.hypothesis.match(seen) == Match::reproduces ||
             (seen.verdict == Verdict::fragile && seen.due.gram_fails);
    };
    add(fault, diagnosis.hypothesis,
        [&] { return witness_of(fault, diagnosis.example, shows_it); });
  }

  void add(const Fault& fault, const std::optional<Hypothesis>& hypothesis,
           const std::function<Observation()>& witness) {
    const auto has_same_cause = [&](const Finding& earlier) {
      return hypothesis && earlier.cause_id == hypothesis->cause->id;
    };
    const std::optional<std::size_t> same = merge(fault.simplest().request.op, has_same_cause);
    const std::size_t index = same.value_or(findings_->size());
    if (!same) findings_->push_back(finding_of(witness()));
    earlier_.push_back({fault.kind, fault.failures.size(), hypothesis, index});
    count_under(index, fault);
    if (same || !hypothesis) return;
    Finding& finding = findings_->back();
    finding.cause_id = hypothesis->cause->id;
    finding.cause = hypothesis->advice();
    finding.loses_feature = finding.loses_feature || hypothesis->cause->loses_feature;
  }

  std::vector<Finding>* findings_;
  const Examination* examination_;
  const std::vector<Observation>* answers_;
  Trial setting_;
  std::vector<Explained> earlier_;
  std::map<std::size_t, Failures> counted_;  ///< By the index of their finding.
};

}  // namespace

Finding finding_of(const Observation& witness) {
  Finding finding{witness.verdict, witness.asked(), witness.due.expected, witness.reply};
  for (std::size_t k = 0; k < finding.expected.size() && !witness.history; ++k)
    if (witness.error(k) > witness.due.stable[k]) finding.mismatches.push_back(k);
  finding.history = witness.history;
  if (witness.verdict != Verdict::fragile) return finding;
  finding.data = hardship(witness);
  finding.loses_feature = loses_feature(witness);
  return finding;
}

void add_findings(std::vector<Finding>& findings, const Examination& examination,
                  const std::vector<Observation>& answers, bool like_float) {
  Explainer(findings, examination, answers, like_float).run();
}

}  // namespace lsqed::audit
