#include "audit/stopping.hpp"

#include <algorithm>
#include <utility>

#include "audit/findings/shrink.hpp"

namespace lsqed::audit {
namespace {

struct Ending {
  const Observation* run;
  Values minimum;
  double distance;
};

Wide distance_between(const Values& a, const Values& b) {
  const Vector<Wide> gap = widened(a) - widened(b);
  return root(dot(gap, gap));
}

std::optional<Ending> ending_of(const Observation& run, const Standard& standard) {
  if (run.request.steps == run.steps_asked || !run.finite()) return std::nullopt;
  const BigRational decay(run.request.decay.value_or(0) / standard.scale(*run.reference));
  const Solution best = run.reference->decayed(decay).solution();
  const Wide way = distance_between(run.request.theta, best.theta);
  const Wide left = distance_between(run.reply.values, best.theta);
  // A run that starts at the minimum has no way to go, and one that diverges was meant to.
  constexpr Wide clear_of_minimum = 0.01L;
  const Wide size = distance_between(Values(best.theta.size()), best.theta);
  if (!best.unique || way <= clear_of_minimum * size || left > way) return std::nullopt;
  return Ending{&run, best.theta, static_cast<double>(left / way)};
}

}  // namespace

std::optional<Stopping> stopping_of(const std::vector<Observation>& runs,
                                    const Standard& standard) {
  std::vector<Ending> endings;
  for (const Observation& run : runs)
    if (auto ending = ending_of(run, standard)) endings.push_back(std::move(*ending));
  if (endings.empty()) return std::nullopt;
  std::ranges::stable_sort(endings, {}, &Ending::distance);
  const double largest = endings.back().distance;
  const Ending& example = *std::ranges::min_element(endings, {}, [&](const Ending& ending) {
    Request table_alone = ending.run->request;
    table_alone.steps = 0;
    return std::pair(ending.distance < largest / 2, effort(table_alone));
  });
  return Stopping{.runs = endings.size(),
                  .median_distance = endings[endings.size() / 2].distance,
                  .largest_distance = largest,
                  .example = example.run->request,
                  .minimum = example.minimum,
                  .got = example.run->reply.values};
}

}  // namespace lsqed::audit
