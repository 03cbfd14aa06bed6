#include <lsqed/audit/audit.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "audit/calibration.hpp"
#include "audit/findings/findings.hpp"
#include "audit/probes/probes.hpp"
#include "audit/recovery.hpp"
#include "audit/stopping.hpp"
#include "audit/tally.hpp"
#include "audit/validation.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::audit {
namespace {

constexpr const char* undecidable = "no answer can be judged there in this precision";

/// Whether a pass rests on the worst case alone: a number has no digit right, and is further off
/// than roundings that mostly cancel would leave it. That happens in float on long tables.
bool passes_on_a_technicality(const Observation& seen) {
  constexpr double typical_spread = 16;
  if (!seen.finite() || seen.undetermined()) return false;
  const double typical = typical_spread / std::sqrt(static_cast<double>(seen.request.rows()));
  for (std::size_t k = 0; k < seen.due.expected.size(); ++k)
    if (seen.error(k) > std::abs(seen.due.expected[k]) / 10 &&
        seen.error(k) > std::min(typical, 1.0) * seen.due.gram[k])
      return true;
  return false;
}

/// One audit, as it fills in its report.
class AuditRun {
 public:
  AuditRun(const Responder& subject, const Options& options, const Standard& declared,
           Report& report)
      : options_(&options),
        report_(&report),
        recovery_(subject, declared),
        subject_([this](const Request& request) { return recovery_.ask(request); }),
        calibration_(settled() ? Calibration{declared, {}}
                               : calibrate(subject_, options, declared)),
        examination_{subject_, calibration_.standard},
        random_(options.seed) {}

  void run() {
    recovery_.resume();
    if (replaying()) {
      replay();
    } else {
      put_generated_probes();
      probe_very_long_tables();
      for (const Sample<double>& table : options_->data) probe_users_table(table);
    }
    recovery_.resume();
    for (const auto& [op, tally] : tallies_) sum_up(op, tally);
    recovery_.sum_up(*report_);
    for (const Operation op : report_->broken)
      if (report_->tested[op] != Verdict::wrong) report_->tested[op] = Verdict::error;
    require_answers();
    report_->limits = standard().limits;
    report_->tolerance = standard().tolerance;
  }

 private:
  bool replaying() const { return !options_->replay.empty(); }
  bool settled() const { return replaying() && options_->convention && options_->precision; }
  const Standard& standard() const { return examination_.standard; }

  void put(Probe probe, bool representative) {
    const Operation op = probe.request.op;
    Observation seen = examination_.observe(std::move(probe));
    if (!recovery_.is_down(op)) tallies_[op].add(std::move(seen), representative);
  }

  void put_generated_probes() {
    std::vector<Probe> probes = generate_probes(random_, standard());
    for (std::size_t done = 0; done < probes.size(); ++done) {
      if (options_->progress) options_->progress(done, probes.size());
      put(std::move(probes[done]), true);
    }
  }

  void replay() {
    for (std::size_t i = 0; i < options_->replay.size(); ++i) {
      const Request& request = options_->replay[i];
      recovery_.resume();
      Observation seen = examination_.observe(request);
      if (recovery_.is_down(request.op)) continue;
      const std::string what = fmt::format("replayed request {}", i + 1);
      if (seen.declined())
        report_->missing.push_back({what, declined_it});
      else if (!seen.judged())
        report_->not_tested.push_back({what, undecidable});
      else if (seen.verdict == Verdict::pass && seen.stopped_at_once())
        report_->missing.push_back({what, "descent stopped before the steps that would tell"});
      if (!seen.declined()) tallies_[request.op].add(std::move(seen), false);
    }
  }

  /// Only for code that may yet pass: a fault such as a broadcast needs m² of time or memory.
  bool is_due_very_long_table(const OperationTally& tally, std::size_t features) const {
    const auto is_cause = [](const std::string& what) { return what != name(Verdict::fragile); };
    const bool may_pass =
        tally.worst() != Verdict::wrong || std::ranges::any_of(options_->allow, is_cause);
    return may_pass && tally.takes(features);
  }

  /// A trainer that always takes its thousands of steps would be too slow on them, and is spared.
  void probe_very_long_tables() {
    constexpr std::size_t few_steps = 100;
    std::set<Operation> spared;
    for (const VeryLongTable& table : very_long_tables) {
      if (table.rows > standard().limits.max_rows) continue;
      std::set<Operation> due;
      for (const auto& [op, tally] : tallies_) {
        if (!is_due_very_long_table(tally, table.features)) continue;
        if (tally.extra_steps() > few_steps)
          spared.insert(op);
        else
          due.insert(op);
      }
      if (due.empty()) continue;
      for (Probe& probe : few_probes_on(table.draw(random_), random_, standard())) {
        const Operation op = probe.request.op;
        if (due.contains(op) && is_due_very_long_table(tallies_[op], table.features))
          put(std::move(probe), false);
      }
    }
    for (const Operation op : spared)
      report_->not_tested.push_back(
          {fmt::format("{} on tables of over 65,536 rows", name(op)),
           fmt::format("it takes over {} steps more than it is asked for", few_steps)});
  }

