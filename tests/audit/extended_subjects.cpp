// Code with weights, penalties, momentum and batches. Each subject differs from its right twin in
// one mistake.

#include <algorithm>

#include "subjects.hpp"
#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

using X = const Extras<>&;

enum class Mistake {
  none,
  weights_ignored,
  weights_squared,
  sigma_as_weight,
  small_weights_dropped,
  unweighted_means,
  over_rows,
  penalised_b,
  ridge_times_m,
  no_intercept,
  momentum_on_w_alone,
  look_ahead_negated,
  look_ahead_twice,
  short_batch_dropped,
  short_batch_over_full_size,
};

List<double> weights_used(X extras, std::size_t m, Mistake mistake) {
  List<double> u = extras.weights;
  if (u.empty() || mistake == Mistake::weights_ignored) u.assign(m, 1);
  for (double& weight : u) {
    if (mistake == Mistake::weights_squared) weight *= weight;
    if (mistake == Mistake::small_weights_dropped && weight < 1e-8) weight = 0;
    if (mistake == Mistake::sigma_as_weight) weight = std::sqrt(weight);
  }
  return u;
}

double total(V values) { return std::accumulate(values.begin(), values.end(), 0.0); }

Line fit_line(V x, V y, X extras, Mistake mistake) {
  const List<double> u = weights_used(extras, x.size(), mistake);
  const auto centre = [&](V values) {
    if (mistake == Mistake::no_intercept) return 0.0;
    return mistake == Mistake::unweighted_means ? mean(values) : inner(u, values) / total(u);
  };
  const double mean_x = centre(x);
  const double mean_y = centre(y);
  double xx = extras.ridge * (mistake == Mistake::ridge_times_m ? count(x) : 1);
  double xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += u[i] * (x[i] - mean_x) * (x[i] - mean_x);
    xy += u[i] * (x[i] - mean_x) * (y[i] - mean_y);
  }
  if (xx == 0) throw std::domain_error("x is constant");
  return {xy / xx, mean_y - xy / xx * mean_x};
}

Subject<> fitting(Mistake mistake = Mistake::none) {
  return {.fit = [=](V x, V y, X extras) { return fit_line(x, y, extras, mistake); }};
}

Subject<> costing(Mistake mistake = Mistake::none) {
  return {.cost = [=](V x, V y, double w, double b, X extras) {
    const List<double> u = weights_used(extras, x.size(), mistake);
    double sum = extras.ridge * (w * w + (mistake == Mistake::penalised_b ? b * b : 0));
    for (std::size_t i = 0; i < x.size(); ++i) sum += u[i] * std::pow(w * x[i] + b - y[i], 2);
    return sum / (2 * (mistake == Mistake::over_rows ? count(x) : total(u)));
  }};
}

/// One parameter under PyTorch's SGD.
struct Parameter {
  double value = 0;
  double velocity = 0;

  void update(double g, double alpha, double beta, double look_ahead) {
    velocity = beta * velocity + g;
    value -= alpha * (look_ahead == 0 ? velocity : g + look_ahead * beta * velocity);
  }
};

double look_ahead_of(X extras, Mistake mistake) {
  if (!extras.nesterov) return 0;
  if (mistake == Mistake::look_ahead_negated) return -1;
  return mistake == Mistake::look_ahead_twice ? 2 : 1;
}

Line train(V x, V y, Line start, double alpha, std::size_t steps, X extras, Mistake mistake) {
  const std::size_t batch = extras.batch == 0 ? x.size() : extras.batch;
  const double look_ahead = look_ahead_of(extras, mistake);
  Parameter w{start.first};
  Parameter b{start.second};
  std::size_t first = 0;
  for (std::size_t k = 0; k < steps; ++k) {
    const std::size_t last = std::min(first + batch, x.size());
    const std::size_t rows = mistake == Mistake::short_batch_over_full_size ? batch : last - first;
    double dw = 0;
    double db = 0;
    for (std::size_t i = first; i < last; ++i) {
      const double share = (w.value * x[i] + b.value - y[i]) / static_cast<double>(rows);
      dw += share * x[i];
      db += share;
    }
    w.update(dw + extras.decay * w.value, alpha, extras.momentum, look_ahead);
    b.update(db, alpha, mistake == Mistake::momentum_on_w_alone ? 0 : extras.momentum, look_ahead);
    const std::size_t least = mistake == Mistake::short_batch_dropped ? batch : 1;
    first = x.size() - last < least ? 0 : last;
  }
  return {w.value, b.value};
}

