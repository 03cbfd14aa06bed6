#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>

#include "subjects.hpp"
#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

Case wrong(std::string name, const auto& subject, std::string cause = "") {
  return {std::move(name), subject, Verdict::wrong, std::move(cause)};
}

Subject<> cost_then(const std::function<double(double cost, double m)>& change) {
  return {.cost = [=](V x, V y, double w, double b) { return change(cost(x, y, w, b), count(x)); }};
}

Subject<> gradient_then(const std::function<Line(double dw, double db, V x, double w)>& change) {
  return trainer([=](V x, V y, double w, double b) {
    const auto [dw, db] = gradient(x, y, w, b);
    return change(dw, db, x, w);
  });
}

Subject<> fit_then(const std::function<Line(double w, double b, V x, V y)>& change) {
  return fitter([=](V x, V y) {
    const auto [w, b] = fit(x, y);
    return change(w, b, x, y);
  });
}

/// Right code on edited data.
Subject<> on_edited(const std::function<void(List<double>& x, List<double>& y)>& edit) {
  Subject<> subject = trainer([=](List<double> x, List<double> y, double w, double b) {
    edit(x, y);
    return gradient(x, y, w, b);
  });
  subject.fit = [=](List<double> x, List<double> y) {
    edit(x, y);
    return fit(x, y);
  };
  return subject;
}

Subject<> without_fit(Subject<> subject) {
  subject.fit = nullptr;
  return subject;
}

Subject<> keeping(const std::function<std::size_t(std::size_t m)>& rows) {
  return on_edited([=](List<double>& x, List<double>& y) {
    x.resize(rows(x.size()));
    y.resize(x.size());
  });
}

Subject<> on_each_value(double (*change)(double)) {
  return on_edited([=](List<double>& x, List<double>& y) {
    for (auto* values : {&x, &y}) std::ranges::transform(*values, values->begin(), change);
  });
}

/// A descent in mid-run.
struct Run {
  const List<double>*x, *y;
  double w, b, alpha;
  std::size_t step = 0;
  Line kept{};
  bool stop = false;

  Line slope() const { return gradient(*x, *y, w, b); }
  void move(Line by) {
    w -= alpha * by.first;
    b -= alpha * by.second;
  }
};

Subject<> stepping(void (*step)(Run&)) {
  return {.descend = [=](V x, V y, double w, double b, double alpha, std::size_t steps) {
    Run run{&x, &y, w, b, alpha};
    for (; run.step < steps && !run.stop; ++run.step) step(run);
    return Line{run.w, run.b};
  }};
}

void step_until_cost_settles(Run& r) {
  const double before = cost(*r.x, *r.y, r.w, r.b);
  r.move(r.slope());
  r.stop = std::abs(before - cost(*r.x, *r.y, r.w, r.b)) < 1e-6;
}

Subject<> with_cost(Subject<> subject, Subject<> other) {
  subject.cost = std::move(other.cost);
  return subject;
}

Subject<> float_inside() {
  const auto narrow = [](V values) { return List<float>(values.begin(), values.end()); };
  return {.cost =
              [=](V x, V y, double w, double b) {
                return line_cost(narrow(x), narrow(y), static_cast<float>(w),
                                 static_cast<float>(b));
              },
          .fit = [=](V x, V y) { return line_fit(narrow(x), narrow(y)); }};
}

template <class Accumulator>
double cost_summed_in(V x, V y, double w, double b) {
  Accumulator sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i)
    sum = static_cast<Accumulator>(
        std::min(static_cast<double>(sum) + square(w * x[i] + b - y[i]), 1e18));
  return static_cast<double>(sum) / (2 * count(x));
}

Line overflowing_fit(V x, V y) {
  std::uint32_t xx = 0;
  for (const double value : x) {
    if (value != std::trunc(value) || std::abs(value) > 1e6) return fit(x, y);
    xx += static_cast<std::uint32_t>(static_cast<std::int64_t>(value * value));
  }
  const double m = count(x);
  const double w = (inner(x, y) - m * mean(x) * mean(y)) /
                   (static_cast<std::int32_t>(xx) - m * mean(x) * mean(x));
  return {w, mean(y) - w * mean(x)};
}

List<double> standardised(List<double> values) {
  const double centre = mean(values);
  for (double& value : values) value -= centre;
  const double deviation = std::sqrt(inner(values, values) / count(values));
  for (double& value : values) value /= deviation;
  return values;
}

std::pair<List<double>, double> feature_by_feature(M x, V y) {
  const Grid<double> columns = columns_of(x, y);
  std::pair<List<double>, double> plane{{}, mean(y)};
  for (std::size_t j = 0; j < x[0].size(); ++j) {
    plane.first.push_back(fit(columns[j], y).first);
    plane.second -= plane.first[j] * mean(columns[j]);
  }
  return plane;
}

