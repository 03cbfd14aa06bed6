// Faults in the update loop.

#include <algorithm>
#include <array>
#include <cmath>

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

/// Updates the parameters in two turns, the second from the gradient after the first.
void step_in_turns(const Trial& t, Values& theta, double rate, bool bias_first) {
  for (const bool bias : {bias_first, !bias_first}) {
    const Values g = true_gradient(t, theta);
    for (std::size_t j = 0; j < theta.size(); ++j)
      if ((j + 1 == theta.size()) == bias) theta[j] -= rate * g[j];
  }
}

/// When b is updated, among weights that are each updated in place.
enum class Turn { last, first, from_old_weights };

void step_in_place(const Trial& t, Values& theta, double rate) {
  const auto turn = t.form<Turn>();
  const double first_db = true_gradient(t, theta).back();
  if (turn == Turn::first) theta.back() -= rate * first_db;
  for (std::size_t j = 0; j + 1 < theta.size(); ++j) theta[j] -= rate * true_gradient(t, theta)[j];
  if (turn == Turn::last) theta.back() -= rate * true_gradient(t, theta).back();
  if (turn == Turn::from_old_weights) theta.back() -= rate * first_db;
}

/// A move for each row of each batch, divided by the rows in it or not.
Values with_row_steps(const Trial& t) {
  const Request& r = t.request();
  if (!t.about().takes_steps) return {};
  Values theta = r.theta;
  for (std::size_t step = 0; step < r.steps; ++step) {
    const RowRange rows = r.rule().rows_of(step % r.rule().batches(r.rows()), r.rows());
    const double divisor = t.one_of({static_cast<double>(rows.size()), 1.0});
    for (std::size_t i = rows.first; i < rows.last; ++i) {
      Values z(r.x[i].begin(), r.x[i].end());
      z.push_back(1);
      move_against(theta, z, r.alpha * t.scale() * residual_at(r, theta, i) / divisor);
    }
  }
  return theta;
}

Values from_start(const Trial& t, double w, double b) {
  if (!t.about().takes_steps) return {};
  Values start(t.request().features(), w);
  start.push_back(b);
  // From a start far off the data's scale, rounding is far larger than the probe allows for.
  constexpr Wide far = 100;
  const RoundingBounds<dynamic> bounds = t.standard.bounds(*t.seen->reference);
  if (bounds.term_size(widened(start)) > far * bounds.term_size(widened(t.request().theta)))
    return {};
  return with_request(t, [&](Request& r) { r.theta = start; });
}

/// The first step of Adam, Adagrad or RMSprop is a fixed multiple of the rate, downhill.
Match is_normalised(const Trial& t) {
  const Request& r = t.request();
  if (!t.about().takes_steps || r.steps != 1 || r.batch) return Match::silent;
  const double length = t.one_of({1.0, std::sqrt(10.0), 10.0}) * r.alpha;
  const Values g = true_gradient(t, r.theta);
  for (std::size_t k = 0; k < g.size(); ++k) {
    const bool clear = std::abs(g[k]) > 0.1 && length > 1e3 * t.seen->due.stable[k];
    if (!clear) return Match::silent;
    const double move = r.theta[k] - t.got()[k];
    if (std::abs(move - std::copysign(length, g[k])) > 1e-2 * length) return Match::contradicts;
  }
  return Match::reproduces;
}

Values with_bias_factor(const Trial& t, double factor) {
  return with_gradient(t, [&](const Values& theta) {
    Values g = true_gradient(t, theta);
    g.back() *= factor;
    return g;
  });
}

/// Each gradient has `carry` times the one before added to it.
Values with_carry(const Trial& t, double carry) {
  if (t.op() != Operation::descend) return {};
  Values kept(t.request().theta.size());
  return with_gradient(t, [&](const Values& theta) {
    const Values g = true_gradient(t, theta);
    for (std::size_t j = 0; j < g.size(); ++j) kept[j] = carry * kept[j] + g[j];
    return kept;
  });
}

constexpr std::array usual_momenta{0.9, 0.5, 0.99, 0.95, 0.8, 0.7, 0.6, 0.1};

Values with_momentum(const Trial& t, bool nesterov) {
  if (!t.about().takes_steps || t.request().momentum) return {};
  return with_request(t, [&](Request& r) {
    r.momentum = usual_momenta[t.size];
    r.nesterov = nesterov;
  });
}

Values clipped(Values g, double limit, bool by_norm) {
  const auto norm = static_cast<double>(std::sqrt(dot(widened(g), widened(g))));
  for (double& entry : g)
    entry = by_norm ? entry * limit / std::max(norm, limit) : std::clamp(entry, -limit, limit);
  return g;
}

/// Whether the answer is where right descent was at some earlier step.
Match stopped_early(const Trial& t) {
  if (!t.about().takes_steps || t.seen->verdict == Verdict::pass) return Match::silent;
  if (t.got() == t.request().theta) return Match::silent;  // Many a fault keeps it from moving.
  bool passed_through = false;
  with_update(t, [&](const ReferenceDescent& right, const State& state, const Batch& batch) {
    bool here = true;
    for (std::size_t j = 0; j < state.theta.size(); ++j)
      here = here && std::abs(state.theta[j] - t.got()[j]) <= 2 * t.seen->due.stable[j];
    passed_through = passed_through || here;
    return right.step(state, batch.gradient(state.theta));
  });
  return passed_through ? Match::reproduces : Match::contradicts;
}

