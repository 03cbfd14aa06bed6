#include "audit/probes.hpp"

#include <algorithm>
#include <utility>

#include "audit/digits.hpp"

namespace lsqed::audit {
namespace {

enum class Point { origin, ordinary, unscaled, one_zero, far, optimum, near_optimum };

/// Makes the probes of one table.
class Prober {
 public:
  Prober(const Table& table, Random& random, const Standard& standard, std::vector<Probe>& probes)
      : base_(probe_of(standard.representable({.x = table.x, .y = table.y}))),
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

  void add_optimum() {
    for (const Operation op : {Operation::cost, Operation::gradient})
      add({.op = op, .theta = point(Point::optimum)});
  }

  /// The rate is `speed` over the trace of the subject's Hessian: stable when the speed is below 2.
  void add_descent(Point start, double speed, std::size_t steps) {
    const auto trace = static_cast<double>(base_.problem->objective().hessian.trace());
    const double alpha = to_digits(speed / trace / standard_.scale(base_.request.rows()), 2);
    add({.op = Operation::descend,
         .theta = point(start),
         .alpha = alpha > 0 ? alpha : 1,
         .steps = steps});
  }

  void add_queries(std::size_t count) { add({.op = Operation::predict, .at = new_rows(count)}); }

  /// Asks the last `count` probes again.
  void repeat(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) probes_->push_back((*probes_)[probes_->size() - count]);
  }

  std::size_t size() const { return base_.request.rows() * base_.request.features(); }

 private:
  void add(Request request) {
    request = standard_.representable(std::move(request));
    request.x = base_.request.x;
    request.y = base_.request.y;
    probes_->push_back({std::move(request), base_.problem});
  }

  Point any_point() {
    return random_->pick({Point::origin, Point::unscaled, Point::one_zero, Point::far,
                          Point::optimum, Point::near_optimum});
  }

  /// The size at which coefficient j would explain y by itself.
  double natural_size(std::size_t j) const {
    const auto or_one = [](Wide size) { return size > 0 ? size : 1; };
    return static_cast<double>(or_one(base_.problem->rms_y()) / or_one(base_.problem->rms(j)));
  }

  Values point(Point kind) {
    Values theta(base_.request.features() + 1);
    if (kind == Point::origin) return theta;
    if (kind == Point::optimum || kind == Point::near_optimum)
      theta = base_.problem->solution().theta;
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

/// Long runs at rates too slow to converge, where every step shows, and at rates that converge.
void add_long_descents(Random& random, const Standard& standard, std::vector<Probe>& probes) {
  const auto on = [&](std::size_t rows, std::size_t features) {
    return Prober(ordinary_table(random, rows, features), random, standard, probes);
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
    Table tiny = ordinary_table(random, 4, 1);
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
  Values& reordered = copy().y;  // Its sum and its ends stay the same.
  std::swap(reordered[middle], reordered[middle - 1]);
  for (std::size_t k = 0; k < request.theta.size(); ++k) copy().theta[k] += 1;
  if (request.op == Operation::predict) copy().at.back().back() += 1;
  if (request.op == Operation::descend) {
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
    Prober(ordinary_table(random, 7, features), random, standard, originals).add_one_of_each();
    for (const Probe& original : originals) {
      for (Request& neighbour : neighbours(original.request)) {
        probes.push_back(original);
        probes.push_back(probe_of(standard.representable(std::move(neighbour))));
      }
    }
  }
}

}  // namespace

std::vector<Probe> generate_probes(Random& random, const Standard& standard) {
  std::vector<Probe> probes;
  for (const Table& table : generate_tables(random, standard.precision)) {
    Prober prober(table, random, standard, probes);
    prober.add_usual();
    if (prober.size() <= 4) prober.add_optimum();
  }
  add_long_descents(random, standard, probes);
  for (const std::size_t features : {1, 3}) {
    Prober prober(ordinary_table(random, 7, features), random, standard, probes);
    prober.add_usual();
    prober.repeat(8);
    for (const std::size_t count : {1, 8, 9, 33, 130, 1030}) prober.add_queries(count);
  }
  add_neighbours(random, standard, probes);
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
