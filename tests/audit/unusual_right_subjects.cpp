// Right code that rounds unusually or offers few operations.

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "unusual.hpp"

namespace lsqed::audit::test::unusual {
namespace {

One cost_by_hypot() {
  return {.cost = [](const Column& x, const Column& y, double w, double b) {
    double norm = 0;
    for (std::size_t i = 0; i < x.size(); ++i) norm = std::hypot(norm, y[i] - b - w * x[i]);
    return std::pow(norm / std::sqrt(count(x)), 2);
  }};
}

One gradient_from_moments() {
  return {.gradient = [](const Column& x, const Column& y, double w, double b) {
    const double xx = std::inner_product(x.begin(), x.end(), x.begin(), 0.0) / count(x);
    const double xy = std::inner_product(x.begin(), x.end(), y.begin(), 0.0) / count(x);
    return Line{w * xx + b * mean(x) - xy, w * mean(x) + b - mean(y)};
  }};
}

One descent_applied_row_by_row() {  // The errors come from the old line, so it is still batch.
  return {.descend = [](const Column& x, const Column& y, double w, double b, double alpha,
                        std::size_t steps) {
    for (std::size_t step = 0; step < steps; ++step) {
      const Line old{w, b};
      for (std::size_t i = 0; i < x.size(); ++i) {
        const double share = alpha / count(x) * (old.w * x[i] + old.b - y[i]);
        w -= share * x[i];
        b -= share;
      }
    }
    return Line{w, b};
  }};
}

One descent_by_repeated_squaring() {
  return {.descend = [](const Column& x, const Column& y, double w, double b, double alpha,
                        std::size_t steps) {
    const Column none(y.size());
    const Line along_w = slopes(x, none, {1, 0}), along_b = slopes(x, none, {0, 1});
    const Line pull = slopes(x, y, {});
    Line p{1 - alpha * along_w.w, -alpha * along_w.b}, q{-alpha * along_b.w, 1 - alpha * along_b.b};
    Line shift{-alpha * pull.w, -alpha * pull.b}, at{w, b};
    const auto map = [&](Line v, Line plus) {
      return Line{p.w * v.w + q.w * v.b + plus.w, p.b * v.w + q.b * v.b + plus.b};
    };
    for (; steps > 0; steps /= 2) {
      if (steps % 2 == 1) at = map(at, shift);
      shift = map(shift, shift);
      const Line next_p = map(p, {});
      q = map(q, {});
      p = next_p;
    }
    return at;
  }};
}

One fit_by_givens_rotations() {
  return {.fit = [](const Column& x, const Column& y) {
    if (std::ranges::min(x) == std::ranges::max(x)) throw std::domain_error("x is constant");
    Matrix r(2, Column(3));
    for (std::size_t i = 0; i < x.size(); ++i) {
      Column row{x[i], 1, y[i]};
      for (std::size_t k = 0; k < 2; ++k) {
        const double h = std::hypot(r[k][k], row[k]);
        if (h == 0) continue;
        const double c = r[k][k] / h, s = row[k] / h;
        for (std::size_t j = k; j < 3; ++j)
          row[j] = c * row[j] - s * std::exchange(r[k][j], c * r[k][j] + s * row[j]);
      }
    }
    const double b = r[1][2] / r[1][1];
    return Line{(r[0][2] - r[0][1] * b) / r[0][0], b};
  }};
}

One fit_from_all_pairs() {
  return {.fit = [](const Column& x, const Column& y) {
    const Centred centred(x, y);
    double rise = 0, run = 0;
    for (std::size_t i = 0; i < x.size(); ++i) {
      for (std::size_t k = 0; k < i; ++k) {
        rise += (x[i] - x[k]) * (y[i] - y[k]);
        run += (x[i] - x[k]) * (x[i] - x[k]);
      }
    }
    return centred.through(rise / run);
  }};
}

One predict_on_a_unit_range() {
  return {.predict = [](Column x, const Column& y, Column at) {
    const auto [low, high] = std::ranges::minmax(x);
    if (low == high) return Column(at.size(), mean(y));
    for (double& v : x) v = (v - low) / (high - low);
    const Line line = Centred(x, y).line();
    for (double& v : at) v = line.w * ((v - low) / (high - low)) + line.b;
    return at;
  }};
}

One predict_by_hat_weights() {
  return {.predict = [](const Column& x, const Column& y, Column at) {
    Column shifted = x;
    for (double& v : shifted) v -= x[0];
    const Centred c(shifted, y);
    for (double& v : at) {
      const double lever = (v - x[0] - c.x) / c.xx;
      v = 0;
      for (std::size_t i = 0; i < x.size(); ++i)
        v += (1 / count(x) + lever * (shifted[i] - c.x)) * y[i];
    }
    return at;
  }};
}

Subject<float> float_in_long_double() {
  using Floats = std::vector<float>;
  return {.cost = [](const Floats& x, const Floats& y, float w, float b) {
    long double sum = 0;
    for (std::size_t i = 0; i < x.size(); ++i)
      sum += std::pow(static_cast<long double>(w) * x[i] + b - y[i], 2);
    return static_cast<double>(sum / static_cast<long double>(x.size()));
  }};
}

Many three_features_and_ten_rows_only() {
  return {.gradient = [](const Matrix& x, const Column& y, const Column& w, double b) {
    if (w.size() != 3 || x.size() < 10) throw Unsupported{};
    return slopes(x, y, w, b);
  }};
}

}  // namespace

const std::vector<Case>& right_subjects() {
  static const std::vector<Case> cases{
      {"cost_by_hypot", cost_by_hypot()},
      {"gradient_from_moments", gradient_from_moments()},
      {"descent_applied_row_by_row", descent_applied_row_by_row()},
      {"descent_by_repeated_squaring", descent_by_repeated_squaring()},
      {"fit_by_givens_rotations", fit_by_givens_rotations()},
      {"fit_from_all_pairs", fit_from_all_pairs()},
      {"predict_on_a_unit_range", predict_on_a_unit_range()},
      {"predict_by_hat_weights", predict_by_hat_weights()},
      {"float_in_long_double", float_in_long_double()},
      {"three_features_and_ten_rows_only", three_features_and_ten_rows_only()},
  };
  return cases;
}

}  // namespace lsqed::audit::test::unusual
