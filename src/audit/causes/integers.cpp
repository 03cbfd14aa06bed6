// Faults of integer arithmetic: truncation and overflow.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "audit/causes/models.hpp"

namespace lsqed::audit {
namespace {

enum class Truncated { both, x, y };

bool all_data(const Request& request, bool (*holds)(double)) {
  return std::ranges::all_of(request.y, holds) && std::ranges::all_of(request.x.values(), holds);
}

/// Far enough from the limits of an int that only truncation shows.
bool is_modest(const Request& request) {
  const auto modest = [](double value) { return std::abs(value) < 300; };
  return all_data(request, modest) && std::ranges::all_of(request.theta, modest);
}

/// The division that follows may be in integers too.
Values integer_accumulator(const Trial& t) {
  if (!is_modest(t.request())) return {};
  return with_mean(t, [&](const RowTerm& term, double divisor) {
    double sum = 0;
    for (std::size_t i = 0; i < t.request().rows(); ++i) sum = std::trunc(sum + term(i));
    const double mean = sum * t.scale() / divisor;
    return t.one_of({mean, std::trunc(mean)}) / t.scale();
  });
}

/// The sizes of what integer code works out, in its own units. With several features they are of
/// the one with the largest squares. A residual takes the place of y where a point is given.
struct Magnitudes {
  Wide m = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;  ///< The count, and the sums.
  Wide term_xx = 0, term_xy = 0, term_yy = 0;        ///< The largest products.
  Wide shift = 1;                                    ///< What makes a quotient fixed-point.
  Wide answer = 0;

