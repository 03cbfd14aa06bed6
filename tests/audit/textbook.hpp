#pragma once

#include <cmath>
#include <cstddef>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include <lsqed/audit/subject.hpp>

// Regression as people write it, sharing nothing with lsqed's own formulas. Subjects vary it.

namespace lsqed::audit::test {

template <class T>
using List = std::vector<T>;
template <class T>
using Grid = std::vector<std::vector<T>>;
using V = const List<double>&;
using M = const Grid<double>&;
using Line = std::pair<double, double>;

template <class T>
T count(const List<T>& values) {
  return static_cast<T>(values.size());
}

template <class T>
T mean(const List<T>& values) {
  return std::accumulate(values.begin(), values.end(), T{}) / count(values);
}

template <class T>
T line_cost(const List<T>& x, const List<T>& y, T w, T b) {
  T sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += (w * x[i] + b - y[i]) * (w * x[i] + b - y[i]);
  return sum / (2 * count(x));
}

template <class T>
std::pair<T, T> line_gradient(const List<T>& x, const List<T>& y, T w, T b) {
  T dw = 0, db = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    dw += (w * x[i] + b - y[i]) * x[i];
    db += w * x[i] + b - y[i];
  }
  return {dw / count(x), db / count(x)};
}

/// Two passes: the means, then the sums about them.
template <class T>
std::pair<T, T> line_fit(const List<T>& x, const List<T>& y) {
  const T mean_x = mean(x), mean_y = mean(y);
  T xx = 0, xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += (x[i] - mean_x) * (x[i] - mean_x);
    xy += (x[i] - mean_x) * (y[i] - mean_y);
  }
  if (xx == 0) throw std::domain_error("x is constant");
  return {xy / xx, mean_y - xy / xx * mean_x};
}

// NOLINTBEGIN(performance-unnecessary-value-param): by value, a function becomes a pointer
template <class T = double, class Gradient>
auto descent_on(Gradient gradient) {
  return [=](const List<T>& x, const List<T>& y, T w, T b, T alpha, std::size_t steps) {
    for (std::size_t k = 0; k < steps; ++k) {
      const auto [dw, db] = gradient(x, y, w, b);
      w -= alpha * dw;
      b -= alpha * db;
    }
    return std::pair{w, b};
  };
}

template <class T = double, class Fit>
auto predictions_of(Fit fit) {
  return [=](const List<T>& x, const List<T>& y, List<T> at) {
    const auto [w, b] = fit(x, y);
    for (T& value : at) value = w * value + b;
    return at;
  };
}

/// A gradient and the descent that it drives.
template <class T = double, class Gradient>
Subject<T> trainer(Gradient gradient) {
  return {.gradient = gradient, .descend = descent_on<T>(gradient)};
}

/// A fit and its predictions.
template <class T = double, class Fit>
Subject<T> fitter(Fit fit) {
  return {.fit = fit, .predict = predictions_of<T>(fit)};
}

// NOLINTEND(performance-unnecessary-value-param)

template <class T>
Subject<T> textbook() {
  return {line_cost<T>, line_gradient<T>, descent_on<T>(line_gradient<T>), line_fit<T>,
          predictions_of<T>(line_fit<T>)};
}

template <class T>
T inner(const List<T>& a, const List<T>& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), T{});
}

template <class T>
std::pair<List<T>, T> plane_gradient(const Grid<T>& x, const List<T>& y, const List<T>& w, T b) {
  List<T> dw(w.size());
  T db = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    const T share = (inner(w, x[i]) + b - y[i]) / count(y);
    for (std::size_t j = 0; j < w.size(); ++j) dw[j] += share * x[i][j];
    db += share;
  }
  return {dw, db};
}

/// The columns of [x, 1, y].
template <class T>
Grid<T> columns_of(const Grid<T>& x, const List<T>& y) {
  Grid<T> columns(x[0].size());
  for (const List<T>& row : x)
    for (std::size_t j = 0; j < row.size(); ++j) columns[j].push_back(row[j]);
  columns.emplace_back(y.size(), T{1});
  columns.push_back(y);
  return columns;
}

template <class T>
std::pair<List<T>, T> as_plane(List<T> theta) {
  const T b = theta.back();
  theta.pop_back();
  return {theta, b};
}

/// Solves an upper triangle, held by columns, for its last column.
template <class T>
std::pair<List<T>, T> back_substitute(const Grid<T>& r) {
  List<T> theta(r.size() - 1);
  for (std::size_t k = theta.size(); k-- > 0;) {
    theta[k] = r.back()[k];
    for (std::size_t j = k + 1; j < theta.size(); ++j) theta[k] -= r[j][k] * theta[j];
    theta[k] /= r[k][k];
  }
  return as_plane(theta);
}

template <class T>
std::pair<List<T>, T> householder(const Grid<T>& x, const List<T>& y) {
  Grid<T> a = columns_of(x, y);
  if (y.size() + 1 < a.size()) throw std::domain_error("too few rows");
  for (std::size_t k = 0; k + 1 < a.size(); ++k) {
    List<T> v = a[k];
    std::fill_n(v.begin(), k, T{});
    v[k] += std::copysign(std::sqrt(inner(v, v)), v[k]);
    for (std::size_t j = k; j < a.size(); ++j) {
      const T factor = 2 * inner(v, a[j]) / inner(v, v);
      for (std::size_t i = k; i < v.size(); ++i) a[j][i] -= factor * v[i];
    }
  }
  return back_substitute(a);
}

/// The normal equations, with `ridge` added to the weights' diagonal.
template <class T>
std::pair<List<T>, T> cholesky(const Grid<T>& x, const List<T>& y, T ridge = 0) {
  const Grid<T> a = columns_of(x, y);
  Grid<T> r(a.size(), List<T>(a.size()));
  for (std::size_t j = 0; j < a.size(); ++j) {
    for (std::size_t k = 0; k <= j && k + 1 < a.size(); ++k) {
      T rest = inner(a[j], a[k]) + (j == k && k + 2 < a.size() ? ridge : 0);
      for (std::size_t i = 0; i < k; ++i) rest -= r[j][i] * r[k][i];
      r[j][k] = j == k ? std::sqrt(rest) : rest / r[k][k];
    }
  }
  return back_substitute(r);
}

template <class T = double, class Fit>
MultiSubject<T> plane_fitter(Fit fit) {
  return {.fit = fit, .predict = [=](const Grid<T>& x, const List<T>& y, const Grid<T>& at) {
            const auto [w, b] = fit(x, y);
            List<T> predictions;
            for (const List<T>& row : at) predictions.push_back(inner(w, row) + b);
            return predictions;
          }};
}

// The right code for a line in doubles, from which most subjects depart in one way.
inline constexpr auto cost = line_cost<double>;
inline constexpr auto gradient = line_gradient<double>;
inline constexpr auto fit = line_fit<double>;
inline const auto descend = descent_on(gradient);

}  // namespace lsqed::audit::test
