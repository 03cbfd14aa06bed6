#include <algorithm>
#include <memory>
#include <random>

#include <lsqed/model/cost.hpp>
#include <lsqed/model/fit.hpp>

#include "subjects.hpp"
#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

using Sum = double (*)(V terms);

double backwards(V terms) { return std::accumulate(terms.rbegin(), terms.rend(), 0.0); }

double pairwise(V terms) {
  if (terms.size() < 3) return backwards(terms);
  const auto middle = terms.begin() + std::ssize(terms) / 2;
  return pairwise({terms.begin(), middle}) + pairwise({middle, terms.end()});
}

double kahan(V terms) {
  double sum = 0, lost = 0;
  for (const double term : terms) {
    const double next = sum + (term - lost);
    lost = (next - sum) - (term - lost);
    sum = next;
  }
  return sum;
}

double in_lanes(V terms) {
  List<double> lanes(8);
  for (std::size_t i = 0; i < terms.size(); ++i) lanes[i % 8] += terms[i];
  return backwards(lanes);
}

double largest_first(V terms) {
  List<double> sorted = terms;
  std::ranges::sort(sorted);
  return backwards(sorted);
}

double by_running_mean(V terms) {
  double average = 0, seen = 0;
  for (const double term : terms) average += (term - average) / ++seen;
  return average * seen;
}

/// Cost, gradient and descent from one way of adding up, in one convention.
Subject<> summing(Sum sum, Convention convention = Convention::half_mean) {
  const auto total = [=](V x, V y, double w, double b, auto term) {
    List<double> terms;
    for (std::size_t i = 0; i < x.size(); ++i)
      terms.push_back(term(std::fma(w, x[i], b - y[i]), x[i]));
    return scale_of(convention, count(x), count(x)) * (1 / count(x)) * sum(terms);
  };
  Subject<> subject = trainer([=](V x, V y, double w, double b) {
    return Line{total(x, y, w, b, [](double r, double xi) { return r * xi; }),
                total(x, y, w, b, [](double r, double) { return r; })};
  });
  subject.cost = [=](V x, V y, double w, double b) {
    return total(x, y, w, b, [](double r, double) { return r * r / 2; });
  };
  return subject;
}

Subject<> in_long_double() {
  const auto wide = [](V values) { return List<long double>(values.begin(), values.end()); };
  return {.cost =
              [=](V x, V y, double w, double b) {
                return static_cast<double>(line_cost<long double>(wide(x), wide(y), w, b));
              },
          .descend =
              [=](V x, V y, double w, double b, double alpha, std::size_t steps) {
                return descent_on<long double>(line_gradient<long double>)(wide(x), wide(y), w, b,
                                                                           alpha, steps);
              },
          .fit = [=](V x, V y) { return line_fit(wide(x), wide(y)); }};
}

double squared_norm_cost(V x, V y, double w, double b) {
  double norm = 0;
  for (std::size_t i = 0; i < x.size(); ++i) norm = std::hypot(norm, y[i] - b - w * x[i]);
  return norm * norm / count(x);
}

Line gram_gradient(V x, V y, double w, double b) {
  return {(w * inner(x, x) - inner(x, y)) / count(x) + b * mean(x), w * mean(x) + b - mean(y)};
}

double centred_cost(V x, V y, double w, double b) {
  const double mean_x = mean(x), mean_y = mean(y);
  double spread = 0;
  for (std::size_t i = 0; i < x.size(); ++i)
    spread += square(w * (x[i] - mean_x) - (y[i] - mean_y));
  return (spread / count(x) + square(w * mean_x + b - mean_y)) / 2;
}

Line update_in_place(V x, V y, double w, double b, double alpha, std::size_t steps) {
  for (std::size_t k = 0; k < steps; ++k) {
    const double old_w = w, old_b = b;
    for (std::size_t i = 0; i < x.size(); ++i) {
      const double move = alpha / count(x) * (y[i] - old_w * x[i] - old_b);
      w += move * x[i];
      b += move;
    }
  }
  return {w, b};
}

