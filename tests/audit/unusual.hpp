#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include "subjects.hpp"
#include "textbook.hpp"

// The parts that the unusual subjects, right and faulty, are made of.

namespace lsqed::audit::test::unusual {

using Column = std::vector<double>;
using Matrix = std::vector<Column>;
using One = Subject<double>;
using Many = MultiSubject<double>;

struct Line {
  double w = 0;
  double b = 0;
};

inline Line slopes(const Column& x, const Column& y, Line at) {
  Line sum;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double error = at.w * x[i] + at.b - y[i];
    sum = {sum.w + error * x[i], sum.b + error};
  }
  return {sum.w / count(x), sum.b / count(x)};
}

inline std::pair<Column, double> slopes(const Matrix& x, const Column& y, const Column& w,
                                        double b) {
  std::pair<Column, double> g{Column(w.size()), 0};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double error = std::inner_product(w.begin(), w.end(), x[i].begin(), b - y[i]) / count(y);
    for (std::size_t j = 0; j < w.size(); ++j) g.first[j] += error * x[i][j];
    g.second += error;
  }
  return g;
}

struct Centred {
  double x = 0, y = 0, xx = 0, xy = 0, yy = 0;
  Centred(const Column& xs, const Column& ys) : x(mean(xs)), y(mean(ys)) {
    if (std::ranges::min(xs) == std::ranges::max(xs)) throw std::domain_error("x is constant");
    for (std::size_t i = 0; i < xs.size(); ++i) {
      xx += (xs[i] - x) * (xs[i] - x);
      xy += (xs[i] - x) * (ys[i] - y);
      yy += (ys[i] - y) * (ys[i] - y);
    }
  }
  Line through(double w) const { return {w, y - w * x}; }
  Line line() const { return through(xy / xx); }
};

}  // namespace lsqed::audit::test::unusual
