// Trainers that choose their own steps or keep a history, iterative solvers, and faults of the
// loop.

#include <algorithm>
#include <cmath>
#include <functional>

#include "subjects.hpp"
#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

struct Habits {
  double tolerance = -1;  ///< On the change in cost.
  std::size_t fixed_steps = 0;
  double rate_factor = 1;
  double history_factor = 1;
  bool records_before = false;
  bool overcounts = false;
};

Subject<> reporting(Habits habits) {
  return {.descend = [=](V x, V y, double w, double b, double alpha, std::size_t asked) {
    List<double> costs;
    while (costs.size() < (habits.fixed_steps > 0 ? habits.fixed_steps : asked)) {
      const double before = cost(x, y, w, b);
      std::tie(w, b) = descend(x, y, w, b, habits.rate_factor * alpha, 1);
      const double after = cost(x, y, w, b);
      costs.push_back(habits.history_factor * (habits.records_before ? before : after));
      if (std::abs(before - after) < habits.tolerance) break;
    }
    if (habits.overcounts) return Answer(w, b).after(costs.size() + 1);
    return Answer(w, b).after(costs.size()).with_costs(costs);
  }};
}

/// Descent on standardised x, until the gradient is small.
Subject<> standardising(double tolerance, bool converts_back = true) {
  return fitter([=](List<double> x, V y) {
    const double centre = mean(x);
    for (double& value : x) value -= centre;
    const double deviation = std::sqrt(inner(x, x) / count(x));
    for (double& value : x) value /= deviation;
    Line line;
    for (int step = 0; step < 1000; ++step) {
      const auto [dw, db] = gradient(x, y, line.first, line.second);
      if (std::hypot(dw, db) < tolerance) break;
      line = descend(x, y, line.first, line.second, 0.3, 1);
    }
    const double w = line.first / deviation;
    return Line{w, converts_back ? line.second - w * centre : line.second};
  });
}

Line adam(V x, V y, double w, double b, double alpha, std::size_t steps) {
  struct Moments {
    double first = 0, second = 0;

    double move(double g, double k) {
      first = 0.9 * first + 0.1 * g;
      second = 0.999 * second + 0.001 * g * g;
      return first / (1 - std::pow(0.9, k)) / (std::sqrt(second / (1 - std::pow(0.999, k))) + 1e-8);
    }
  };
  Moments of_w;
  Moments of_b;
  for (std::size_t k = 1; k <= steps; ++k) {
    const auto [dw, db] = gradient(x, y, w, b);
    w -= alpha * of_w.move(dw, static_cast<double>(k));
    b -= alpha * of_b.move(db, static_cast<double>(k));
  }
  return {w, b};
}

Subject<> with_steps(std::size_t (*steps)(std::size_t asked)) {
  return {.descend = [=](V x, V y, double w, double b, double alpha, std::size_t asked) {
    return descend(x, y, w, b, alpha, steps(asked));
  }};
}

Subject<> gradient_times(double (*factor)(double m)) {
  return {.descend = descent_on([=](V x, V y, double w, double b) {
            const auto [dw, db] = gradient(x, y, w, b);
            return Line{factor(count(x)) * dw, factor(count(x)) * db};
          })};
}

using Plane = std::pair<List<double>, double>;

/// Each weight is changed before the next derivative is taken; b goes by the old weights.
Plane in_place(M x, V y, List<double> w, double b, double alpha, std::size_t steps) {
  for (std::size_t k = 0; k < steps; ++k) {
    const double db = plane_gradient(x, y, w, b).second;
    for (std::size_t j = 0; j < w.size(); ++j) w[j] -= alpha * plane_gradient(x, y, w, b).first[j];
    b -= alpha * db;
  }
  return {w, b};
}

MultiSubject<> plane_gradient_then(const std::function<void(Plane&, double m)>& change) {
  return {.gradient = [=](M x, V y, V w, double b) {
    Plane g = plane_gradient(x, y, w, b);
    change(g, count(y));
    return g;
  }};
}

void over_columns(Plane& g, double m) {
  const double factor = m / count(g.first);
  for (double& dw : g.first) dw *= factor;
  g.second *= factor;
}

Line a_step_for_each_row(V x, V y, double w, double b, double alpha, std::size_t steps,
                         const Extras<>& extras) {
  std::size_t first = 0;
  for (std::size_t k = 0; k < steps; ++k) {
    const std::size_t last = std::min(first + extras.batch, x.size());
    for (std::size_t i = first; i < last; ++i)
      std::tie(w, b) = descend({x[i]}, {y[i]}, w, b, alpha, 1);
    first = last % x.size();
  }
  return {w, b};
}