  Wide denominator() const { return m * xx - x * x; }
  Wide slope() const { return m * xy - x * y; }       ///< Its numerator.
  Wide intercept() const { return y * xx - x * xy; }  ///< Likewise.
};

Magnitudes magnitudes_of(const Trial& t) {
  const Request& r = t.request();
  const Wide step = t.standard.data_step() > 0 ? t.standard.data_step() : 1;
  const Wide resolution = t.standard.tolerance.resolution.value_or(1);
  const Wide y_step = t.about().takes_point ? step * resolution : step;
  std::size_t j = 0;
  for (std::size_t k = 1; k < r.features(); ++k)
    if (t.seen->reference->rms(k) > t.seen->reference->rms(j)) j = k;

  Magnitudes sizes{.shift = 1 / resolution};
  sizes.answer = largest_magnitude(widened(t.expected())) / resolution;
  for (std::size_t i = r.expired(); i < r.rows(); ++i) {
    const Wide x = r.x[i][j] / step;
    const Wide y = (t.about().takes_point ? residual_at(r, r.theta, i) : r.y[i]) / y_step;
    const Wide u = r.weights.empty() ? 1 : r.weights[i];
    sizes.m += u;
    sizes.x += u * x;
    sizes.y += u * y;
    sizes.xx += u * x * x;
    sizes.xy += u * x * y;
    sizes.yy += u * y * y;
    sizes.term_xx = std::max(sizes.term_xx, u * x * x);
    sizes.term_xy = std::max(sizes.term_xy, u * std::abs(x * y));
    sizes.term_yy = std::max(sizes.term_yy, u * y * y);
  }
  return sizes;
}

Wide larger(Wide a, Wide b) { return std::max(std::abs(a), std::abs(b)); }

struct Intermediate {
  const char* name;
  Wide (*size)(const Magnitudes&);
};

using M = const Magnitudes&;

constexpr Intermediate quantities[] = {
    {"a sum of products", [](M s) { return larger(s.xx, s.xy); }},
    {"a sum of products", [](M s) { return s.xx; }},
    {"a sum of products", [](M s) { return std::abs(s.xy); }},
    {"a sum of squares", [](M s) { return s.yy; }},
    {"a sum of the values", [](M s) { return larger(s.x, s.y); }},
    {"a sum of the values", [](M s) { return std::abs(s.x); }},
    {"a sum of the values", [](M s) { return std::abs(s.y); }},
    {"one row's product", [](M s) { return larger(s.term_xx, s.term_xy); }},
    {"one row's product", [](M s) { return s.term_xx; }},
    {"one row's product", [](M s) { return s.term_xy; }},
    {"one row's square", [](M s) { return s.term_yy; }},
    {"m times a sum of products", [](M s) { return s.m * larger(s.xx, s.xy); }},
    {"a product of two sums", [](M s) { return larger(s.x * s.x, s.x * s.y); }},
    {"a product of two sums", [](M s) { return larger(s.y * s.xx, s.x * s.xy); }},
    {"the slope's numerator or denominator",
     [](M s) { return larger(s.slope(), s.denominator()); }},
    {"the slope's denominator", [](M s) { return s.denominator(); }},
    {"the intercept's numerator", [](M s) { return std::abs(s.intercept()); }},
    {"a numerator or the denominator",
     [](M s) { return larger(s.intercept(), larger(s.slope(), s.denominator())); }},
    {"a numerator in fixed point", [](M s) { return s.shift * std::abs(s.slope()); }},
    {"a numerator in fixed point", [](M s) { return s.shift * larger(s.slope(), s.intercept()); }},
    {"the answer itself", [](M s) { return s.answer; }},
};

constexpr std::array widths{64, 32, 16};

const Intermediate& quantity_tried(const Trial& t) { return quantities[t.size]; }
int width_tried(const Trial& t) { return widths[t.variant]; }

double share_of_integer(const Trial& t) {
  const bool whole = t.standard.data_step() > 0 ||
                     all_data(t.request(), [](double value) { return value == std::trunc(value); });
  if (!whole || t.about().takes_steps || t.seen->undetermined()) return NAN;
  // Wrapping round leaves no digit, where a float that runs out of them leaves most.
  constexpr Wide slight = 1e-6L;
  const Wide size = largest_magnitude(widened(t.expected()));
  if (t.seen->verdict != Verdict::pass &&
      t.seen->within(Values(t.expected().size(), static_cast<double>(slight * size))))
    return NAN;
  return static_cast<double>(
      std::ldexp(quantity_tried(t).size(magnitudes_of(t)), 1 - width_tried(t)));
}

constexpr Cause integer_faults[] = {
    {.id = "truncated-data",
     .advice = "the data is truncated to integers; store it in floating point",
     .variants = 3,
     .sizes = 2,
     .model =
         [](const Trial& t) {
           if (!is_modest(t.request())) return Values{};
           return with_request(t, [&](Request& r) {
             change_data(r, [](double value) { return std::trunc(value); });
             const bool spares_queries = std::array{true, false}[t.size];
             if (spares_queries) r.at = t.request().at;
             if (t.form<Truncated>() == Truncated::x) r.y = t.request().y;
             if (t.form<Truncated>() == Truncated::y) r.x = t.request().x;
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
           if (t.standard.tolerance.resolution >= 1) return Match::contradicts;
           if (t.is_hard() || largest_magnitude(widened(t.expected())) > 1e9L) return Match::silent;
           for (std::size_t k = 0; k < t.got().size(); ++k)
             if (t.got()[k] != std::trunc(t.got()[k]) ||
                 t.seen->error(k) > 1 + t.seen->due.widest[k])
               return Match::contradicts;
           return Match::reproduces;
         }},
    {.id = "integer-overflow",
     .advice = "an integer overflows; widen it, or declare the real limits with --range and "
               "--max-rows",
     .variants = widths.size(),
     .sizes = std::size(quantities),
     .load = share_of_integer,
     .detail =
         [](const Trial& t) {
           return fmt::format("the answers go wrong once {} outgrows {} bits",
                              quantity_tried(t).name, width_tried(t));
         }},
};

}  // namespace

std::span<const Cause> integer_causes() { return integer_faults; }

}  // namespace lsqed::audit
