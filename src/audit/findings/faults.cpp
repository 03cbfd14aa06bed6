#include "audit/findings/faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "audit/findings/shrink.hpp"
#include "audit/reports/text.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::audit {
namespace {

/// An error, or a right value, is plain to see from so many times the stable bound.
constexpr double plain_to_see = 1e3;

bool is_significant(const Observation& seen, std::size_t k) {
  return std::abs(seen.due.expected[k]) > 2 * (seen.due.stable[k] + seen.due.tolerated[k]);
}

}  // namespace

Fault::Kind kind_of(const Observation& failure) {
  // Lost digits end in a NaN or a refusal on some data, and that is no other fault.
  if (failure.verdict == Verdict::fragile)
    return {
        Verdict::fragile,
        failure.is_after_large_value() ? Circumstance::after_large_value : Circumstance::ordinary,
        Symptom::wrong_number};
  Circumstance circumstance = Circumstance::ordinary;
  if (failure.is_edge_case() && !failure.history) {
    const bool idle = failure.request.about().takes_steps && failure.request.steps == 0;
    circumstance = idle ? Circumstance::no_steps : Circumstance::few_rows;
  }
  return {failure.verdict, circumstance, failure.symptom()};
}

std::vector<Fault> faults_among(const std::vector<Observation>& answers) {
  std::vector<Fault> faults;
  for (const Observation& seen : answers) {
    if (seen.verdict == Verdict::pass) continue;
    const Fault::Kind kind = kind_of(seen);
    const auto same = std::ranges::find(faults, kind, &Fault::kind);
    (same == faults.end() ? faults.emplace_back(Fault{kind, {}}) : *same).failures.push_back(&seen);
  }
  for (Fault& fault : faults) {
    std::ranges::stable_sort(fault.failures, {}, [](const Observation* seen) {
      return std::tuple(seen->undetermined(), !seen->finite(),
                        seen->verdict == Verdict::fragile && !loses_feature(*seen),
                        seen->severity < plain_to_see, effort(seen->request));
    });
  }
  std::ranges::stable_sort(faults, {}, [](const Fault& fault) {
    return std::tuple(fault.kind.verdict != Verdict::wrong, !fault.is_ordinary(),
                      fault.kind.symptom == Symptom::wrong_history, -std::ssize(fault.failures));
  });
  return faults;
}

bool loses_feature(const Observation& failure) {
  if (!failure.request.about().fits() || !failure.finite() || failure.undetermined()) return false;
  for (std::size_t j = 0; j < failure.request.features(); ++j)
    if (is_significant(failure, j) &&
        plain_to_see * std::abs(failure.reply.values[j]) < std::abs(failure.due.expected[j]))
      return true;
  return false;
}

std::optional<Mismatch> worst_error(const Failures& failures) {
  const Observation* worst = nullptr;
  std::size_t position = 0;
  double largest = 0;
  for (const Observation* seen : failures) {
    if (!seen->finite() || seen->history || seen->undetermined()) continue;
    for (std::size_t k = 0; k < seen->due.expected.size(); ++k) {
      if (!is_significant(*seen, k) || seen->error(k) <= seen->due.stable[k]) continue;
      const double relative = seen->error(k) / std::abs(seen->due.expected[k]);
      if (relative <= largest) continue;
      worst = seen;
      position = k;
      largest = relative;
    }
  }
  if (worst == nullptr) return std::nullopt;
  return Mismatch{fmt::format("{} on {}", label(worst->request, position),
                              text::counted(worst->request.rows(), "row")),
                  worst->due.expected[position], worst->reply.values[position]};
}

}  // namespace lsqed::audit
