// Faults in what is fitted, and in predicting from it.

#include <algorithm>
#include <cmath>
#include <optional>

#include <lsqed/runtime/fit.hpp>

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

Values best_weights(const Trial& t) {
  const Values& theta = t.seen->reference->solution().theta;
  return {theta.begin(), theta.end() - 1};
}

Values weights_through_origin(const Trial& t) {
  const Model model{Intercept::none, t.request().ridge.value_or(0)};
  const auto w = runtime::fit(t.seen->reference->moments(), model).w;
  return {w.begin(), w.end()};
}

Values with_bias(Values w, Wide b) {
  w.push_back(static_cast<double>(b));
  return w;
}

/// The minimiser once the subject's own penalty is greater by λU.
Values ridge_fit(const Trial& t, double lambda, Intercept intercept) {
  const double ridge = t.request().ridge.value_or(0) + lambda * t.total_weight();
  if (!(ridge >= 0)) return {};
  const auto fit = runtime::fit(t.seen->reference->moments(), {intercept, ridge});
  return with_bias({fit.w.begin(), fit.w.end()}, fit.b);
}

Values with_penalty(const Trial& t) {
  const double lambda = t.amount / t.one_of({1.0, t.total_weight(), 1.0, t.total_weight()});
  const bool also_b =
      t.one_of({false, false, true, true}) && t.request().intercept != Intercept::none;
  const Intercept intercept = also_b ? Intercept::penalised : t.request().intercept;
  const std::size_t penalised = penalised_count(t.request().features(), intercept);
  if (!t.about().takes_point) return with_fit(t, [&] { return ridge_fit(t, lambda, intercept); });
  if (t.op() == Operation::cost) {
    Values cost = t.expected();
    for (std::size_t k = 0; k < penalised; ++k) cost[0] += lambda * square(t.request().theta[k]);
    return cost;
  }
  return with_gradient(t, [&](const Values& theta) {
    Values g = true_gradient(t, theta);
    for (std::size_t k = 0; k < penalised; ++k) g[k] += lambda * theta[k];
    return g;
  });
}

Values one_at_a_time(const Trial& t) {
  if (t.request().features() == 1) return {};
  const Sample<double> table = t.request().table();
  Values w;
  for (std::size_t j = 0; j < t.request().features(); ++j) {
    Rows column;
    for (const Values& row : table.x) column.push_back({row[j]});
    w.push_back(ExactReference(Sample<double>{column, table.y}).solution().theta[0]);
  }
  Values theta = through_means(*t.seen->reference, w);
  // Code like this finds b in many ways, and the weights are evidence enough.
  if (t.about().fits()) theta.back() = t.got().back();
  return theta;
}

enum class Scaling { deviation, sample_deviation, centring, range };

/// A column's origin and unit.
std::pair<double, double> frame(const Rows& rows, std::size_t j, Scaling scaling) {
  const auto m = static_cast<double>(rows.size());
  double mean = 0, squares = 0, low = rows[0][j], high = low;
  for (const Values& row : rows) {
    mean += row[j] / m;
    low = std::min(low, row[j]);
    high = std::max(high, row[j]);
  }
  for (const Values& row : rows) squares += square(row[j] - mean);
  if (scaling == Scaling::range) return {low, high - low};
  if (scaling == Scaling::centring) return {mean, 1};
  return {mean, std::sqrt(squares / (scaling == Scaling::deviation ? m : m - 1))};
}

Values normalised_by_query(const Trial& t) {
  if (t.op() != Operation::predict) return {};
  const Rows x = t.request().x.unpacked();
  Rows at = t.request().at.unpacked();
  for (std::size_t j = 0; j < t.request().features(); ++j) {
    const auto [origin, unit] = frame(x, j, t.form<Scaling>());
    const auto [query_origin, query_unit] = frame(at, j, t.form<Scaling>());
    if (!(query_unit > 1e-6 * std::abs(query_origin))) return {};
    for (Values& row : at) row[j] = (row[j] - query_origin) / query_unit * unit + origin;
  }
  return with_request(t, [&](Request& r) { r.at = at; });
}

/// Descent from zero leaves (1 − αλ)ᵏ of the way to go along each eigenvector of H.
struct Remainder {
  Wide steep, shallow;  ///< Along the eigenvectors of L and μ.
  Wide stiffness;       ///< L/μ.
  Wide noise;           ///< What rounding alone may do to either fraction.
};

/// The subject's (w, b) on one feature: as it says, or through its first and last predictions.
Values fitted_line(const Trial& t) {
  if (t.about().takes_point || t.request().features() != 1) return {};
  if (t.about().fits()) return t.got();
  const double first = t.request().at[0][0];
  const double run = t.request().at[t.request().at.size() - 1][0] - first;
  if (std::abs(run) <= 0.1 * std::max(std::abs(first), 1e-3)) return {};
  const double w = (t.got().back() - t.got().front()) / run;
  const double b = t.got().front() - w * first;
  // Any two predictions make a line, but it is a fit only if the others lie on it too.
  for (std::size_t i = 0; i < t.got().size(); ++i) {
    const double x = t.request().at[i][0];
    const double size = std::abs(w) * (std::abs(x) + std::abs(first)) + std::abs(b);
    if (std::abs(w * x + b - t.got()[i]) > std::sqrt(t.standard.unit_roundoff()) * size) return {};
  }
  return {w, b};
}

