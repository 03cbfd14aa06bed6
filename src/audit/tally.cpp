#include "audit/tally.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "audit/reports/text.hpp"

namespace lsqed::audit {
namespace {

bool any_value(const Request& request, bool (*holds)(double)) {
  return std::ranges::any_of(request.x.values(), holds) || std::ranges::any_of(request.y, holds);
}

struct ProbeKind {
  const char* name;
  bool (*includes)(const Observation&);
};

/// Faults hide in each of these, so a pass needs a fair share of each.
constexpr ProbeKind probe_kinds[] = {
    {"tables of up to 64 rows", [](const Observation& o) { return o.request.rows() <= 64; }},
    {"tables of over 64 rows", [](const Observation& o) { return o.request.rows() > 64; }},
    {"fractions",
     [](const Observation& o) {
       return any_value(o.request, [](double v) { return v != std::trunc(v); });
     }},
    {"negative values",
     [](const Observation& o) { return any_value(o.request, [](double v) { return v < 0; }); }},
    {"values over 100",
     [](const Observation& o) {
       return any_value(o.request, [](double v) { return std::abs(v) > 100; });
     }},
    {"runs of up to 3 steps",
     [](const Observation& o) { return o.steps_asked > 0 && o.steps_asked <= 3; }},
    {"runs of 20 steps or more", [](const Observation& o) { return o.steps_asked >= 20; }},
};

std::uint32_t kinds_of(const Observation& seen) {
  std::uint32_t kinds = 0;
  for (std::size_t k = 0; k < std::size(probe_kinds); ++k)
    if (probe_kinds[k].includes(seen)) kinds |= 1U << k;
  return kinds;
}

/// A pass says little if the trainer never came to its second step, or if the tolerance would let
/// through zeros, or a trainer that does not move.
bool is_telling(const Observation& seen) {
  if (seen.verdict != Verdict::pass) return true;
  if (seen.stopped_at_once()) return false;
  const Expectation& due = seen.due;
  for (std::size_t k = 0; k < due.expected.size(); ++k) {
    const double idle = seen.request.about().takes_steps ? seen.request.theta[k] : 0;
    if (std::abs(due.expected[k] - idle) >= 2 * due.tolerated[k]) return true;
  }
  return false;
}

}  // namespace

void OperationTally::add(Observation seen, bool representative) {
  // Refusing a problem that has no unique answer shows nothing about the code.
  const bool answered = seen.judged() && (seen.verdict != Verdict::pass || seen.finite());
  if (!answered && !seen.declined()) return;
  offers_.push_back({seen.request.features(), seen.request.rows(),
                     representative ? kinds_of(seen) : 0, answered, answered && is_telling(seen)});
  if (!answered) return;
  worst_ = std::max(worst_, seen.verdict);
  if (seen.request.steps > seen.steps_asked)
    extra_steps_ = std::max(extra_steps_, seen.request.steps - seen.steps_asked);
  judged_.push_back(std::move(seen));
}

bool OperationTally::takes(std::size_t features) const {
  return std::ranges::any_of(
      offers_, [&](const Offer& offer) { return offer.answered && offer.features == features; });
}

std::vector<Untested> OperationTally::declined(Operation op) const {
  if (offers_.empty()) return {};
  if (judged_.empty()) return {{std::string(name(op)), declined_it}};
  std::map<std::size_t, std::size_t> by_features;
  bool only_one = true;
  for (const Offer& offer : offers_) {
    if (!offer.answered) ++by_features[offer.features];
    if (offer.answered && offer.features != 1) only_one = false;
  }
  std::vector<std::string> never;
  std::size_t others = 0;
  for (const auto& [features, count] : by_features) {
    if (takes(features))
      others += count;
    else
      never.push_back(std::to_string(features));
  }
  std::vector<Untested> gaps;
  if (!never.empty())
    gaps.push_back(
        {fmt::format("{} with {} features", name(op), only_one ? "several" : joined(never)),
         declined_it});
  if (others > 0)
    gaps.push_back({fmt::format("{} on {} other probes", name(op), others), declined_it});
  return gaps;
}

std::optional<Untested> OperationTally::missing(Operation op) const {
  // Code for one number of features is judged on that number alone.
  std::set<std::size_t> taken;
  for (const Offer& offer : offers_)
    if (offer.answered) taken.insert(offer.features);
  std::vector<Offer> offers = offers_;
  std::erase_if(offers,
                [&](const Offer& o) { return o.kinds == 0 || !taken.contains(o.features); });

  std::vector<std::string> gaps;
  std::set<std::size_t> counts_offered;
  std::set<std::size_t> counts_answered;
  for (const Offer& offer : offers) {
    counts_offered.insert(offer.rows);
    if (offer.telling) counts_answered.insert(offer.rows);
  }
  if (2 * counts_answered.size() < counts_offered.size())
    gaps.push_back(
        fmt::format("row counts ({} of {})", counts_answered.size(), counts_offered.size()));
  for (std::size_t k = 0; k < std::size(probe_kinds); ++k) {
    const auto of_kind = [&](const Offer& offer) { return (offer.kinds >> k & 1) != 0; };
    const auto offered = std::ranges::count_if(offers, of_kind);
    const auto answered =
        std::ranges::count_if(offers, [&](const Offer& o) { return o.telling && of_kind(o); });
    if (4 * answered < offered)
      gaps.push_back(fmt::format("{} ({} of {})", probe_kinds[k].name, answered, offered));
  }
  if (gaps.empty()) return std::nullopt;
  std::string why = "too few were answered of " + joined(gaps);
  if (std::ranges::any_of(offers, [](const Offer& o) { return o.answered && !o.telling; }))
    why += "; an answer does not count if the tolerance dwarfs it, or descent took under two steps";
  return Untested{std::string(name(op)), why};
}

}  // namespace lsqed::audit