template <class T>
Subject<T> with_own_start() {
  // NOLINTNEXTLINE(*-msc32-c,*-msc51-cpp): a test must repeat
  const auto engine = std::make_shared<std::mt19937>();
  return {.descend = [=](const List<T>& x, const List<T>& y, T, T, T alpha, std::size_t steps) {
    std::normal_distribution<T> draw;
    const T w = draw(*engine);
    const T b = draw(*engine);
    return Answer(descent_on<T>(line_gradient<T>)(x, y, w, b, alpha, steps)).started_from({w, b});
  }};
}

Line welford(V x, V y) {
  double mean_x = 0, mean_y = 0, xx = 0, xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double dx = x[i] - mean_x;
    mean_x += dx / static_cast<double>(i + 1);
    mean_y += (y[i] - mean_y) / static_cast<double>(i + 1);
    xx += dx * (x[i] - mean_x);
    xy += dx * (y[i] - mean_y);
  }
  const double w = xx > 0 ? xy / xx : 0;
  return {w, mean_y - w * mean_x};
}

template <class T>
void rotate(List<T>& a, List<T>& b, T cosine, T sine) {
  for (std::size_t i = 0; i < a.size(); ++i) {
    const T before = std::exchange(a[i], cosine * a[i] + sine * b[i]);
    b[i] = cosine * b[i] - sine * before;
  }
}

std::pair<List<double>, double> givens(M x, V y) {
  const std::size_t n = x[0].size() + 1;
  Grid<double> r(n, List<double>(n + 1));
  for (std::size_t i = 0; i < y.size(); ++i) {
    List<double> row = x[i];
    row.insert(row.end(), {1, y[i]});
    for (std::size_t k = 0; k < n; ++k)
      if (const double length = std::hypot(r[k][k], row[k]); length > 0)
        rotate(r[k], row, r[k][k] / length, row[k] / length);
  }
  Grid<double> by_columns(n + 1);
  for (V row : r)
    for (std::size_t j = 0; j <= n; ++j) by_columns[j].push_back(row[j]);
  return back_substitute(by_columns);
}

std::pair<List<double>, double> gram_schmidt(M x, V y) {
  Grid<double> a = columns_of(x, y);
  Grid<double> r(a.size(), List<double>(a.size()));
  for (std::size_t k = 0; k + 1 < a.size(); ++k) {
    r[k][k] = 1;
    for (std::size_t j = k + 1; j < a.size(); ++j) {
      r[j][k] = inner(a[k], a[j]) / inner(a[k], a[k]);
      for (std::size_t i = 0; i < y.size(); ++i) a[j][i] -= r[j][k] * a[k][i];
    }
  }
  return back_substitute(r);
}

/// One-sided Jacobi. Singular values under `cut` times the largest are dropped.
std::pair<List<double>, double> svd(M x, V y, double cut) {
  Grid<double> a = columns_of(x, y);
  a.pop_back();
  if (y.size() < a.size()) throw std::domain_error("too few rows");
  Grid<double> v(a.size(), List<double>(a.size()));
  for (std::size_t j = 0; j < a.size(); ++j) v[j][j] = 1;
  for (int sweep = 0; sweep < 9; ++sweep) {
    for (std::size_t j = 0; j < a.size(); ++j) {
      for (std::size_t k = 0; k < j; ++k) {
        const double overlap = inner(a[j], a[k]);
        if (overlap == 0) continue;
        const double angle = std::atan(2 * overlap / (inner(a[k], a[k]) - inner(a[j], a[j]))) / 2;
        rotate(a[k], a[j], std::cos(angle), std::sin(angle));
        rotate(v[k], v[j], std::cos(angle), std::sin(angle));
      }
    }
  }
  double largest = 0;
  for (V column : a) largest = std::max(largest, inner(column, column));
  List<double> theta(a.size());
  for (std::size_t k = 0; k < a.size(); ++k)
    for (std::size_t j = 0; j < a.size() && inner(a[k], a[k]) > cut * cut * largest; ++j)
      theta[j] += v[k][j] * inner(a[k], y) / inner(a[k], a[k]);
  return as_plane(theta);
}

template <class T>
std::pair<T, T> raw_sums(const List<T>& x, const List<T>& y) {
  const T m = count(x), sx = m * mean(x), sy = m * mean(y);
  const T determinant = m * inner(x, x) - sx * sx;
  return {(m * inner(x, y) - sx * sy) / determinant,
          (sy * inner(x, x) - sx * inner(x, y)) / determinant};
}