std::optional<Remainder> remainder_of(const Trial& t) {
  const Values line = fitted_line(t);
  if (line.empty() || t.seen->verdict == Verdict::pass) return std::nullopt;
  const Solution& best = t.seen->reference->solution();
  if (!best.unique || best.raw_condition > 1e6L) return std::nullopt;
  const auto& h = t.seen->reference->objective().hessian;
  const Wide angle = std::atan2(2 * h(0, 1), h(0, 0) - h(1, 1)) / 2;
  const Vector<Wide> steep{std::cos(angle), std::sin(angle)};
  const Vector<Wide> shallow{-steep[1], steep[0]};
  const Vector<Wide> left = best.precise - widened(line);
  const Wide least =
      std::min(std::abs(dot(steep, best.precise)), std::abs(dot(shallow, best.precise)));
  const Wide noise = 100 * t.standard.unit_roundoff() * largest_magnitude(best.precise);
  if (least <= 100 * noise) return std::nullopt;
  return Remainder{dot(steep, left) / dot(steep, best.precise),
                   dot(shallow, left) / dot(shallow, best.precise),
                   quadratic_form(h, steep) / quadratic_form(h, shallow), noise / least};
}

/// Whether descent from zero, at some rate and for some number of steps, ends as the fit does.
Match is_descent(const Trial& t, bool diverging) {
  const auto left = remainder_of(t);
  if (!left || t.standard.tolerance.resolution) return Match::silent;
  const Wide slack = left->noise;
  const bool diverged = std::abs(left->steep) > 2;
  // At a rate past 2/μ the shallow direction diverges too, though more slowly.
  if (diverged && std::abs(left->shallow) <= std::abs(left->steep))
    return diverging ? Match::reproduces : Match::silent;
  if (left->shallow < -slack || left->shallow > 1 + slack) return Match::contradicts;
  const bool short_of_it =
      left->stiffness > 2 && left->shallow > 100 * slack && left->shallow < 1 && left->steep < 1 &&
      std::abs(left->steep) <= std::pow(left->shallow, left->stiffness) + slack;
  return short_of_it && !diverging ? Match::reproduces : Match::silent;
}

constexpr Cause fit_faults[] = {
    {.id = "missing-intercept",
     .advice = "the fit has no intercept, so it goes through the origin; add a column of ones, or "
               "if that is meant, audit with --no-intercept",
     .model =
         [](const Trial& t) {
           return with_fit(t, [&] { return with_bias(weights_through_origin(t), 0); });
         }},
    {.id = "unwanted-intercept",
     .advice = "the fit has an intercept, though it was declared to have none; do not centre the "
               "data, or audit without --no-intercept",
     .model =
         [](const Trial& t) {
           if (t.about().takes_point || t.request().intercept != Intercept::none) return Values{};
           return with_request(t, [](Request& r) { r.intercept = Intercept::fitted; });
         }},
    {.id = "intercept-dropped",
     .advice = "the intercept is lost after the weights are found; set b = mean(y) - w * mean(x)",
     .model =
         [](const Trial& t) { return with_fit(t, [&] { return with_bias(best_weights(t), 0); }); }},
    {.id = "uncentred-intercept",
     .advice = "the intercept is mean(y), which holds only for centred x; subtract w * mean(x)",
     .model =
         [](const Trial& t) {
           return with_fit(t,
                           [&] { return with_bias(best_weights(t), t.seen->reference->mean_y()); });
         }},
    {.id = "uncentred-slope",
     .advice = "the weights are fitted through the origin and the intercept afterwards; centre x "
               "and y first",
     .model =
         [](const Trial& t) {
           return with_fit(
               t, [&] { return through_means(*t.seen->reference, weights_through_origin(t)); });
         }},
    {.id = "one-feature-at-a-time",
     .advice = "the features are fitted one at a time, which ignores their correlation; solve for "
               "all the weights together",
     .model = [](const Trial& t) { return with_fit(t, [&] { return one_at_a_time(t); }); }},
    {.id = "mixed-variances",
     .advice = "the covariance and the variance are divided by different counts, m and m - 1; use "
               "the same for both",
     .variants = 2,
     .model =
         [](const Trial& t) {
           return with_fit(t, [&] {
             Values w = best_weights(t);
             for (double& weight : w) weight *= std::pow(t.m() / (t.m() - 1), t.one_of({-1, 1}));
             return through_means(*t.seen->reference, w);
           });
         }},
    {.id = "query-normalised",
     .advice = "predict normalises by the statistics of the query; keep those of the training data",
     .variants = 4,
     .model = normalised_by_query},
    {.id = "hidden-penalty",
     .advice =
         "a hidden ridge penalty pulls the weights towards zero; set the regularisation to 0, "
         "or if it is meant, audit --with ridge or --with decay",
     .variants = 4,
     .fitted = true,
     .model = with_penalty},
    {.id = "rate-too-large",
     .advice = "the fit is a descent whose learning rate is too large for this data, so it "
               "diverges; scale the features, or keep the rate under 2/L",
     .exclusive = false,
     .least_tables = 5,
     .test = [](const Trial& t) { return is_descent(t, true); }},
    {.id = "not-converged",
     .advice = "the fit is a descent that stops early, after a fixed count or on a small change in "
               "cost; run it until the gradient vanishes, or solve directly",
     .least_tables = 5,
     .test = [](const Trial& t) { return is_descent(t, false); }},
};

}  // namespace

std::span<const Cause> fit_causes() { return fit_faults; }

}  // namespace lsqed::audit
