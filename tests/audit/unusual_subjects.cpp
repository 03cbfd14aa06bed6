// Faults that real code has and that hide well.

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include "unusual.hpp"

namespace lsqed::audit::test::unusual {
namespace {

/// A trainer that lets `tamper(gradient, step)` change each gradient before it is applied.
template <class Tamper>
One trainer(Tamper tamper) {
  return {.descend = [=](const Column& x, const Column& y, double w, double b, double alpha,
                         std::size_t steps) {
    for (std::size_t step = 0; step < steps; ++step) {
      const Line g = tamper(slopes(x, y, {w, b}), step);
      w -= alpha * g.w;
      b -= alpha * g.b;
    }
    return Line{w, b};
  }};
}

/// A cost that sums `loss(prediction, y)` over the rows.
template <class Loss>
One scorer(Loss loss) {
  return {.cost = [=](const Column& x, const Column& y, double w, double b) {
    double sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i) sum += loss(w * x[i] + b, y[i]);
    return sum / (2 * count(x));
  }};
}

template <class Solve>
One fitter(Solve solve) {
  return {.fit = [=](const Column& x, const Column& y) { return solve(Centred(x, y)); }};
}

One epsilon_in_variance() {
  return fitter([](const Centred& c) { return c.through(c.xy / (c.xx + 1e-12)); });
}

One absolute_singularity_test() {
  return fitter([](const Centred& c) {
    if (c.xx < 1e-20) throw std::domain_error("singular");
    return c.line();
  });
}

One slope_from_correlation() {  // 0/0 when y is constant.
  return fitter([](const Centred& c) {
    const double r = c.xy / (std::sqrt(c.xx) * std::sqrt(c.yy));
    return c.through(r * std::sqrt(c.yy / c.xx));
  });
}

One small_intercept_snapped() {
  return fitter([](const Centred& c) {
    const Line line = c.line();
    return Line{line.w, std::abs(line.b) < 1e-14 ? 0 : line.b};
  });
}

One duplicate_rows_merged() {
  return {.fit = [](const Column& x, const Column& y) {
    std::map<std::pair<double, double>, bool> seen;
    Column xs, ys;
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (std::exchange(seen[{x[i], y[i]}], true)) continue;
      xs.push_back(x[i]);
      ys.push_back(y[i]);
    }
    return Centred(xs, ys).line();
  }};
}

/// Fits only the rows for which `keep(i, x, y)` holds.
template <class Keep>
One filtered(Keep keep) {
  return {.fit = [=](const Column& x, const Column& y) {
    Column xs, ys;
    for (std::size_t i = 0; i < x.size(); ++i) {
      if (!keep(i, x, y)) continue;
      xs.push_back(x[i]);
      ys.push_back(y[i]);
    }
    return Centred(xs.empty() ? x : xs, xs.empty() ? y : ys).line();
  }};
}

One outliers_dropped() {
  return filtered([](std::size_t i, const Column&, const Column& y) {
    const double centre = mean(y);
    double squares = 0;
    for (const double v : y) squares += (v - centre) * (v - centre);
    return std::abs(y[i] - centre) <= 5 * std::sqrt(squares / count(y));
  });
}

One buffer_of_2048_rows() {
  return filtered([](std::size_t i, const Column&, const Column&) { return i < 2048; });
}

One origin_taken_for_padding() {
  return filtered(
      [](std::size_t i, const Column& x, const Column& y) { return x[i] != 0 || y[i] != 0; });
}

One mean_of_batch_means() {
  return {.gradient = [](const Column& x, const Column& y, double w, double b) {
    Line sum;
    double batches = 0;
    for (std::size_t i = 0; i < x.size(); i += 512, ++batches) {
      const std::size_t end = std::min(x.size(), i + 512);
      const Line g = slopes({x.data() + i, x.data() + end}, {y.data() + i, y.data() + end}, {w, b});
      sum = {sum.w + g.w, sum.b + g.b};
    }
    return Line{sum.w / batches, sum.b / batches};
  }};
}

One clipped_gradient() {
  return trainer([](Line g, std::size_t) {
    return Line{std::clamp(g.w, -1e6, 1e6), std::clamp(g.b, -1e6, 1e6)};
  });
}

One rate_halved_after_100_steps() {
  return trainer([](Line g, std::size_t step) { return step < 100 ? g : Line{g.w / 2, g.b / 2}; });
}

One capped_at_1000_steps() {
  return trainer([](Line g, std::size_t step) { return step < 1000 ? g : Line{}; });
}

One stops_on_tiny_gradient() {
  return trainer([](Line g, std::size_t) { return std::hypot(g.w, g.b) < 1e-15 ? Line{} : g; });
}

One rate_kept_in_a_float() {
  return {.descend = [right = trainer([](Line g, std::size_t) { return g; }).descend](
                         const Column& x, const Column& y, double w, double b, double alpha,
                         std::size_t steps) {
    return right(x, y, w, b, static_cast<double>(static_cast<float>(alpha)), steps);
  }};
}

One cost_of_tiny_errors_ignored() {
  return scorer([](double p, double y) { return std::abs(p - y) < 1e-12 ? 0 : (p - y) * (p - y); });
}