double expanded_square(V x, V y, double w, double b) {
  return (w * w * inner(x, x) - 2 * w * inner(x, y) + inner(y, y)) / (2 * count(x)) + b * b / 2 +
         w * b * mean(x) - b * mean(y);
}

template <class T>
MultiSubject<T> own_model() {
  using X = const Grid<T>&;
  using Y = const List<T>&;
  MultiSubject<T> subject = plane_fitter<T>([](X x, Y y) {
    const auto best = lsqed::fit(x, y);
    return std::pair{List<T>(best.w.begin(), best.w.end()), best.b};
  });
  subject.cost = [](X x, Y y, Y w, T b) { return lsqed::cost(x, y, w, b); };
  subject.gradient = [](X x, Y y, Y w, T b) { return lsqed::gradient(x, y, w, b); };
  subject.descend = [](X x, Y y, Y w, T b, T alpha, std::size_t steps) {
    auto point = split<dynamic>(join<T, dynamic>(w, b));
    for (std::size_t k = 0; k < steps; ++k) point = lsqed::step(x, y, point.w, point.b, alpha);
    return point;
  };
  return subject;
}

/// Floats in, but the last division in double, as NumPy's scalars do it.
double float_sum_cost(const List<float>& x, const List<float>& y, float w, float b) {
  return static_cast<double>(line_cost(x, y, w, b) * count(x)) / static_cast<double>(x.size());
}

}  // namespace

const std::vector<Case>& right_subjects() {
  constexpr Verdict fragile = Verdict::fragile;
  static const std::vector<Case> cases{
      {"own_model", own_model<double>()},
      {"own_model_in_float", own_model<float>()},
      {"textbook", textbook<double>()},
      {"textbook_in_float", textbook<float>()},
      {"float_with_a_double_division", Subject<float>{.cost = float_sum_cost}},
      {"backwards", summing(backwards)},
      {"pairwise_mean", summing(pairwise, Convention::mean)},
      {"kahan_half_sum", summing(kahan, Convention::half_sum)},
      {"lanes_sum", summing(in_lanes, Convention::sum)},
      {"sorted", summing(largest_first)},
      {"running_mean", summing(by_running_mean)},
      {"long_double", in_long_double()},
      {"squared_norm", Subject<>{.cost = squared_norm_cost}},
      {"centred_cost", Subject<>{.cost = centred_cost}},
      {"gram_gradient", trainer(gram_gradient)},
      {"update_in_place", Subject<>{.descend = update_in_place}},
      {"only_mean_descent", Subject<>{.descend = summing(kahan, Convention::mean).descend}},
      {"named_sum_descent",
       Subject<>{.descend = summing(kahan, Convention::sum).descend},
       Verdict::pass,
       "",
       {.convention = Convention::sum}},
      {"own_start", with_own_start<double>()},
      {"own_start_in_float", with_own_start<float>()},
      {"shares_of_the_gradient", MultiSubject<>{.gradient = plane_gradient<double>}},
      {"only_predict", Subject<>{.predict = predictions_of(line_fit<double>)}},
      {"welford", fitter(welford)},
      {"householder", plane_fitter(householder<double>)},
      {"householder_in_float", plane_fitter<float>(householder<float>)},
      {"givens", plane_fitter(givens)},
      {"gram_schmidt", plane_fitter(gram_schmidt)},
      {"jacobi_svd", plane_fitter([](M x, V y) { return svd(x, y, 0); })},
      {"svd_with_cut_off", plane_fitter([](M x, V y) { return svd(x, y, 1e-15); }), fragile,
       "rank-cut-off"},
      {"svd_with_coarse_cut_off", plane_fitter([](M x, V y) { return svd(x, y, 1e-6); }), fragile,
       "rank-cut-off"},
      {"cholesky", plane_fitter([](M x, V y) { return cholesky(x, y); }), fragile, "raw-sums"},
      {"raw_sums", fitter(raw_sums<double>), fragile, "raw-sums"},
      {"raw_sums_in_float", fitter<float>(raw_sums<float>), fragile, "raw-sums"},
      {"only_predict_by_raw_sums", Subject<>{.predict = predictions_of(raw_sums<double>)}, fragile,
       "raw-sums"},
      {"expanded_square", Subject<>{.cost = expanded_square}, fragile, "expanded-square"},
  };
  return cases;
}

}  // namespace lsqed::audit::test
