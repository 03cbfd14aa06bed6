#include "audit/tally.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "audit/text.hpp"

namespace lsqed::audit {
namespace {

constexpr const char* declined_it = "the adapter declined it";

bool any_value(const Request& request, bool (*holds)(double)) {
  const auto in = [&](const Values& values) { return std::ranges::any_of(values, holds); };
  return std::ranges::any_of(request.x, in) || in(request.y);
}

struct ProbeKind {
  const char* name;
  bool (*includes)(const Request&);
};

/// Faults hide in each of these, so a pass needs a fair share of each.
constexpr ProbeKind probe_kinds[] = {
    {"tables of up to 64 rows", [](const Request& r) { return r.rows() <= 64; }},
    {"tables of over 64 rows", [](const Request& r) { return r.rows() > 64; }},
    {"fractions",
     [](const Request& r) { return any_value(r, [](double v) { return v != std::trunc(v); }); }},
    {"negative values",
     [](const Request& r) { return any_value(r, [](double v) { return v < 0; }); }},
    {"values over 100",
     [](const Request& r) { return any_value(r, [](double v) { return std::abs(v) > 100; }); }},
    {"runs of up to 3 steps", [](const Request& r) { return r.steps > 0 && r.steps <= 3; }},
    {"runs of 20 steps or more", [](const Request& r) { return r.steps >= 20; }},
};

std::uint32_t kinds_of(const Request& request) {
  std::uint32_t kinds = 0;
  for (std::size_t k = 0; k < std::size(probe_kinds); ++k)
    if (probe_kinds[k].includes(request)) kinds |= 1U << k;
  return kinds;
}

}  // namespace

void Tally::add(Observation seen, bool representative) {
  // Refusing a problem that has no unique answer shows nothing about the code.
  const bool telling = seen.judged() && (seen.verdict != Verdict::pass || seen.finite());
  if (!telling && !seen.declined()) return;
  const Request& request = seen.request;
  offers_.push_back(
      {request.features(), request.rows(), representative ? kinds_of(request) : 0, telling});
  if (!telling) return;
  worst_ = std::max(worst_, seen.verdict);
  judged_.push_back(std::move(seen));
}

bool Tally::takes(std::size_t features) const {
  return std::ranges::any_of(
      offers_, [&](const Offer& offer) { return offer.answered && offer.features == features; });
}

std::vector<Untested> Tally::declined(Operation op) const {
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
    gaps.push_back(
        {fmt::format("{} on {} other probes", name(op), others), "the adapter declined them"});
  return gaps;
}

std::optional<Untested> Tally::missing(Operation op) const {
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
    if (offer.answered) counts_answered.insert(offer.rows);
  }
  if (2 * counts_answered.size() < counts_offered.size())
    gaps.push_back(
        fmt::format("row counts ({} of {})", counts_answered.size(), counts_offered.size()));
  for (std::size_t k = 0; k < std::size(probe_kinds); ++k) {
    const auto of_kind = [&](const Offer& offer) { return (offer.kinds >> k & 1) != 0; };
    const auto offered = std::ranges::count_if(offers, of_kind);
    const auto answered =
        std::ranges::count_if(offers, [&](const Offer& o) { return o.answered && of_kind(o); });
    if (4 * answered < offered)
      gaps.push_back(fmt::format("{} ({} of {})", probe_kinds[k].name, answered, offered));
  }
  if (gaps.empty()) return std::nullopt;
  return Untested{std::string(name(op)), "too few were answered of " + joined(gaps)};
}

}  // namespace lsqed::audit