double divided_in_loop(V x, V y, double w, double b) {
  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i)
    sum = (sum + 2 * cost({x[i]}, {y[i]}, w, b)) / (2 * count(x));
  return sum;
}

Subject<> cost_of_row(std::size_t (*row)(std::size_t m)) {
  return {.cost = [=](V x, V y, double w, double b) {
    return cost({x[row(x.size())]}, {y[row(x.size())]}, w, b) / count(x);
  }};
}

}  // namespace

const std::vector<Case>& trainer_subjects() {
  constexpr Verdict pass = Verdict::pass;
  constexpr Verdict wrong = Verdict::wrong;
  const Options six_digits{.tolerance = {.digits = 6}};
  const Options six_digits_of_sizes{.limits = {.range = Range{500, 5000}},
                                    .tolerance = {.digits = 6}};
  const auto swapped = [](V x, V y, double w, double b) {
    return Line{gradient(x, y, w, b).second, gradient(x, y, w, b).first};
  };
  const auto from_ones = [](V x, V y, double, double, double alpha, std::size_t steps) {
    return descend(x, y, 1, 1, alpha, steps);
  };
  static const std::vector<Case> cases{
      {"keeps_history", reporting({})},
      {"stops_on_tolerance", reporting({.tolerance = 1e-6})},
      {"fixed_steps", reporting({.fixed_steps = 150})},
      {"fixed_steps_of_mean",
       reporting({.fixed_steps = 150, .rate_factor = 2, .history_factor = 2})},
      {"history_before", reporting({.records_before = true}), wrong, "history-before-step"},
      {"history_of_mean", reporting({.history_factor = 2}), wrong, "history-scale"},
      {"history_slightly_off", reporting({.history_factor = 1 + 1e-8}), wrong},
      {"overcounts", reporting({.tolerance = 1e-6, .overcounts = true}), wrong, "step-count"},
      {"standardises", standardising(1e-9), pass, "", six_digits},
      {"standardises_sizes", standardising(1e-9), pass, "", six_digits_of_sizes},
      {"five_digits", standardising(1e-5), wrong, "", six_digits},
      {"not_converted_back", standardising(1e-9, false), wrong, "uncentred-intercept", six_digits},
      {"unwanted_intercept",
       fitter(line_fit<double>),
       wrong,
       "unwanted-intercept",
       {.intercept = Intercept::none}},
      {"adam", Subject<>{.descend = adam}, wrong, "adaptive-rate"},
      {"returns_in_loop", with_steps([](std::size_t n) { return std::min<std::size_t>(n, 1); }),
       wrong, "return-in-loop"},
      {"cost_returns_in_loop", cost_of_row([](std::size_t) { return std::size_t{0}; }), wrong,
       "return-in-loop"},
      {"cost_overwritten", cost_of_row([](std::size_t m) { return m - 1; }), wrong,
       "sum-overwritten"},
      {"cost_divided_in_loop", Subject<>{.cost = divided_in_loop}, wrong, "divided-in-loop"},
      {"do_while", with_steps([](std::size_t n) { return std::max<std::size_t>(n, 1); }), wrong,
       "step-when-none-asked"},
      {"two_over_m_in_integers", gradient_times([](double m) { return std::floor(2 / m) * m; }),
       wrong, "integer-division"},
      {"averaged_twice", gradient_times([](double m) { return 1 / m; }), wrong, "averaged-twice"},
      {"derivatives_swapped", trainer(swapped), wrong, "swapped-w-b"},
      {"derivatives_swapped_in_descent", Subject<>{.descend = descent_on(swapped)}, wrong,
       "swapped-w-b"},
      {"starts_from_ones", Subject<>{.descend = from_ones}, wrong, "start-of-ones"},
      {"weights_in_place", MultiSubject<>{.descend = in_place}, wrong, "coordinate-update"},
      {"over_columns", plane_gradient_then(over_columns), wrong, "divided-by-columns"},
      {"first_feature_for_all",
       plane_gradient_then([](Plane& g, double) { g.first.assign(g.first.size(), +g.first[0]); }),
       wrong, "dw-of-first-feature"},
      {"rows_where_batches_are_meant",
       Subject<>{.descend = a_step_for_each_row},
       wrong,
       "update-per-row",
       {.with = {.batch = varied}}},
  };
  return cases;
}

}  // namespace lsqed::audit::test