/// The settings are the request's, unless the code has its `own`.
Subject<> training(Mistake mistake = Mistake::none, const std::optional<Extras<>>& own = {}) {
  return {.descend = [=](V x, V y, double w, double b, double alpha, std::size_t steps, X extras) {
    return train(x, y, {w, b}, alpha, steps, own.value_or(extras), mistake);
  }};
}

Subject<> with_own_ridge() {
  return {.fit = [](V x, V y) { return fit_line(x, y, {.ridge = 1}, Mistake::none); }};
}

}  // namespace

const std::vector<Case>& extended_subjects() {
  using enum Mistake;
  constexpr Verdict pass = Verdict::pass;
  constexpr Verdict wrong = Verdict::wrong;
  const Options weights{.with = {.weights = true}};
  const Options ridge{.with = {.ridge = varied}};
  const Options both{.with = {.weights = true, .ridge = varied}};
  const Options momentum{.with = {.momentum = varied}};
  const Options nesterov{.with = {.nesterov = true}};
  const Options batch{.with = {.batch = varied}};
  const Options every_rule{.with = {.decay = varied, .nesterov = true, .batch = varied}};
  static const std::vector<Case> cases{
      {"weighted_fit", fitting(), pass, "", weights},
      {"ridge_fit", fitting(), pass, "", ridge},
      {"weighted_ridge_fit", fitting(), pass, "", both},
      {"fixed_ridge", with_own_ridge(), pass, "", {.with = {.ridge = 1.0}}},
      {"through_the_origin", fitting(no_intercept), pass, "", {.intercept = Intercept::none}},
      {"weighted_ridge_cost", costing(), pass, "", both},
      {"weighted_cost_over_rows", costing(over_rows), pass, "", weights},
      {"b_penalised_as_declared",
       costing(penalised_b),
       pass,
       "",
       {.with = ridge.with, .intercept = Intercept::penalised}},
      {"momentum", training(), pass, "", momentum},
      {"nesterov", training(), pass, "", nesterov},
      {"batches", training(), pass, "", batch},
      {"every_rule_at_once", training(), pass, "", every_rule},

      {"weights_ignored", fitting(weights_ignored), wrong, "weights-ignored", weights},
      {"weights_squared", fitting(weights_squared), wrong, "weights-squared", weights},
      {"cost_with_weights_squared", costing(weights_squared), wrong, "weights-squared", weights},
      {"sigma_as_weight", fitting(sigma_as_weight), wrong, "sigma-as-weight", weights},
      {"small_weights_dropped", fitting(small_weights_dropped), wrong, "", weights},
      {"unweighted_means", fitting(unweighted_means), wrong, "unweighted-means", weights},
      {"penalised_b", costing(penalised_b), wrong, "penalised-intercept", ridge},
      {"ridge_times_m", fitting(ridge_times_m), wrong, "ridge-times-m", ridge},
      {"undeclared_ridge", with_own_ridge(), wrong, "hidden-penalty"},
      {"undeclared_momentum", training(none, Extras<>{.momentum = 0.9}), wrong, "momentum"},
      {"momentum_on_w_alone", training(momentum_on_w_alone), wrong, "momentum-on-w-alone",
       momentum},
      {"look_ahead_negated", training(look_ahead_negated), wrong, "nesterov-sign", nesterov},
      {"look_ahead_twice", training(look_ahead_twice), wrong, "nesterov-twice", nesterov},
      {"short_batch_dropped", training(short_batch_dropped), wrong, "short-batch-dropped", batch},
      {"short_batch_over_full_size", training(short_batch_over_full_size), wrong,
       "short-batch-over-full-size", batch},
  };
  return cases;
}

}  // namespace lsqed::audit::test
