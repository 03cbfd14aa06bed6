// Faults in the arithmetic: too few digits, integers, and right formulas that cancel.

#include <algorithm>
#include <cmath>
#include <optional>

#include "audit/causes/models.hpp"
#include "audit/digits.hpp"

namespace lsqed::audit {
namespace {

Match match_if(bool fits) { return fits ? Match::reproduces : Match::contradicts; }

/// Half a unit in the last place that is kept, if `value` is cut to that place: to `size` decimals
/// (variant 0) or to `size` + 1 significant digits (variant 1).
std::optional<double> cut_at(const Trial& t, double value) {
  if (t.variant == 0) {
    const double units = value * std::pow(10.0, t.size);
    if (std::abs(units - std::round(units)) > 4 * t.standard.unit_roundoff() * std::abs(units))
      return std::nullopt;
    return 0.5 * std::pow(10.0, -t.size);
  }
  if (to_digits(value, t.size + 1) != value) return std::nullopt;
  return 0.5 * std::pow(10.0, -t.size) * std::abs(value);
}

bool is_rounded(const Trial& t, std::size_t k) {
  const auto half_unit = cut_at(t, t.got()[k]);
  return half_unit && t.seen->error(k) <= *half_unit * 1.001 + t.seen->due.widest[k];
}

/// A fit on hard data may be far off for reasons of its own.
bool is_hard(const Trial& t) {
  return !t.about().takes_point && (t.seen->due.gram_fails || t.seen->due.looks_singular ||
                                    !t.seen->reference->solution().unique);
}

Match rounded_output(const Trial& t) {
  if (is_hard(t)) return Match::silent;
  for (std::size_t k = 0; k < t.got().size(); ++k)
    if (!is_rounded(t, k)) return Match::contradicts;
  return Match::reproduces;
}

Match rounded_slope(const Trial& t) {
  if (t.about().takes_point || is_hard(t)) return Match::silent;
  if (t.op() == Operation::predict) return Match::silent;
  const Values w(t.got().begin(), t.got().end() - 1);
  for (std::size_t k = 0; k < w.size(); ++k)
    if (!is_rounded(t, k)) return Match::contradicts;
  const double slack = cut_at(t, t.got().back()).value_or(0) * 1.001;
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

bool all_data(const Request& request, bool (*holds)(double)) {
  return std::ranges::all_of(request.y, holds) &&
         std::ranges::all_of(request.x,
                             [&](const Values& row) { return std::ranges::all_of(row, holds); });
}

/// Far enough from the limits of an int that only truncation shows.
bool is_modest(const Request& request) {
  const auto modest = [](double value) { return std::abs(value) < 300; };
  return all_data(request, modest) && std::ranges::all_of(request.theta, modest);
}

/// Σ term(i) in an integer accumulator, over m. Variant 1 divides in integers too.
double integer_mean(const Trial& t, double divisor,
                    const std::function<double(std::size_t)>& term) {
  double sum = 0;
  for (std::size_t i = 0; i < t.request().rows(); ++i) sum = std::trunc(sum + term(i));
  const double mean = sum * t.scale() / divisor;
  return t.variant == 0 ? mean : std::trunc(mean);
}

Values integer_accumulator(const Trial& t) {
  const Request& r = t.request();
  if (!is_modest(r)) return {};
  if (t.op() == Operation::cost)
    return {integer_mean(t, 2 * t.m(),
                         [&](std::size_t i) { return square(residual_at(r, r.theta, i)); })};
  return with_gradient(t, [&](const Values& theta) {
    Values g;
    for (std::size_t j = 0; j < theta.size(); ++j)
      g.push_back(integer_mean(t, t.m(),
                               [&](std::size_t i) {
                                 return residual_at(r, theta, i) *
                                        (j < r.features() ? r.x[i][j] : 1);
                               }) /
                  t.scale());
    return g;
  });
}

/// The slope from sums that wrap at 32 bits: Σx² alone, or Σxy too, or every product too.
Values overflowed_fit(const Trial& t) {
  const Request& r = t.request();
  if (r.features() != 1 || !all_data(r, [](double value) {
        return value == std::trunc(value) && std::abs(value) < 1e6;
      }))
    return {};
  const auto wrap = [&](double value, int from_variant) {
    return t.variant < from_variant ? value : std::remainder(value, 0x1p32);
  };
  double x = 0, y = 0, xx = 0, xy = 0;
  for (std::size_t i = 0; i < r.rows(); ++i) {
    x += r.x[i][0];
    y += r.y[i];
    xx = t.size == 0 ? wrap(xx + square(r.x[i][0]), 0) : xx + wrap(square(r.x[i][0]), 0);
    xy = wrap(xy + r.x[i][0] * r.y[i], 1);
  }
  return through_means(*t.seen->reference,
                       {wrap(t.m() * xy - x * y, 2) / wrap(t.m() * xx - x * x, 2)});
}

bool shows_fitted_values(const Request& request) {
  return request.op == Operation::fit ||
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
    const double error =
        t.op() == Operation::fit ? residual_at(r, t.got(), i) : t.got()[i] - r.y[i];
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
  return is_hard(t) && rank_cut_off(t) != Match::reproduces ? Match::silent : Match::contradicts;
}

constexpr Cause causes[] = {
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
    {.id = "truncated-data",
     .advice = "the data is truncated to integers; store it in floating point",
     .variants = 3,
     .sizes = 2,
     .model =
         [](const Trial& t) {
           if (!is_modest(t.request())) return Values{};
           return with_request(t, [&](Request& r) {
             change_data(r, [](double value) { return std::trunc(value); });
             if (t.size == 0) r.at = t.request().at;
             if (t.variant == 1) r.y = t.request().y;
             if (t.variant == 2) r.x = t.request().x;
           });
         }},
    {.id = "integer-accumulator",
     .advice = "the sum is truncated to an integer as it grows, as by std::accumulate from 0; "
               "start it at 0.0",
     .variants = 2,
     .model = integer_accumulator},
    {.id = "truncated-result",
     .advice = "the result is truncated to an integer, as by an integer division; divide in "
               "floating point",
     .test =
         [](const Trial& t) {
           if (is_hard(t) || largest_magnitude(widened(t.expected())) > 1e9L) return Match::silent;
           for (std::size_t k = 0; k < t.got().size(); ++k)
             if (t.got()[k] != std::trunc(t.got()[k]) ||
                 t.seen->error(k) > 1 + t.seen->due.widest[k])
               return Match::contradicts;
           return Match::reproduces;
         }},
    {.id = "integer-overflow",
     .advice = "a sum of squares overflows a 32-bit integer; accumulate in floating point",
     .variants = 3,
     .sizes = 2,
     .model = [](const Trial& t) { return with_fit(t, [&] { return overflowed_fit(t); }); }},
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
     .test = rank_cut_off},
};

}  // namespace

std::span<const Cause> rounding_causes() { return causes; }

}  // namespace lsqed::audit
