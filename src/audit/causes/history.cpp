// Faults in the costs that a trainer keeps, where its steps are right.

#include "audit/judge/history.hpp"

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

/// Which costs a trainer keeps.
enum class HistoryForm { before_each_step, first_and_after_each, after_each_step };

/// Whether the costs are the right ones, as this variant keeps them, on the scale of a convention.
Match is_history(const Trial& t, Convention convention) {
  const std::size_t first = t.form<HistoryForm>() == HistoryForm::after_each_step ? 1 : 0;
  const std::size_t extra = t.form<HistoryForm>() == HistoryForm::first_and_after_each ? 1 : 0;
  if (!t.seen->reply.costs) return Match::silent;
  const Values& costs = *t.seen->reply.costs;
  const double factor = t.scale() / t.scale(convention);
  if (costs.size() != t.request().steps + extra ||
      history_of(*t.seen, t.standard).mismatch(costs, first, factor))
    return Match::contradicts;
  return t.seen->history ? Match::reproduces : Match::silent;
}

Convention scale_of_history(const Trial& t) { return conventions[t.size]; }

Match is_on_other_scale(const Trial& t) {
  if (scale_of_history(t) == t.standard.convention) return Match::contradicts;
  return is_history(t, scale_of_history(t));
}

constexpr Cause history_faults[] = {
    {.id = "history-before-step",
     .advice = "the history begins with the cost before the first step; record it after each step",
     .variants = 2,
     .symptom = Symptom::wrong_history,
     .test = [](const Trial& t) { return is_history(t, t.standard.convention); }},
    {.id = "history-scale",
     .advice = "the history is of another cost than the steps descend; keep the same factors of 2 "
               "and m in both",
     .variants = 3,
     .sizes = std::size(conventions),
     .symptom = Symptom::wrong_history,
     .test = is_on_other_scale,
     .detail = [](const Trial& t) { return naming_both(t, scale_of_history(t)); }},
};

}  // namespace

std::span<const Cause> history_causes() { return history_faults; }

}  // namespace lsqed::audit
