// Faults in the arithmetic: too few digits, and right formulas that cancel.

#include <algorithm>
#include <cmath>
#include <optional>

#include "audit/causes/models.hpp"
#include "audit/judge/digits.hpp"

namespace lsqed::audit {
namespace {

enum class EarlyRounding { to_decimals, to_digits };

/// Half a unit in the last place that is kept, if `value` is cut to that place: to `size` decimals,
/// or to `size` + 1 significant digits.
std::optional<double> cut_at(const Trial& t, double value) {
  const auto places = static_cast<int>(t.size);
  const double half_unit = 0.5 * std::pow(10.0, -places);
  if (t.form<EarlyRounding>() == EarlyRounding::to_decimals) {
    const double units = value * std::pow(10.0, places);
    if (std::abs(units - std::round(units)) > 4 * t.standard.unit_roundoff() * std::abs(units))
      return std::nullopt;
    return half_unit;
  }
  if (to_digits(value, places + 1) != value) return std::nullopt;
  return half_unit * std::abs(value);
}

bool is_rounded(const Trial& t, std::size_t k) {
  if (t.standard.tolerance.resolution) return t.seen->error(k) <= t.seen->due.widest[k];
  const auto half_unit = cut_at(t, t.got()[k]);
  return half_unit && t.seen->error(k) <= *half_unit * 1.001 + t.seen->due.widest[k];
}

Match rounded_output(const Trial& t) {
  if (t.is_hard()) return Match::silent;
  for (std::size_t k = 0; k < t.got().size(); ++k)
    if (!is_rounded(t, k)) return Match::contradicts;
  return Match::reproduces;
}

Match rounded_slope(const Trial& t) {
  if (t.about().takes_point || t.is_hard()) return Match::silent;
  if (t.op() == Operation::predict) return Match::silent;
  const Values w(t.got().begin(), t.got().end() - 1);
  for (std::size_t k = 0; k < w.size(); ++k)
    if (!is_rounded(t, k)) return Match::contradicts;
  const double slack = t.standard.tolerance.resolution
                           ? 2 * t.seen->due.tolerated.back()
                           : cut_at(t, t.got().back()).value_or(0) * 1.001;
  return match_if(std::abs(through_means(*t.seen->reference, w).back() - t.got().back()) <=
                  slack + 2 * t.seen->due.widest.back());
}

Match float_arithmetic(const Trial& t) {
  if (!t.like_float || t.standard.single()) return Match::contradicts;
  const Observation as_float =
      judge(*t.seen, t.seen->reply, {t.standard.convention, Precision::binary32});
  if (!as_float.judged() || as_float.verdict == Verdict::fragile) return Match::silent;
  return match_if(as_float.verdict == Verdict::pass);
}

bool shows_fitted_values(const Request& request) {
  return (request.about().fits() && request.expired() == 0) ||
         (request.op == Operation::predict && request.at == request.x);
}

/// A solver that drops a direction gives the best fit in those that it keeps, so its residuals
/// are orthogonal to its fitted values p: Σ p (p − y) vanishes, though p is far from the best.
Match rank_cut_off(const Trial& t) {
  const Request& r = t.request();
  if (!shows_fitted_values(r) || t.seen->verdict == Verdict::pass || !t.seen->due.looks_singular)
    return Match::silent;
  const Values& best = t.seen->reference->solution().theta;
  Wide overlap = 0;
  Wide excess = 0;
  for (std::size_t i = 0; i < r.rows(); ++i) {
    const double error = t.about().fits() ? residual_at(r, t.got(), i) : t.got()[i] - r.y[i];
    overlap += (error + r.y[i]) * error;
    excess += square(error - residual_at(r, best, i));
  }
  return std::abs(overlap) < (t.standard.single() ? 1e-2L : 1e-4L) * excess ? Match::reproduces
                                                                            : Match::silent;
}

/// Errors that stay under the bound for sums of products, which grows as the condition squared.
Match cancels(const Trial& t) {
  const Expectation& due = t.seen->due;
  // Past this point the error could be anything's. In float, every fragile answer is past it.
  if (due.gram_fails && !t.standard.single()) return Match::silent;
  if (due.gram_fails)
    return shows_fitted_values(t.request()) && rank_cut_off(t) == Match::silent ? Match::reproduces
                                                                                : Match::silent;
  if (t.seen->within(due.gram)) return Match::reproduces;
  return t.is_hard() && rank_cut_off(t) != Match::reproduces ? Match::silent : Match::contradicts;
}

constexpr Cause rounding_faults[] = {
    {.id = "float-arithmetic",
     .advice = "the arithmetic is done in float behind a double interface, which keeps about 7 "
               "digits; use double throughout",
     .test = float_arithmetic},
    {.id = "float-rate",
     .advice = "the learning rate is held in a float; make it a double",
     .model =
         [](const Trial& t) {
           if (t.op() != Operation::descend || t.request().alpha > 1e38) return Values{};
           return with_request(t, [](Request& r) { r.alpha = static_cast<float>(r.alpha); });
         }},
    {.id = "rounded-output",
     .advice = "the answer is rounded to a few digits; keep them all, and print 17 for a double",
     .variants = 2,
     .sizes = 16,
     .test = rounded_output},
    {.id = "rounded-slope",
     .advice =
         "the slope is rounded before the intercept is derived from it; round only for display",
     .variants = 2,
     .sizes = 13,
     .test = rounded_slope},
    {.id = "stray-factor",
     .advice = "every result is off by the same factor; look for an inexact or mistyped constant",
     .fitted = true,
     .model =
         [](const Trial& t) {
           if (t.about().takes_point) return with_factor(t, 1 + t.amount);
           return with_fit(t, [&] {
             return narrowed((1 + Wide{t.amount}) * t.seen->reference->solution().precise);
           });
         }},
    {.id = "expanded-square",
     .advice = "the cost comes from the expanded square, whose terms cancel; square the residuals "
               "and sum those",
     .verdict = Verdict::fragile,
     .test = [](const Trial& t) { return t.op() == Operation::cost ? cancels(t) : Match::silent; }},
    {.id = "raw-sums",
     .advice = "the raw sums of products (the normal equations) cancel, which squares the "
               "condition number; centre the data first, or solve by QR",
     .verdict = Verdict::fragile,
     .test = [](const Trial& t) { return t.about().takes_point ? Match::silent : cancels(t); }},
    {.id = "rank-cut-off",
     .advice = "a rank cut-off drops a column that the data does determine; centre and scale the "
               "columns, or lower the threshold",
     .verdict = Verdict::fragile,
     .loses_feature = true,
     .test = rank_cut_off},
};

}  // namespace

std::span<const Cause> rounding_causes() { return rounding_faults; }

}  // namespace lsqed::audit