  void probe_users_table(const Sample<double>& table) {
    Verdict worst = report_->data_verdict.value_or(Verdict::pass);
    std::map<Operation, const char*> gaps;
    std::map<Operation, bool> covered;
    for (Probe& probe : probes_on(table, random_, standard())) {
      const Operation op = probe.request.op;
      if (tallies_[op].judged().empty()) continue;
      covered.try_emplace(op, false);
      // Right code may crash where it overflows, so it is not asked.
      if (!expectation(*probe.reference, probe.request, standard()).decidable()) continue;
      Observation seen = examination_.observe(std::move(probe));
      covered[op] = true;
      worst = std::max(worst, seen.verdict);
      if (seen.declined()) gaps[op] = recovery_.is_down(op) ? "the subject broke" : declined_it;
      if (seen.verdict == Verdict::pass && passes_on_a_technicality(seen))
        gaps[op] =
            "an answer has no digit right, but rounding over so many rows could explain that";
      if (!seen.declined()) tallies_[op].add(std::move(seen), false);
    }
    for (const auto& [op, asked] : covered)
      if (!asked) gaps[op] = undecidable;
    for (const auto& [op, why] : gaps) {
      report_->missing.push_back({fmt::format("{} on your data", name(op)), why});
      worst = std::max(worst, Verdict::inconclusive);
    }
    report_->data_verdict = worst;
  }

  void sum_up(Operation op, const OperationTally& tally) {
    for (Untested& gap : tally.declined(op)) report_->not_tested.push_back(std::move(gap));
    if (tally.judged().empty()) return;
    report_->tested[op] = tally.worst();
    const bool may_pass = tally.worst() == Verdict::pass || !options_->allow.empty();
    if (const auto gap = tally.missing(op); gap && may_pass) {
      report_->tested[op] = std::max(tally.worst(), Verdict::inconclusive);
      report_->missing.push_back(*gap);
    }
    report_->precision = standard().precision;
    if (about(op).takes_point) report_->convention = standard().convention;
    report_->probes += tally.judged().size();
    for (const Observation& seen : tally.judged()) {
      if (seen.verdict == Verdict::pass) ++report_->passed;
      if (seen.verdict != Verdict::pass && replaying())
        report_->findings.push_back(finding_of(seen));
    }
    if (about(op).takes_steps) report_->stopping = stopping_of(tally.judged(), standard());
    if (!replaying())
      add_findings(report_->findings, examination_, tally.judged(),
                   calibration_.like_float.contains(op));
  }

  void require_answers() {
    for (const Operation op : options_->ops)
      if (report_->tested.try_emplace(op, Verdict::inconclusive).second)
        report_->missing.push_back(
            {std::string(name(op)), "it was named, and nothing that can be judged was answered"});
    if (report_->probes > 0 || !report_->error.empty() || !report_->missing.empty()) return;
    report_->error = "the subject answered nothing that can be judged";
    if (!report_->not_tested.empty())
      report_->error +=
          fmt::format("; {}: {}", report_->not_tested[0].what, report_->not_tested[0].why);
  }

  const Options* options_;
  Report* report_;
  Recovery recovery_;
  Responder subject_;
  Calibration calibration_;
  Examination examination_;
  Random random_;
  std::map<Operation, OperationTally> tallies_;
};

/// Wrong code is wrong whatever else broke, but a breakdown may hide worse than fragility.
Verdict verdict_on(const Report& report, bool with_allowed) {
  Verdict verdict = report.missing.empty() ? Verdict::pass : Verdict::inconclusive;
  for (const Finding& finding : report.findings)
    if (with_allowed || !finding.allowed) verdict = std::max(verdict, finding.verdict);
  return verdict == Verdict::wrong || report.error.empty() ? verdict : Verdict::error;
}

bool is_allowed(const Finding& finding, const std::vector<std::string>& allow) {
  return std::ranges::any_of(allow, [&](const std::string& what) {
    return what == finding.cause_id || what == name(finding.verdict);
  });
}

}  // namespace

Report run(const Responder& subject, const Options& options) {
  const Standard standard = declared_by(options);
  validate(options, standard);
  Report report;
  report.seed = options.seed;
  AuditRun(subject, options, standard, report).run();
  for (Finding& finding : report.findings) finding.allowed = is_allowed(finding, options.allow);
  std::ranges::stable_sort(report.findings, {}, [](const Finding& finding) {
    return std::pair(finding.allowed, finding.verdict != Verdict::wrong);
  });
  report.verdict = verdict_on(report, true);
  return report;
}

int exit_status(const Report& report) {
  const bool excused = std::ranges::any_of(report.findings, &Finding::allowed);
  return exit_status(excused ? verdict_on(report, false) : report.verdict);
}

void note_table(Report& report, const TableUse& table) {
  report.table = table;
  if (table.rows_used == table.rows || !report.data_verdict) return;
  report.missing.push_back(
      {"your data", fmt::format("it has over {} values, so only a sample of its rows was judged",
                                text::grouped(most_values))});
  report.data_verdict = std::max(*report.data_verdict, Verdict::inconclusive);
  report.verdict = std::max(report.verdict, Verdict::inconclusive);
}

}  // namespace lsqed::audit
