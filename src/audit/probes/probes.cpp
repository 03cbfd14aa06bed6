#include "audit/probes/probes.hpp"

#include <algorithm>
#include <utility>

#include "audit/probes/domain.hpp"
#include "audit/probes/prober.hpp"
#include "audit/probes/streams.hpp"
#include "runtime/reference/shapes.hpp"

namespace lsqed::audit {
namespace {

/// A generated table, with weights if the code takes them.
Sample<double> weighed(Sample<double> table, Random& random, const Standard& standard) {
  if (standard.with.weights) table.weights = runtime::make_weights<double>(random, table.y.size());
  return table;
}

Sample<double> within_limits(Sample<double> table, Random& random, const Standard& standard) {
  return moved_into_range(cut_to_shape(std::move(table), standard.limits), random, standard);
}

Prober on_generated(Sample<double> table, Random& random, const Standard& standard,
                    std::vector<Probe>& probes) {
  table = within_limits(std::move(table), random, standard);
  return {weighed(std::move(table), random, standard), random, standard, probes};
}

Prober on_ordinary(std::size_t rows, std::size_t features, Random& random, const Standard& standard,
                   std::vector<Probe>& probes) {
  return on_generated(ordinary_table(random, rows, features), random, standard, probes);
}

std::vector<Probe> without_unsuited(std::vector<Probe> probes, const Standard& standard) {
  std::erase_if(probes, [&](const Probe& probe) {
    return !standard.asks(probe.request.op) || !suits_iteration(probe, standard);
  });
  return probes;
}

/// Long runs at rates too slow to converge, where every step shows, and at rates that converge.
void add_long_descents(Random& random, const Standard& standard, std::vector<Probe>& probes) {
  const auto on = [&](std::size_t rows, std::size_t features) {
    return on_ordinary(rows, features, random, standard, probes);
  };
  for (const std::size_t steps : {20, 50, 64, 100, 101, 129, 200, 257, 300, 520, 777, 1000, 1100}) {
    Prober prober = on(random.count(3, 6), 1);
    prober.add_descent(Placement::ordinary, 1 / static_cast<double>(steps), steps);
    if (steps <= 520) prober.add_descent(Placement::origin, random.pick({0.2, 1.0}), steps);
  }
  on(3, 1).add_descent(Placement::origin, 1e-4, 12'000);
  on(70, 1).add_descent(Placement::ordinary, 0.01, 130);
  on(1030, 1).add_descent(Placement::ordinary, 0.1, 12);
  for (std::size_t features = 2; features <= 8; ++features)
    on(features + 3, features).add_descent(Placement::ordinary, 0.02, 1100 / features);
  // Here the gradient and the cost soon fall below any fixed threshold, long before convergence.
  for (const double size : {1e-3, 1e-6, standard.single() ? 1e-7 : 1e-15}) {
    Sample<double> tiny = ordinary_table(random, 4, 1);
    for (double& y : tiny.y) y *= size;
    on_generated(tiny, random, standard, probes).add_descent(Placement::origin, 0.5, 60);
  }
  // Here w settles at once and the cost with it, while b has hardly begun to move.
  on_generated({{{100}, {200}}, {3, 5}}, random, standard, probes)
      .add_descent(Placement::origin, 0.25, 500);
  // Right code diverges at these rates, and must not hide that.
  for (std::size_t steps = 1; steps <= 4; ++steps)
    on(5, 1).add_descent(Placement::ordinary, 4.2, steps);
}

/// The requests that differ from this one in one input.
std::vector<Request> neighbours(const Request& request) {
  std::vector<Request> result;
  const auto copy = [&]() -> Request& { return result.emplace_back(request); };
  const std::size_t middle = request.rows() / 2;
  copy().x[middle].back() += 1;
  copy().y[middle] += 1;
  if (middle != 0) {
    Values& reordered = copy().y;  // Its sum and its ends stay the same.
    std::swap(reordered[middle], reordered[middle - 1]);
  }
  if (!request.weights.empty()) copy().weights[middle] += 1;
  if (request.ridge) *copy().ridge += 1;
  for (std::size_t k = 0; k < request.theta.size(); ++k) copy().theta[k] += 1;
  if (request.about().takes_queries()) copy().at.values().back() += 1;
  if (request.about().takes_steps) {
    copy().alpha /= 2;
    ++copy().steps;
  }
  return result;
}

/// Asks each neighbour straight after its original, so that a cache shows whichever input its key
/// leaves out.
void add_neighbours(Random& random, const Standard& standard, std::vector<Probe>& probes) {
  for (const std::size_t features : {1, 2}) {
    std::vector<Probe> originals;
    on_ordinary(7, features, random, standard, originals).add_one_of_each();
    for (const Probe& original : originals) {
      for (Request& neighbour : neighbours(original.request)) {
        probes.push_back(original);
        probes.push_back(
            probe_of(standard.representable(standard.completed(std::move(neighbour)))));
      }
    }
  }
}

/// Weights from 1/σ² have the units of the data, so no weight is too small or too large to count.
void add_weight_units(Random& random, const Standard& standard, std::vector<Probe>& probes) {
  const double extreme = standard.precision == Precision::binary32 ? 1e13 : 1e20;
  for (const double unit : {1e-10, 1 / extreme, 1e10, extreme}) {
    for (const std::size_t features : {1, 2}) {
      Sample<double> table = within_limits(ordinary_table(random, 9, features), random, standard);
      for (std::size_t i = 0; i < table.y.size(); ++i)
        table.weights.push_back(unit * random.between(0.1, 3));
      Prober(table, random, standard, probes).add_one_of_each();
    }
  }
}

}  // namespace

std::vector<Probe> generate_probes(Random& random, const Standard& standard) {
  std::vector<Probe> probes;
  for (Sample<double>& table : generate_tables(random, standard.precision)) {
    Prober prober = on_generated(std::move(table), random, standard, probes);
    prober.add_usual();
    prober.add_unpenalised_fit();
    if (prober.size() <= 4) prober.add_optimum();
  }
  add_long_descents(random, standard, probes);
  for (const std::size_t features : {1, 3}) {
    Prober prober = on_ordinary(7, features, random, standard, probes);
    const std::size_t earlier = probes.size();
    prober.add_usual();
    prober.repeat(probes.size() - earlier);
    for (const std::size_t count : {1, 8, 9, 33, 130, 1030}) prober.add_queries(count);
  }
  add_neighbours(random, standard, probes);
  if (standard.with.weights && !standard.limits.integers)
    add_weight_units(random, standard, probes);
  for (Sample<double>& corner : corner_tables(random, standard)) {
    corner = weighed(std::move(corner), random, standard);
    if (standard.limits.integers) std::ranges::fill(corner.weights, largest_count);
    Prober(corner, random, standard, probes).add_one_of_each();
  }
  if (standard.asks(Operation::window))
    for (const Request& run : long_windows(random, standard))
      Prober(weighed({run.x.unpacked(), run.y}, random, standard), random, standard, probes)
          .add_window(run.size);

  // A crash on an edge case ends an operation's probes, so the ordinary ones go first.
  std::ranges::stable_sort(probes, {}, &Probe::is_edge_case);
  return without_unsuited(std::move(probes), standard);
}

std::vector<Probe> few_probes_on(Sample<double> table, Random& random, const Standard& standard) {
  std::vector<Probe> probes;
  on_generated(std::move(table), random, standard, probes).add_one_of_each();
  return without_unsuited(std::move(probes), standard);
}

std::vector<Probe> probes_on(const Sample<double>& table, Random& random,
                             const Standard& standard) {
  std::vector<Probe> probes;
  Prober prober(table, random, standard, probes);
  prober.add_usual();
  prober.add_optimum();
  prober.add_descent(Placement::origin, 1,
                     std::clamp<std::size_t>(100'000 / prober.size(), 2, 100));
  std::erase_if(probes, [&](const Probe& probe) { return !standard.asks(probe.request.op); });
  return probes;
}

}  // namespace lsqed::audit
