#include "audit/judge/history.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "audit/judge/descent.hpp"

namespace lsqed::audit {

std::optional<Mismatch> History::mismatch(const Values& got, std::size_t first,
                                          double factor) const {
  for (std::size_t k = 0; k < got.size() && first + k < costs.size(); ++k) {
    const std::size_t step = first + k;
    if (is_finite(got[k]) && std::abs(factor * got[k] - costs[step]) <= bounds[step]) continue;
    return Mismatch{fmt::format("cost after step {}", step), costs[step], got[k]};
  }
  return std::nullopt;
}

History history_of(const Observation& seen, const Standard& standard) {
  const ExactReference& reference = *seen.reference;
  const RoundingBounds<dynamic> bounds = standard.bounds(reference);
  const Wide scale = standard.scale(reference);

  // The bound on w and b only grows from step to step, but for the order of unequal batches.
  constexpr Wide for_any_batch = 4;
  Wide moved = 0;  // The residuals, by those errors, in root mean square.
  for (std::size_t k = 0; k < seen.due.stable.size(); ++k)
    moved += for_any_batch * bounds.rms(k) * (seen.due.stable[k] + seen.due.tolerated[k]);

  History history;
  const auto note = [&](const Vector<Wide>& theta) {
    const Wide cost = std::max<Wide>(reference.objective().cost(theta), 0);
    const Wide carried = scale * moved * (root(2 * cost) + moved);
    const Wide rounded = bounds.cost(theta, cost, scale).gram;
    history.costs.push_back(static_cast<double>(scale * cost));
    history.bounds.push_back(
        static_cast<double>(carried + rounded + standard.tolerated(scale * cost)));
  };
  const ReferenceDescent right(reference, seen.request, standard);
  note(right.end([&](const State& state, const Batch& batch) {
    note(state.theta);
    return right.step(state, batch.gradient(state.theta));
  }));
  return history;
}

}  // namespace lsqed::audit
