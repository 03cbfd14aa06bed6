#include <lsqed/audit/audit.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "audit/calibration.hpp"
#include "audit/findings.hpp"
#include "audit/probes.hpp"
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
class Inquiry {
 public:
  Inquiry(const Responder& subject, const Options& options, Report& report)
      : options_(&options),
        report_(&report),
        calibration_(settled() ? Calibration{declared(options), {}} : calibrate(subject, options)),
        examination_{subject, calibration_.standard},
        random_(options.seed) {}

  void run() {
    if (replaying()) {
      replay();
    } else {
      for (Probe& probe : generate_probes(random_, standard())) put(std::move(probe));
      probe_very_long_tables();
      for (const Table& table : options_->data) probe_users_table(table);
    }
    for (const auto& [op, tally] : tallies_) sum_up(op, tally);
    if (report_->probes > 0) return;
    std::string message = "the subject answered nothing that can be judged";
    if (!report_->not_tested.empty())
      message += fmt::format("; {}: {}", report_->not_tested[0].what, report_->not_tested[0].why);
    throw BrokenSubject(message);
  }

 private:
  bool replaying() const { return !options_->replay.empty(); }
  bool settled() const { return replaying() && options_->convention && options_->precision; }
  const Standard& standard() const { return examination_.standard; }

  void put(Probe probe, bool representative = true) {
    Tally& tally = tallies_[probe.request.op];
    tally.add(examination_.observe(std::move(probe)), representative);
  }

  void replay() {
    for (std::size_t i = 0; i < options_->replay.size(); ++i) {
      Observation seen = examination_.observe(options_->replay[i]);
      if (!seen.declined() && !seen.judged())
        report_->not_tested.push_back({fmt::format("replayed request {}", i + 1), undecidable});
      tallies_[options_->replay[i].op].add(std::move(seen), false);
    }
  }

  /// Only for code that is right so far: a fault such as a broadcast needs m² of time or memory.
  void probe_very_long_tables() {
    for (const Table& table : very_long_tables(random_)) {
      const auto is_due = [&](const Tally& tally) {
        return tally.worst() != Verdict::wrong && tally.takes(table.x[0].size());
      };
      const bool wanted = std::ranges::any_of(
          tallies_, is_due, [](const auto& entry) -> const Tally& { return entry.second; });
      if (!wanted || table.y.size() > standard().max_rows) continue;
      for (Probe& probe : few_probes_on(table, random_, standard()))
        if (is_due(tallies_[probe.request.op])) put(std::move(probe), false);
    }
  }

  void probe_users_table(const Table& table) {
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
      if (seen.declined()) gaps[op] = "the adapter declined it";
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

  void sum_up(Operation op, const Tally& tally) {
    for (Untested& gap : tally.declined(op)) report_->not_tested.push_back(std::move(gap));
    if (tally.judged().empty()) return;
    report_->tested[op] = tally.worst();
    if (const auto gap = tally.missing(op); gap && tally.worst() == Verdict::pass) {
      report_->tested[op] = Verdict::inconclusive;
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
    if (!replaying())
      add_findings(report_->findings, examination_, tally.judged(),
                   calibration_.like_float.contains(op));
  }

  const Options* options_;
  Report* report_;
  Calibration calibration_;
  Examination examination_;
  Random random_;
  std::map<Operation, Tally> tallies_;
};

}  // namespace

Report run(const Responder& subject, const Options& options) {
  validate(options);
  Report report;
  report.seed = options.seed;
  try {
    Inquiry(subject, options, report).run();
    std::ranges::sort(report.findings, {}, [](const Finding& finding) {
      return std::pair(finding.verdict != Verdict::wrong, finding.request.op);
    });
    report.verdict = report.missing.empty() ? Verdict::pass : Verdict::inconclusive;
    if (!report.findings.empty()) report.verdict = report.findings.front().verdict;
  } catch (const BrokenSubject& broken) {
    report.error = broken.what();
  }
  return report;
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
