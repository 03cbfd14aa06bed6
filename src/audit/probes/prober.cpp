#include "audit/probes/prober.hpp"

#include <algorithm>
#include <utility>

#include "audit/judge/descent.hpp"
#include "audit/judge/digits.hpp"
#include "audit/probes/streams.hpp"
#include "runtime/reference/shapes.hpp"

namespace lsqed::audit {
namespace {

/// Tables of up to so many values are quick to judge, and get more probes.
constexpr std::size_t small_table = 100;
constexpr std::size_t usual_queries = 3;

/// A request on a table, with a value drawn for a ridge that is varied.
Request on_table(const Sample<double>& table, Random& random, const Standard& standard) {
  Request request{.x = table.x, .y = table.y, .weights = table.weights};
  if (standard.with.ridge.declared)
    request.ridge = to_digits(runtime::make_ridge(random, table), 2);
  return standard.representable(standard.completed(std::move(request)));
}

}  // namespace

Prober::Prober(const Sample<double>& table, Random& random, const Standard& standard,
               std::vector<Probe>& probes)
    : base_(probe_of(on_table(table, random, standard))),
      random_(&random),
      standard_(standard),
      probes_(&probes) {}

void Prober::add_usual() {
  const bool small = size() <= small_table;
  for (const Operation op : {Operation::cost, Operation::gradient}) {
    add({.op = op, .theta = point(Placement::ordinary)});
    if (small) add({.op = op, .theta = point(any_place())});
  }
  const double speed = random_->pick({0.1, 0.5, 1.0});
  add_descent(Placement::ordinary, speed, random_->count(1, 3));
  if (small) {
    const Placement start = any_place();
    const double any_speed = random_->pick({1e-4, 0.01, 0.1, 0.5, 1.0, 1.8});
    add_descent(start, any_speed, random_->pick<std::size_t>({0, 1, 1, 2, 3, 4, 5, 8, 10, 17, 33}));
  }
  add({.op = Operation::fit});
  add({.op = Operation::predict, .at = queries()});
  add_streams();
}

void Prober::add_one_of_each() {
  for (const Operation op : {Operation::cost, Operation::gradient})
    add({.op = op, .theta = point(Placement::ordinary)});
  add_descent(Placement::ordinary, 0.5, 2);
  add({.op = Operation::fit});
  add_queries(usual_queries);
  add_streams();
}

void Prober::add_streams() {
  const Request& base = base_.request;
  if (standard_.asks(Operation::merge))
    add({.op = Operation::merge, .parts = any_parts(*random_, base.rows())});
  if (standard_.asks(Operation::window))
    add_window(any_window_size(*random_, base.rows(), base.features()));
}

void Prober::add_window(std::size_t size) {
  const Request request =
      on_base({.op = Operation::window, .size = std::min(size, standard_.limits.max_rows)});
  if (has_weight(request)) probes_->push_back(probe_of(standard_.representable(request)));
}

void Prober::add_unpenalised_fit() {
  if (standard_.with.ridge.fixed || base_.request.ridge.value_or(0) == 0) return;
  Request request = on_base({.op = Operation::fit});
  request.ridge = 0;
  probes_->push_back(probe_of(standard_.representable(std::move(request))));
}

void Prober::add_optimum() {
  for (const Operation op : {Operation::cost, Operation::gradient})
    add({.op = op, .theta = point(Placement::optimum)});
}

void Prober::add_descent(Placement start, double speed, std::size_t steps) {
  Request request = on_base({.op = Operation::descend, .theta = point(start), .steps = steps});
  vary_rule(request);
  if (!has_weight(request)) return;
  const Wide safe = ReferenceDescent(*base_.reference, request, standard_).safe_rate();
  const double alpha = to_digits(static_cast<double>(speed * safe), 2);
  request.alpha = alpha > 0 && is_finite(alpha) ? alpha : 1;
  probes_->push_back({standard_.representable(std::move(request)), base_.reference});
}

void Prober::add_queries(std::size_t count) {
  add({.op = Operation::predict, .at = new_rows(count)});
}

void Prober::repeat(std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) probes_->push_back((*probes_)[probes_->size() - count]);
}

Request Prober::on_base(Request request) const {
  request.x = base_.request.x;
  request.y = base_.request.y;
  request.weights = base_.request.weights;
  request.ridge = base_.request.ridge;
  return standard_.completed(std::move(request));
}

void Prober::add(Request request) {
  if (!standard_.asks(request.op)) return;
  probes_->push_back({standard_.representable(on_base(std::move(request))), base_.reference});
}

void Prober::vary_rule(Request& request) {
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

Placement Prober::any_place() {
  // Code with a range is not made for predictions far outside it.
  if (standard_.limits.range)
    return random_->pick(
        {Placement::origin, Placement::one_zero, Placement::optimum, Placement::near_optimum});
  return random_->pick({Placement::origin, Placement::unscaled, Placement::one_zero, Placement::far,
                        Placement::optimum, Placement::near_optimum});
}

double Prober::natural_size(std::size_t j) const {
  const auto or_one = [](Wide size) { return size > 0 ? size : 1; };
  return static_cast<double>(or_one(base_.reference->rms(base_.request.features() + 1)) /
                             or_one(base_.reference->rms(j)));
}

Values Prober::point(Placement place) {
  Values theta(base_.request.features() + 1);
  if (place == Placement::origin) return theta;
  if (place == Placement::optimum || place == Placement::near_optimum)
    theta = base_.reference->solution().theta;
  double reach = 1;
  if (place == Placement::optimum) reach = 0;
  if (place == Placement::near_optimum) reach = random_->pick({1e-3, 1e-6, 1e-9});
  if (place == Placement::far) reach = random_->pick({1e2, 1e4, standard_.single() ? 1e5 : 1e9});
  for (std::size_t j = 0; j < theta.size(); ++j) {
    theta[j] +=
        random_->between(-2, 2) * reach * (place == Placement::unscaled ? 1 : natural_size(j));
    if (!is_finite(theta[j])) theta[j] = 0;
  }
  if (place == Placement::one_zero) theta[random_->count(0, theta.size() - 1)] = 0;
  return theta;
}

Rows Prober::new_rows(std::size_t count) {
  const PackedRows& x = base_.request.x;
  const Limits& limits = standard_.limits;
  Rows rows(std::min(limits.few_shapes ? usual_queries : count, limits.max_rows));
  for (Values& row : rows) {
    const auto start = x[random_->count(0, x.size() - 1)];
    row.assign(start.begin(), start.end());
    const auto other = x[random_->count(0, x.size() - 1)];
    const double reach = random_->pick({1.0, 1.0, 5.0, 1000.0});
    for (std::size_t j = 0; j < row.size(); ++j) {
      const double moved = row[j] + reach * random_->between(-1, 1) * (other[j] - row[j]);
      if (is_finite(moved)) row[j] = moved;
    }
  }
  return rows;
}

Rows Prober::queries() {
  const bool small = size() <= small_table;
  const std::size_t kind = random_->count(0, 5);
  if (kind <= 1 && small) return base_.request.x.unpacked();
  Rows rows = new_rows(kind == 2 && small ? base_.request.rows() : random_->count(1, 5));
  if (kind == 3) rows.back().assign(base_.request.features(), 0);
  return rows;
}

}  // namespace lsqed::audit