Subject<> remembering_its_sum() {
  return {.cost = [sum = std::make_shared<double>()](V x, V y, double w, double b) {
    return *sum = *sum / count(x) + cost(x, y, w, b);
  }};
}

Subject<> caching_by_x() {
  return {.fit = [last = std::make_shared<std::pair<List<double>, Line>>()](V x, V y) {
    if (x != last->first) *last = {x, fit(x, y)};
    return last->second;
  }};
}

double to_places(double value, double unit) { return std::round(value * unit) / unit; }

std::vector<Case> known_faults() {
  return {
      wrong("times_m", cost_then([](double j, double m) { return j * m * m; }), "times-m"),
      wrong("m_minus_one", cost_then([](double j, double m) { return j * m / (m - 1); }),
            "m-minus-one"),
      wrong("m_minus_one_in_a_mean",
            cost_then([](double j, double m) { return 2 * j * m / (m - 1); }), "m-minus-one"),
      wrong("no_mean", gradient_then([](double dw, double db, V x, double) {
              return Line{dw * count(x), db * count(x)};
            }),
            "missing-mean"),
      wrong("no_mean_in_descent", stepping([](Run& r) {
              r.move({r.slope().first * count(*r.x), r.slope().second * count(*r.x)});
            }),
            "missing-mean"),
      wrong("two_scales",
            with_cost(trainer(gradient), cost_then([](double j, double) { return 2 * j; })),
            "mixed-conventions"),
      wrong("dw_lacks_x", gradient_then([](double, double db, V, double) { return Line{db, db}; }),
            "dw-lacks-x"),
      wrong("dw_uses_w",
            gradient_then([](double, double db, V, double w) { return Line{db * w, db}; }),
            "dw-uses-w"),
      wrong("product_of_means",
            gradient_then([](double, double db, V x, double) { return Line{db * mean(x), db}; }),
            "product-of-means"),
      wrong("integer_reciprocal", gradient_then([](double dw, double db, V x, double) {
              return x.size() > 1 ? Line{} : Line{dw, db};
            }),
            "integer-division"),
      wrong("truncated_gradient", gradient_then([](double dw, double db, V, double) {
              return Line{std::trunc(dw), std::trunc(db)};
            }),
            "truncated-result"),
      wrong("truncated_data", on_each_value([](double v) { return std::trunc(v); }),
            "truncated-data"),
      wrong("integer_accumulator", Subject<>{.cost = cost_summed_in<std::int64_t>},
            "integer-accumulator"),
      wrong("overflow", Subject<>{.fit = overflowing_fit}, "integer-overflow"),
      wrong("broadcast",
            on_edited([](List<double>&, List<double>& y) { y.assign(y.size(), mean(y)); }),
            "broadcast"),
      wrong("last_row", keeping([](std::size_t m) { return m - 1; }), "last-row-dropped"),
      wrong("simd_tail", keeping([](std::size_t m) { return m < 8 ? m : m / 8 * 8; }),
            "tail-dropped"),
      wrong("thousand_rows", keeping([](std::size_t m) { return std::min<std::size_t>(m, 1000); }),
            "row-limit"),
      wrong("b_from_new_w", stepping([](Run& r) {
              r.move({r.slope().first, 0});
              r.move({0, r.slope().second});
            }),
            "sequential-update"),
      wrong("never_reset", stepping([](Run& r) {
              r.move(r.kept = {r.kept.first + r.slope().first, r.kept.second + r.slope().second});
            }),
            "accumulator-not-reset"),
      wrong("frozen", stepping([](Run& r) { r.move(r.kept = r.step == 0 ? r.slope() : r.kept); }),
            "frozen-gradient"),
      wrong("bias_twice", stepping([](Run& r) { r.move({r.slope().first, 2 * r.slope().second}); }),
            "bias-stepped-twice"),
      wrong("stops_on_cost", stepping(step_until_cost_settles), "early-stop"),
      wrong("stops_at_1000", stepping([](Run& r) {
              r.move(r.slope());
              r.stop = r.step == 999;
            }),
            "early-stop"),
      wrong("clipped", gradient_then([](double dw, double db, V, double) {
              return Line{std::clamp(dw, -1e6, 1e6), std::clamp(db, -1e6, 1e6)};
            }),
            "clipping"),
      wrong("weight_decay", gradient_then([](double dw, double db, V, double w) {
              return Line{dw + 0.01 * w, db};
            }),
            "hidden-penalty"),
      wrong("tiny_decay_in_descent",
            stepping([](Run& r) { r.move({r.slope().first + 1e-9 * r.w, r.slope().second}); }),
            "hidden-penalty"),
      wrong("ridge", plane_fitter([](M x, V y) { return cholesky(x, y, 1.0); }), "hidden-penalty"),
      wrong("tiny_ridge", plane_fitter([](M x, V y) { return cholesky(x, y, 1e-10); }),
            "hidden-penalty"),
      wrong("no_intercept", fitter([](V x, V y) { return Line{inner(x, y) / inner(x, x), 0}; }),
            "missing-intercept"),
      wrong("uncentred", fit_then([](double w, double, V, V y) { return Line{w, mean(y)}; }),
            "uncentred-intercept"),
      wrong("rounded_slope", fit_then([](double w, double, V x, V y) {
              return Line{to_places(w, 100), mean(y) - to_places(w, 100) * mean(x)};
            }),
            "rounded-slope"),
      wrong("nine_decimals", cost_then([](double j, double) { return to_places(j, 1e9); }),
            "rounded-output"),
      wrong("one_in_a_billion", cost_then([](double j, double) { return j * (1 + 1e-9); }),
            "stray-factor"),
      {"float_inside",
       float_inside(),
       Verdict::wrong,
       "float-arithmetic",
       {.precision = Precision::binary64}},
      wrong("float_sum_beside_doubles", with_cost(trainer(gradient), {.cost = float_inside().cost}),
            "float-arithmetic"),
      wrong("query_normalised",
            Subject<>{.predict =
                          [](V x, V y, V at) {
                            return predictions_of(fit)(standardised(x), y, standardised(at));
                          }},
            "query-normalised"),
      wrong("feature_by_feature", plane_fitter(feature_by_feature), "one-feature-at-a-time"),
      wrong("fixed_rate", Subject<>{.fit = [](V x, V y) { return descend(x, y, 0, 0, 0.01, 5); }},
            "rate-too-large"),
      wrong("fit_stops_on_cost",
            Subject<>{.fit =
                          [](V x, V y) {
                            return stepping(step_until_cost_settles)
                                .descend(x, y, 0, 0, 0.1 / (1 + inner(x, x) / count(x)), 300);
                          }},
            "not-converged"),
      wrong("remembers_its_sum", remembering_its_sum(), "leaked-state"),
      wrong("caches_by_x", caching_by_x(), "leaked-state"),
      wrong("float_m_minus_one",
            Subject<float>{
                .cost = [](const auto& x, const auto& y, float w,
                           float b) { return line_cost(x, y, w, b) * count(x) / (count(x) - 1); }},
            "m-minus-one"),
  };
}

