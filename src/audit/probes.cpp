#include "audit/probes.hpp"

#include <algorithm>
#include <utility>

#include "audit/descent.hpp"
#include "audit/digits.hpp"
#include "runtime/reference/shapes.hpp"

namespace lsqed::audit {
namespace {

enum class Point { origin, ordinary, unscaled, one_zero, far, optimum, near_optimum };

/// A request on a table, with a value drawn for a ridge that is varied.
Request on_table(const Table& table, Random& random, const Standard& standard) {
  Request request{.x = table.x, .y = table.y, .weights = table.weights};
  if (standard.with.ridge.declared)
    request.ridge = to_digits(runtime::make_ridge(random, table), 2);
  return standard.representable(standard.completed(std::move(request)));
}

/// A generated table, with weights if the code takes them.
Table weighed(Table table, Random& random, const Standard& standard) {
  if (standard.with.weights) table.weights = runtime::make_weights<double>(random, table.y.size());
  return table;
}

/// Makes the probes of one table.
class Prober {
 public:
  Prober(const Table& table, Random& random, const Standard& standard, std::vector<Probe>& probes)
      : base_(probe_of(on_table(table, random, standard))),
        random_(&random),
        standard_(standard),
        probes_(&probes) {}

  void add_usual() {
    const bool small = size() <= 100;
    for (const Operation op : {Operation::cost, Operation::gradient}) {
      add({.op = op, .theta = point(Point::ordinary)});
      if (small) add({.op = op, .theta = point(any_point())});
    }
    const double speed = random_->pick({0.1, 0.5, 1.0});
    add_descent(Point::ordinary, speed, random_->count(1, 3));
    if (small) {
      const Point start = any_point();
      const double any_speed = random_->pick({1e-4, 0.01, 0.1, 0.5, 1.0, 1.8});
      add_descent(start, any_speed,
                  random_->pick<std::size_t>({0, 1, 1, 2, 3, 4, 5, 8, 10, 17, 33}));
    }
    add({.op = Operation::fit});
    add({.op = Operation::predict, .at = queries()});
  }

  void add_one_of_each() {
    for (const Operation op : {Operation::cost, Operation::gradient})
      add({.op = op, .theta = point(Point::ordinary)});
    add_descent(Point::ordinary, 0.5, 2);
    add({.op = Operation::fit});
    add_queries(3);
  }

  /// A penalty cures an ill-conditioned table, and so would hide what that table is there to show.
  void add_unpenalised_fit() {
    if (standard_.with.ridge.fixed || base_.request.ridge.value_or(0) == 0) return;
    Request request = on_base({.op = Operation::fit});
    request.ridge = 0;
    probes_->push_back(probe_of(standard_.representable(std::move(request))));
  }

  void add_optimum() {
    for (const Operation op : {Operation::cost, Operation::gradient})
      add({.op = op, .theta = point(Point::optimum)});
  }

  /// The rate is stable when `speed` is below 2.
  void add_descent(Point start, double speed, std::size_t steps) {
    Request request = on_base({.op = Operation::descend, .theta = point(start), .steps = steps});
    vary_rule(request);
    if (!has_weight(request)) return;
    const Wide safe = Descent(*base_.reference, request, standard_).safe_rate();
    const double alpha = to_digits(static_cast<double>(speed * safe), 2);
    request.alpha = alpha > 0 && is_finite(alpha) ? alpha : 1;
    probes_->push_back({standard_.representable(std::move(request)), base_.reference});
  }

  void add_queries(std::size_t count) { add({.op = Operation::predict, .at = new_rows(count)}); }

  /// Asks the last `count` probes again.
  void repeat(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) probes_->push_back((*probes_)[probes_->size() - count]);
  }

  std::size_t size() const { return base_.request.rows() * base_.request.features(); }

 private:
  Request on_base(Request request) const {
    request.x = base_.request.x;
    request.y = base_.request.y;
    request.weights = base_.request.weights;
    request.ridge = base_.request.ridge;
    return standard_.completed(std::move(request));
  }

