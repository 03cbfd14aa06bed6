// Faults in weights, ridge and decay. Each model is silent unless the request has that member.

#include <array>
#include <cmath>
#include <numeric>

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

/// A mean may be divided by the weights that were used, by those that were given, or by the rows.
constexpr std::size_t divisors = 3;

/// The answer with each weight u replaced by u^exponent.
Values with_weights_raised(const Trial& t, double exponent) {
  Values raised = t.request().weights;
  for (double& weight : raised) weight = std::pow(weight, exponent);
  if (raised.empty() || !all_finite(raised)) return {};
  const double total = std::accumulate(raised.begin(), raised.end(), 0.0);
  const Convention convention = t.standard.convention;
  const double divisor = t.one_of({total, t.total_weight(), t.m()});
  const double factor =
      total / divisor * scale_of(convention, divisor, divisor) / scale_of(convention, t.m(), total);
  return with_request(t, [&](Request& r) { r.weights = raised; }, factor);
}

/// What the plain means are used for, where the weighted ones are due.
enum class Unweighted { both, centring, intercept };

Values with_plain_means(const Trial& t) {
  Sample<double> centred = t.request().table();
  const ExactReference plain(Sample<double>{centred.x, centred.y});
  centred.intercept = Intercept::none;
  for (std::size_t i = 0; i < centred.y.size(); ++i) {
    for (std::size_t j = 0; j < t.request().features(); ++j)
      centred.x[i][j] -= static_cast<double>(plain.mean(j));
    centred.y[i] -= static_cast<double>(plain.mean_y());
  }
  Values w = t.form<Unweighted>() == Unweighted::intercept
                 ? t.seen->reference->solution().theta
                 : ExactReference(centred).solution().theta;
  w.pop_back();
  return through_means(t.form<Unweighted>() == Unweighted::centring ? *t.seen->reference : plain,
                       w);
}

Values with_ridge_times(const Trial& t, double factor) {
  if (!t.request().ridge) return {};
  return with_request(t, [&](Request& r) { *r.ridge *= factor; });
}

Values with_intercept(const Trial& t, Intercept declared, Intercept used) {
  const bool has_penalty = t.request().ridge || t.request().decay;
  if (!has_penalty || t.request().intercept != declared) return {};
  return with_request(t, [&](Request& r) { r.intercept = used; });
}

constexpr Cause weight_and_penalty_faults[] = {
    {.id = "weights-ignored",
     .advice = "the weights are not used; multiply each row's term by its weight",
     .variants = divisors,
     .model = [](const Trial& t) { return with_weights_raised(t, 0); }},
    {.id = "weights-squared",
     .advice = "the weights are squared, as when x and y are each multiplied by them; multiply "
               "those by the square root of the weight",
     .variants = divisors,
     .model = [](const Trial& t) { return with_weights_raised(t, 2); }},
    {.id = "sigma-as-weight",
     .advice = "a weight is confused with an uncertainty; a row of uncertainty sigma has the "
               "weight 1/sigma^2",
     .variants = divisors,
     .sizes = 4,
     .model =
         [](const Trial& t) {
           constexpr std::array exponents{-0.5, 0.5, -1.0, -2.0};
           return with_weights_raised(t, exponents[t.size]);
         }},
    {.id = "unweighted-means",
     .advice = "the means of x and y ignore the weights; weight them as the other sums are",
     .variants = 3,
     .model =
         [](const Trial& t) {
           if (t.request().weights.empty()) return Values{};
           return with_fit(t, [&] { return with_plain_means(t); });
         }},
    {.id = "penalised-intercept",
     .advice = "the penalty reaches b; leave b out of it, or if that is meant, audit with "
               "--penalise-intercept",
     .model =
         [](const Trial& t) { return with_intercept(t, Intercept::fitted, Intercept::penalised); }},
    {.id = "unpenalised-intercept",
     .advice = "the penalty leaves b out, though it was said to reach b",
     .model =
         [](const Trial& t) { return with_intercept(t, Intercept::penalised, Intercept::fitted); }},
    {.id = "ridge-ignored",
     .advice = "the ridge penalty is not used here; add it to the cost, the gradient and the fit",
     .model = [](const Trial& t) { return with_ridge_times(t, 0); }},
    {.id = "ridge-times-m",
     .advice = "the ridge is m times too strong, as when it is added after the mean is taken; add "
               "it to the sum of squares, or if that is meant, audit --with decay",
     .variants = 2,
     .sizes = 3,
     .model =
         [](const Trial& t) {
           const double count = t.one_of({t.m(), t.total_weight()});
           return with_ridge_times(t, count * std::array{1.0, 2.0, 0.5}[t.size]);
         }},
    {.id = "ridge-scale",
     .advice = "the ridge is off by a factor of 2 or m; it is added to the sum of squared "
               "residuals, and then divided as that sum is",
     .variants = 3,
     .model = [](const Trial& t) { return with_ridge_times(t, t.one_of({2.0, 0.5, 1 / t.m()})); }},
    {.id = "decay-scale",
     .advice = "the decay is left out, or off by a factor of 2 or m; it adds decay * w to the "
               "gradient, after the mean is taken",
     .variants = 4,
     .model =
         [](const Trial& t) {
           if (!t.request().decay) return Values{};
           return with_request(
               t, [&](Request& r) { *r.decay *= t.one_of({0.0, 2.0, 0.5, 1 / t.m()}); });
         }},
};

}  // namespace

std::span<const Cause> weight_and_penalty_causes() { return weight_and_penalty_faults; }

}  // namespace lsqed::audit