/// No model in the catalogue gives these, and none may be named.
std::vector<Case> unknown_faults() {
  return {
      wrong("only_at_37_rows",
            without_fit(keeping([](std::size_t m) { return m == 37 ? 36 : m; }))),
      wrong("only_past_1024_rows",
            cost_then([](double j, double m) { return m > 1024 ? j * (1 + 1e-9) : j; })),
      wrong("only_at_7_features", MultiSubject<>{.gradient =
                                                     [](M x, V y, V w, double b) {
                                                       return plane_gradient(
                                                           x, y, w, w.size() == 7 ? -b : b);
                                                     }}),
      wrong("loses_signs", without_fit(on_each_value([](double v) { return std::abs(v); }))),
      wrong("zero_is_missing",
            without_fit(on_each_value([](double v) { return v == 0 ? 1e-3 : v; }))),
      wrong("saturates", Subject<>{.gradient = on_each_value([](double v) {
                                                 return std::min(v, 1e13);
                                               }).gradient}),
      wrong("flushes_small_values", Subject<>{.gradient = on_each_value([](double v) {
                                                            return std::abs(v) < 1e-13 ? 0 : v;
                                                          }).gradient}),
      wrong("sorts_x_alone",
            without_fit(on_edited([](List<double>& x, List<double>&) { std::ranges::sort(x); }))),
      wrong("decays_after_500", stepping([](Run& r) {
              r.alpha *= r.step == 500 ? 0.999 : 1;
              r.move(r.slope());
            })),
      wrong("epsilon_in_the_cost", cost_then([](double j, double) { return j + 1e-20; })),
      wrong("refuses_negative_slopes", fit_then([](double w, double b, V, V) {
              return w < 0 ? throw std::range_error("negative") : Line{w, b};
            })),
      wrong("zero_for_constant_x", Subject<>{.fit =
                                                 [](V x, V y) {
                                                   return std::ranges::count(x, x[0]) ==
                                                                  std::ssize(x)
                                                              ? Line{}
                                                              : fit(x, y);
                                                 }}),
  };
}

}  // namespace

const std::vector<Case>& faulty_subjects() {
  static const std::vector<Case> cases = [] {
    std::vector<Case> all = known_faults();
    std::ranges::move(unknown_faults(), std::back_inserter(all));
    return all;
  }();
  return cases;
}

}  // namespace lsqed::audit::test