  void add(Request request) {
    probes_->push_back({standard_.representable(on_base(std::move(request))), base_.reference});
  }

  /// Draws each setting of the update rule that is declared and not fixed.
  void vary_rule(Request& request) {
    const std::size_t m = request.rows();
    if (request.decay) {
      const Wide curvature = base_.reference->objective().hessian.trace();
      const double share = random_->pick({0.0, 0.01, 0.2, 1.0});
      request.decay =
          to_digits(share * static_cast<double>(curvature) * standard_.scale(*base_.reference), 2);
    }
    if (request.momentum)
      request.momentum = random_->pick({request.nesterov ? 0.1 : 0.0, 0.3, 0.5, 0.9, 0.9, 0.99});
    if (request.batch)
      request.batch = random_->pick<std::size_t>({1, 2, 3, 32, m / 3 + 1, m / 2 + 1, m, m + 3});
    request = standard_.completed(std::move(request));
    // Most runs go on past a short last batch, into the next pass.
    constexpr std::size_t short_pass = 8;
    const std::size_t in_pass = request.rule().batches(m);
    if (in_pass > 1 && in_pass <= short_pass && !random_->one_in(4)) request.steps += in_pass;
  }

  Point any_point() {
    return random_->pick({Point::origin, Point::unscaled, Point::one_zero, Point::far,
                          Point::optimum, Point::near_optimum});
  }

  /// The size at which coefficient j would explain y by itself.
  double natural_size(std::size_t j) const {
    const auto or_one = [](Wide size) { return size > 0 ? size : 1; };
    return static_cast<double>(or_one(base_.reference->rms(base_.request.features() + 1)) /
                               or_one(base_.reference->rms(j)));
  }

  Values point(Point kind) {
    Values theta(base_.request.features() + 1);
    if (kind == Point::origin) return theta;
    if (kind == Point::optimum || kind == Point::near_optimum)
      theta = base_.reference->solution().theta;
    double reach = 1;
    if (kind == Point::optimum) reach = 0;
    if (kind == Point::near_optimum) reach = random_->pick({1e-3, 1e-6, 1e-9});
    if (kind == Point::far) reach = random_->pick({1e2, 1e4, standard_.single() ? 1e5 : 1e9});
    for (std::size_t j = 0; j < theta.size(); ++j) {
      theta[j] += random_->between(-2, 2) * reach * (kind == Point::unscaled ? 1 : natural_size(j));
      if (!is_finite(theta[j])) theta[j] = 0;
    }
    if (kind == Point::one_zero) theta[random_->count(0, theta.size() - 1)] = 0;
    return theta;
  }

  /// Rows on the lines through pairs of training rows: between them, beyond them and far beyond.
  Rows new_rows(std::size_t count) {
    const Rows& x = base_.request.x;
    Rows rows;
    for (std::size_t i = 0; i < count; ++i) {
      Values row = x[random_->count(0, x.size() - 1)];
      const Values& other = x[random_->count(0, x.size() - 1)];
      const double reach = random_->pick({1.0, 1.0, 5.0, 1000.0});
      for (std::size_t j = 0; j < row.size(); ++j) {
        const double moved = row[j] + reach * random_->between(-1, 1) * (other[j] - row[j]);
        if (is_finite(moved)) row[j] = moved;
      }
      rows.push_back(std::move(row));
    }
    return rows;
  }

  Rows queries() {
    const std::size_t kind = random_->count(0, 5);
    if (kind <= 1 && size() <= 100) return base_.request.x;
    Rows rows = new_rows(kind == 2 && size() <= 100 ? base_.request.rows() : random_->count(1, 5));
    if (kind == 3) rows.emplace_back(base_.request.features());
    return rows;
  }

