#include <lsqed/audit/audit.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "audit/calibration.hpp"
#include "audit/findings.hpp"
#include "audit/probes.hpp"
#include "audit/text.hpp"
#include "audit/validation.hpp"

namespace lsqed::audit {
namespace {

constexpr const char* declined_it = "the adapter declined it";
constexpr const char* undecidable = "no answer can be judged there in this precision";

/// What became of one operation's probes.
struct Tally {
  std::vector<Observation> judged;
  std::set<std::size_t> taken_features;
  std::map<std::size_t, std::size_t> declined;  ///< How many, by their number of features.

  void add(Observation seen) {
    const std::size_t features = seen.request.features();
    if (seen.declined()) ++declined[features];
    if (!seen.judged()) return;
    // Refusing a problem that has no unique answer shows nothing about the code.
    if (seen.verdict == Verdict::pass && !seen.finite()) return;
    taken_features.insert(features);
    judged.push_back(std::move(seen));
  }
};

void note_coverage(Report& report, Operation op, const Tally& tally) {
  if (tally.judged.empty()) {
    if (!tally.declined.empty()) report.not_tested.push_back({std::string(name(op)), declined_it});
    return;
  }
  report.tested.push_back(op);
  std::vector<std::string> never;
  std::size_t others = 0;
  for (const auto& [features, count] : tally.declined) {
    if (tally.taken_features.contains(features))
      others += count;
    else
      never.push_back(std::to_string(features));
  }
  if (!never.empty()) {
    const bool only_one = tally.taken_features == std::set<std::size_t>{1};
    const std::string counts = only_one ? "several" : joined(never);
    report.not_tested.push_back(
        {fmt::format("{} with {} features", name(op), counts), declined_it});
  }
  if (others > 0)
    report.not_tested.push_back(
        {fmt::format("{} on {} other probes", name(op), others), "the adapter declined them"});
}

using Tallies = std::map<Operation, Tally>;

void probe_users_table(Report& report, Tallies& tallies, const Examination& examination,
                       std::vector<Probe> probes) {
  std::map<Operation, std::string> gaps;
  std::set<Operation> covered;
  for (Probe& probe : probes) {
    const Operation op = probe.request.op;
    // Right code may crash where it overflows, so it is not asked.
    if (!reference(*probe.problem, probe.request, examination.standard).decidable) {
      gaps[op] = undecidable;
      continue;
    }
    Observation seen = examination.observe(std::move(probe));
    if (seen.declined()) {
      gaps[op] = declined_it;
      continue;
    }
    covered.insert(op);
    tallies[op].add(std::move(seen));
  }
  for (const auto& [op, why] : gaps)
    if (!covered.contains(op) && !tallies[op].judged.empty())
      report.not_tested.push_back({fmt::format("{} on your data", name(op)), why});
}

void replay(Report& report, Tallies& tallies, const Examination& examination,
            const std::vector<Request>& requests) {
  for (std::size_t i = 0; i < requests.size(); ++i) {
    Observation seen = examination.observe(requests[i]);
    if (!seen.declined() && !seen.judged())
      report.not_tested.push_back({fmt::format("replayed request {}", i + 1), undecidable});
    tallies[requests[i].op].add(std::move(seen));
  }
}

void examine(Report& report, const Responder& subject, const Options& options) {
  const bool replaying = !options.replay.empty();
  const bool settled = replaying && options.convention && options.precision;
  const Calibration calibration = settled
                                      ? Calibration{{*options.convention, *options.precision}, {}}
                                      : calibrate(subject, options);
  const Examination examination{subject, calibration.standard};
  Tallies tallies;
  replay(report, tallies, examination, options.replay);
  if (!replaying) {
    Random random(options.seed);
    for (Probe& probe : generate_probes(random, examination.standard)) {
      Tally& tally = tallies[probe.request.op];
      tally.add(examination.observe(std::move(probe)));
    }
    for (const Table& table : options.data)
      probe_users_table(report, tallies, examination,
                        probes_on(table, random, examination.standard));
  }

  for (const auto& [op, tally] : tallies) {
    note_coverage(report, op, tally);
    if (tally.judged.empty()) continue;
    report.precision = examination.standard.precision;
    if (takes_point(op)) report.convention = examination.standard.convention;
    report.probes += tally.judged.size();
    for (const Observation& seen : tally.judged) {
      if (seen.verdict == Verdict::pass) ++report.passed;
      if (seen.verdict != Verdict::pass && replaying) report.findings.push_back(finding_of(seen));
    }
    if (!replaying)
      add_findings(report.findings, examination, tally.judged, calibration.like_float.contains(op));
  }
  if (report.probes > 0) return;
  std::string message = "the subject answered nothing that can be judged";
  if (!report.not_tested.empty())
    message += fmt::format("; {}: {}", report.not_tested[0].what, report.not_tested[0].why);
  throw BrokenSubject(message);
}

}  // namespace

Report run(const Responder& subject, const Options& options) {
  validate(options);
  Report report;
  report.seed = options.seed;
  try {
    examine(report, subject, options);
    std::ranges::sort(report.findings, {}, [](const Finding& finding) {
      return std::pair(finding.verdict != Verdict::wrong, finding.request.op);
    });
    report.verdict = report.findings.empty() ? Verdict::pass : report.findings.front().verdict;
  } catch (const BrokenSubject& broken) {
    report.error = broken.what();
  }
  return report;
}

}  // namespace lsqed::audit