One gradient_cached_by_parameters() {  // The key leaves out y.
  using Key = std::pair<Column, std::pair<double, double>>;
  return {.gradient = [last = std::make_shared<std::pair<Key, Line>>()](
                          const Column& x, const Column& y, double w, double b) {
    if (const Key key{x, {w, b}}; last->first != key) *last = {key, slopes(x, y, {w, b})};
    return last->second;
  }};
}

/// Predicts with the right line, at `query(at, training x)`.
template <class Query>
One predictor(Query query) {
  return {.predict = [=](const Column& x, const Column& y, const Column& at) {
    const Line line = Centred(x, y).line();
    Column result = query(at, x);
    for (double& v : result) v = line.w * v + line.b;
    return result;
  }};
}

One queries_clamped_to_training_range() {
  return predictor([](Column at, const Column& x) {
    for (double& v : at) v = std::clamp(v, std::ranges::min(x), std::ranges::max(x));
    return at;
  });
}

One last_block_of_queries_stale() {  // Full blocks of 64 are right; the tail repeats the first.
  return predictor([](Column at, const Column&) {
    for (std::size_t i = std::max<std::size_t>(64, at.size() / 64 * 64); i < at.size(); ++i)
      at[i] = at[i % 64];
    return at;
  });
}

Many square_table_transposed() {  // Guesses the layout from the shape.
  return {.gradient = [](Matrix x, const Column& y, const Column& w, double b) {
    if (x.size() == w.size() && x.size() > 4)
      for (std::size_t i = 0; i < x.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) std::swap(x[i][j], x[j][i]);
    return slopes(x, y, w, b);
  }};
}

Many column_of_ones_taken_for_the_bias() {
  return {.gradient = [](const Matrix& x, const Column& y, const Column& w, double b) {
    const bool has_bias = w.size() > 1 && x.size() > 2 &&
                          std::ranges::all_of(x, [](const Column& row) { return row[0] == 1; });
    return slopes(x, y, w, has_bias ? 0 : b);
  }};
}

Many index_column_dropped() {
  return {.gradient = [](const Matrix& x, const Column& y, Column w, double b) {
    bool is_index = w.size() > 1 && x.size() > 3;
    for (std::size_t i = 0; i < x.size(); ++i)
      is_index = is_index && x[i][0] == static_cast<double>(i);
    if (is_index) w[0] = 0;
    return slopes(x, y, w, b);
  }};
}

/// Caches its last descent by every argument but one of the four numbers.
One descent_cached_without(std::size_t left_out) {
  using Key = std::array<Column, 3>;
  return {.descend = [=, last = std::make_shared<std::pair<Key, std::pair<double, double>>>()](
                         const Column& x, const Column& y, double w, double b, double alpha,
                         std::size_t steps) {
    Key key{x, y, Column{w, b, alpha, static_cast<double>(steps)}};
    key[2][left_out] = 0;
    if (last->first != key)
      *last = {key, descent_on(line_gradient<double>)(x, y, w, b, alpha, steps)};
    return last->second;
  }};
}

}  // namespace

const std::vector<Case>& faulty_subjects() {
  constexpr Verdict wrong = Verdict::wrong;
  static const std::vector<Case> cases{
      {"epsilon_in_variance", epsilon_in_variance(), wrong, "hidden-penalty"},
      {"absolute_singularity_test", absolute_singularity_test(), Verdict::fragile},
      {"slope_from_correlation", slope_from_correlation(), wrong},
      {"small_intercept_snapped", small_intercept_snapped(), wrong},
      {"duplicate_rows_merged", duplicate_rows_merged(), wrong},
      {"outliers_dropped", outliers_dropped(), wrong},
      {"buffer_of_2048_rows", buffer_of_2048_rows(), wrong},
      {"origin_taken_for_padding", origin_taken_for_padding(), wrong},
      {"mean_of_batch_means", mean_of_batch_means(), wrong, "batch-means"},
      {"clipped_gradient", clipped_gradient(), wrong, "clipping"},
      {"rate_halved_after_100_steps", rate_halved_after_100_steps(), wrong},
      {"capped_at_1000_steps", capped_at_1000_steps(), wrong, "early-stop"},
      {"stops_on_tiny_gradient", stops_on_tiny_gradient(), wrong, "early-stop"},
      {"rate_kept_in_a_float", rate_kept_in_a_float(), wrong, "float-rate"},
      {"cost_of_tiny_errors_ignored", cost_of_tiny_errors_ignored(), wrong},
      {"gradient_cached_by_parameters", gradient_cached_by_parameters(), wrong, "leaked-state"},
      {"queries_clamped_to_training_range", queries_clamped_to_training_range(), wrong},
      {"last_block_of_queries_stale", last_block_of_queries_stale(), wrong},
      {"square_table_transposed", square_table_transposed(), wrong},
      {"column_of_ones_taken_for_the_bias", column_of_ones_taken_for_the_bias(), wrong},
      {"index_column_dropped", index_column_dropped(), wrong},
      {"descent_cached_without_w", descent_cached_without(0), wrong, "leaked-state"},
      {"descent_cached_without_b", descent_cached_without(1), wrong, "leaked-state"},
      {"descent_cached_without_alpha", descent_cached_without(2), wrong, "leaked-state"},
      {"descent_cached_without_steps", descent_cached_without(3), wrong, "leaked-state"},
  };
  return cases;
}

}  // namespace lsqed::audit::test::unusual