  Probe base_;
  Random* random_;
  Standard standard_;
  std::vector<Probe>* probes_;
};

Prober on_ordinary(std::size_t rows, std::size_t features, Random& random, const Standard& standard,
                   std::vector<Probe>& probes) {
  const Table table = ordinary_table(random, std::min(rows, standard.max_rows), features);
  return {weighed(table, random, standard), random, standard, probes};
}

/// Long runs at rates too slow to converge, where every step shows, and at rates that converge.
void add_long_descents(Random& random, const Standard& standard, std::vector<Probe>& probes) {
  const auto on = [&](std::size_t rows, std::size_t features) {
    return on_ordinary(rows, features, random, standard, probes);
  };
  for (const std::size_t steps : {20, 50, 64, 100, 101, 129, 200, 257, 300, 520, 777, 1000, 1100}) {
    Prober prober = on(random.count(3, 6), 1);
    prober.add_descent(Point::ordinary, 1 / static_cast<double>(steps), steps);
    if (steps <= 520) prober.add_descent(Point::origin, random.pick({0.2, 1.0}), steps);
  }
  on(3, 1).add_descent(Point::origin, 1e-4, 12'000);
  on(70, 1).add_descent(Point::ordinary, 0.01, 130);
  on(1030, 1).add_descent(Point::ordinary, 0.1, 12);
  for (std::size_t features = 2; features <= 8; ++features)
    on(features + 3, features).add_descent(Point::ordinary, 0.02, 1100 / features);
  // Here the gradient and the cost soon fall below any fixed threshold, long before convergence.
  for (const double size : {1e-3, 1e-6, standard.single() ? 1e-7 : 1e-15}) {
    Table tiny = ordinary_table(random, std::min<std::size_t>(4, standard.max_rows), 1);
    for (double& y : tiny.y) y *= size;
    Prober(tiny, random, standard, probes).add_descent(Point::origin, 0.5, 60);
  }
  // Right code diverges at these rates, and must not hide that.
  for (std::size_t steps = 1; steps <= 4; ++steps)
    on(5, 1).add_descent(Point::ordinary, 4.2, steps);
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
  if (request.about().takes_queries()) copy().at.back().back() += 1;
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
  const std::size_t rows = std::min<std::size_t>(9, standard.max_rows);
  const double extreme = standard.precision == Precision::binary32 ? 1e13 : 1e20;
  for (const double unit : {1e-10, 1 / extreme, 1e10, extreme}) {
    for (const std::size_t features : {1, 2}) {
      Table table = ordinary_table(random, rows, features);
      for (std::size_t i = 0; i < rows; ++i) table.weights.push_back(unit * random.between(0.1, 3));
      Prober(table, random, standard, probes).add_one_of_each();
    }
  }
}

}  // namespace

std::vector<Probe> generate_probes(Random& random, const Standard& standard) {
  std::vector<Probe> probes;
  std::vector<Table> tables = generate_tables(random, standard.precision);
  const auto too_long = [&](const Table& table) { return table.y.size() > standard.max_rows; };
  // A limit is where a buffer ends.
  if (std::erase_if(tables, too_long) != 0)
    tables.push_back(ordinary_table(random, standard.max_rows, 1));
  for (const Table& table : tables) {
    Prober prober(weighed(table, random, standard), random, standard, probes);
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
  if (standard.with.weights) add_weight_units(random, standard, probes);
  return probes;
}

std::vector<Probe> few_probes_on(const Table& table, Random& random, const Standard& standard) {
  std::vector<Probe> probes;
  Prober(weighed(table, random, standard), random, standard, probes).add_one_of_each();
  return probes;
}

std::vector<Probe> probes_on(const Table& table, Random& random, const Standard& standard) {
  std::vector<Probe> probes;
  Prober prober(table, random, standard, probes);
  prober.add_usual();
  prober.add_optimum();
  prober.add_descent(Point::origin, 1, std::clamp<std::size_t>(100'000 / prober.size(), 2, 100));
  return probes;
}

}  // namespace lsqed::audit
