// Faults in the costs that a trainer keeps, where its steps are right.

#include "audit/history.hpp"

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

/// Whether the costs are the right ones from step `first` on, `extra` more of them than there are
/// steps, on the scale of a convention.
Match is_history(const Trial& t, std::size_t first, std::size_t extra, Convention convention) {
  if (!t.seen->reply.costs) return Match::silent;
  const Values& costs = *t.seen->reply.costs;
  const double factor = t.scale() / t.scale(convention);
  if (costs.size() != t.request().steps + extra ||
      history_of(*t.seen, t.standard).mismatch(costs, first, factor))
    return Match::contradicts;
  return t.seen->history ? Match::reproduces : Match::silent;
}

Convention convention_tried(const Trial& t) {
  return conventions[static_cast<std::size_t>(t.size)];
}

/// The cost after each step (variant 0), before each (1), or the first and then after each (2).
Match is_on_other_scale(const Trial& t) {
  if (convention_tried(t) == t.standard.convention) return Match::contradicts;
  return is_history(t, t.variant == 0 ? 1 : 0, t.variant == 2 ? 1 : 0, convention_tried(t));
}

constexpr Cause causes[] = {
    {.id = "history-before-step",
     .advice = "the history begins with the cost before the first step; record it after each step",
     .variants = 2,
     .symptom = Symptom::wrong_history,
     .test =
         [](const Trial& t) {
           return is_history(t, 0, static_cast<std::size_t>(t.variant), t.standard.convention);
         }},
    {.id = "history-scale",
     .advice = "the history is of another cost than the steps descend; keep the same factors of 2 "
               "and m in both",
     .variants = 3,
     .sizes = std::size(conventions),
     .symptom = Symptom::wrong_history,
     .test = is_on_other_scale,
     .detail = [](const Trial& t) { return naming_both(t, convention_tried(t)); }},
};

}  // namespace

std::span<const Cause> history_causes() { return causes; }

}  // namespace lsqed::audit