constexpr Cause descent_faults[] = {
    {.id = "sequential-update",
     .advice = "b is updated from the new w; compute both derivatives before changing either",
     .model =
         [](const Trial& t) {
           return with_step(t, [&](Values& theta, double a) { step_in_turns(t, theta, a, false); });
         }},
    {.id = "sequential-update-of-w",
     .advice = "w is updated from the new b; compute both derivatives before changing either",
     .model =
         [](const Trial& t) {
           return with_step(t, [&](Values& theta, double a) { step_in_turns(t, theta, a, true); });
         }},
    {.id = "coordinate-update",
     .advice = "each parameter is updated from the new values of those before it; compute the "
               "whole gradient before changing any",
     .variants = 3,
     .model =
         [](const Trial& t) {
           return with_step(t, [&](Values& theta, double rate) { step_in_place(t, theta, rate); });
         }},
    {.id = "accumulator-not-reset",
     .advice = "the gradient's accumulator is never reset; set it to zero in every step",
     .variants = 2,
     .model = [](const Trial& t) { return with_carry(t, t.one_of({1.0, 1 / t.m()})); }},
    {.id = "momentum",
     .advice = "each step carries over part of the one before; set the momentum to 0, or if it is "
               "meant, audit --with momentum",
     .sizes = usual_momenta.size(),
     .model = [](const Trial& t) { return with_momentum(t, false); }},
    {.id = "nesterov",
     .advice = "the steps follow Nesterov's momentum; switch it off, or if it is meant, audit "
               "--with momentum,nesterov",
     .sizes = usual_momenta.size(),
     .model = [](const Trial& t) { return with_momentum(t, true); }},
    {.id = "frozen-gradient",
     .advice = "the gradient is frozen at the start; compute it again in every step",
     .model =
         [](const Trial& t) {
           return with_gradient(t,
                                [&](const Values&) { return true_gradient(t, t.request().theta); });
         }},
    {.id = "bias-stepped-twice",
     .advice = "b is stepped twice, or once for each feature; update it once in each step",
     .variants = 2,
     .model =
         [](const Trial& t) {
           return with_bias_factor(t, t.one_of({2.0, static_cast<double>(t.request().features())}));
         }},
    {.id = "bias-not-stepped",
     .advice = "the intercept b never moves; its derivative is the mean residual. For a line "
               "through the origin, audit with --no-intercept",
     .model = [](const Trial& t) { return with_bias_factor(t, 0); }},
    {.id = "bias-not-averaged",
     .advice = "db is not divided by m, although dw is; divide both",
     .model = [](const Trial& t) { return with_bias_factor(t, t.m()); }},
    {.id = "step-when-none-asked",
     .advice = "one step is taken when none is asked for, as by do-while; test the count first",
     .special_case = true,
     .model =
         [](const Trial& t) {
           if (!t.about().takes_steps) return Values{};
           return with_request(t, [](Request& r) { r.steps = std::max<std::size_t>(r.steps, 1); });
         }},
    {.id = "step-count",
     .advice = "the loop runs one step too many or too few; check its bounds",
     .variants = 2,
     .model =
         [](const Trial& t) {
           if (t.op() != Operation::descend) return Values{};
           return with_request(t, [&](Request& r) {
             r.steps = t.one_of({r.steps + 1, std::max<std::size_t>(r.steps, 1) - 1});
           });
         }},
    {.id = "start-ignored",
     .advice = "descent starts from zero, whatever it is given; use the given w and b, or report "
               "the start in the reply",
     .model = [](const Trial& t) { return from_start(t, 0, 0); }},
    {.id = "start-of-ones",
     .advice = "descent starts from ones, whatever it is given; use the given w and b, or report "
               "the start in the reply",
     .variants = 2,
     .model = [](const Trial& t) { return from_start(t, 1, t.one_of({1.0, 0.0})); }},
    {.id = "update-per-row",
     .advice = "the parameters move after every row; sum over all the rows, then step once. "
               "For batches that are meant, audit --with batch",
     .variants = 2,
     .model = with_row_steps},
    {.id = "clipping",
     .advice = "the gradient is clipped; remove the limit, and scale the data or lower the rate",
     .variants = 4,
     .sizes = 13,
     .model =
         [](const Trial& t) {
           const double limit = std::pow(10.0, t.size) * t.one_of({1.0, 1.0, 0.5, 0.5}) / t.scale();
           const bool by_norm = t.one_of({false, true, false, true});
           return with_gradient(t, [&](const Values& theta) {
             return clipped(true_gradient(t, theta), limit, by_norm);
           });
         }},
    {.id = "adaptive-rate",
     .advice = "each step is scaled by the size of the gradient, as in Adam or RMSprop, so this is "
               "not plain descent; audit its result as a fit, with --digits",
     .variants = 3,
     .least_tables = 5,
     .test = is_normalised},
    {.id = "early-stop",
     .advice = "descent stops early (at a cap, or on a small gradient or change in cost) before w "
               "and b have arrived; take every step, or report in the reply how many were taken",
     .test = stopped_early},
};

}  // namespace

std::span<const Cause> descent_causes() { return descent_faults; }

}  // namespace lsqed::audit
