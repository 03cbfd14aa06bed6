#include "testing/shrink.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

namespace lsqed::testing {
namespace {

template <Binary T>
int significant_bits(T value) {
  const auto mantissa = static_cast<std::uint64_t>(std::abs(decompose(value).mantissa));
  return 64 - std::countl_zero(mantissa);
}

/// Twice the bits that it takes to write a number, and one for a minus sign.
template <Binary T>
int complexity(T value) {
  return 2 * (significant_bits(value) + std::abs(decompose(value).exponent)) + (value < 0 ? 1 : 0);
}

template <Binary T>
int complexity(const std::vector<T>& values) {
  int total = 0;
  for (const T value : values) total += complexity(value);
  return total;
}

template <Binary T>
int order(T value) {
  return value == 0 ? 0 : std::ilogb(value);
}

template <Binary T>
T truncated(T value, int bits) {
  const int shift = bits - 1 - order(value);
  return std::ldexp(std::trunc(std::ldexp(value, shift)), -shift);
}

/// Changes to all the numbers at once, which can keep what relates them, and then to each.
template <Binary T>
std::vector<std::vector<T>> simpler_values(const std::vector<T>& values) {
  std::vector<std::vector<T>> found;
  const int before = complexity(values);
  const auto change = [&](std::size_t first, std::size_t last, auto by) {
    std::vector<T> changed = values;
    for (std::size_t i = first; i < last; ++i) changed[i] = by(values[i]) + T{};  // Never −0.
    if (std::ranges::all_of(changed, is_finite<T>) && complexity(changed) < before &&
        !std::ranges::contains(found, changed))
      found.push_back(std::move(changed));
  };
  const auto simplify = [&](std::size_t first, std::size_t last) {
    int top = order(values[first]);
    for (std::size_t i = first; i < last; ++i) top = std::max(top, order(values[i]));
    for (const int small : {0, 1, 2, 3, -1}) change(first, last, [=](T) { return T(small); });
    for (const int shift : {2 - top, -top / 2})
      change(first, last, [=](T v) { return std::ldexp(v, shift); });
    change(first, last, [](T v) { return std::trunc(v); });
    change(first, last, [](T v) { return std::trunc(v / 2); });
    change(first, last, [](T v) { return truncated(v, (significant_bits(v) + 1) / 2); });
    change(first, last, [](T v) { return truncated(v, significant_bits(v) - 1); });
    change(first, last, [](T v) { return -v; });
  };
  simplify(0, values.size());
  if (values.size() > 1) change(0, values.size(), [&](T v) { return v - values[0]; });
  if (values.size() <= 32)
    for (std::size_t i = 0; i < values.size(); ++i) simplify(i, i + 1);
  return found;
}

void erase(auto& items, std::size_t first, std::size_t last) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(first),
              items.begin() + static_cast<std::ptrdiff_t>(last));
}

template <Binary T>
void add_fewer_rows(const Sample<T>& sample, std::vector<Sample<T>>& found) {
  const std::size_t m = sample.y.size();
  for (std::size_t run = m / 2; run > m / 64; run /= 2)
    for (std::size_t first = 0; first < m; first += run) {
      Sample<T>& fewer = found.emplace_back(sample);
      erase(fewer.x, first, std::min(first + run, m));
      erase(fewer.y, first, std::min(first + run, m));
      if (!fewer.weights.empty()) erase(fewer.weights, first, std::min(first + run, m));
    }
}

/// Column j of [x, y].
template <class AnySample>
auto& cell(AnySample& sample, std::size_t i, std::size_t j) {
  return j < sample.x[i].size() ? sample.x[i][j] : sample.y[i];
}

}  // namespace

template <Binary T>
std::vector<Sample<T>> simpler(const Sample<T>& sample) {
  std::vector<Sample<T>> found;
  add_fewer_rows(sample, found);
  const std::size_t m = sample.y.size(), features = sample.x[0].size();
  for (std::size_t j = 0; j < features && features > 1; ++j)
    for (std::vector<T>& row : found.emplace_back(sample).x) erase(row, j, j + 1);
  for (std::size_t j = 0; j <= features; ++j) {
    std::vector<T> column(m);
    for (std::size_t i = 0; i < m; ++i) column[i] = cell(sample, i, j);
    for (const std::vector<T>& values : simpler_values(column)) {
      Sample<T>& changed = found.emplace_back(sample);
      for (std::size_t i = 0; i < m; ++i) cell(changed, i, j) = values[i];
    }
  }
  if (!sample.weights.empty())
    for (const std::vector<T>& weights : simpler_values(sample.weights))
      found.emplace_back(sample).weights = weights;
  for (const std::vector<T>& ridge : simpler_values(std::vector{sample.ridge}))
    found.emplace_back(sample).ridge = ridge[0];
  return found;
}

template <Binary T>
std::vector<Point<T>> simpler(const Point<T>& point) {
  std::vector<T> theta = point.w;
  theta.push_back(point.b);
  std::vector<Point<T>> found;
  for (const std::vector<T>& values : simpler_values(theta))
    found.push_back({{values.begin(), values.end() - 1}, values.back()});
  return found;
}

template <Binary T>
std::vector<Scalar<T>> simpler(const Scalar<T>& scalar) {
  std::vector<Scalar<T>> found;
  for (const std::vector<T>& values : simpler_values(std::vector{scalar.value}))
    found.push_back({values[0]});
  return found;
}

template std::vector<Sample<float>> simpler(const Sample<float>&);
template std::vector<Sample<double>> simpler(const Sample<double>&);
template std::vector<Point<float>> simpler(const Point<float>&);
template std::vector<Point<double>> simpler(const Point<double>&);
template std::vector<Scalar<float>> simpler(const Scalar<float>&);
template std::vector<Scalar<double>> simpler(const Scalar<double>&);

}  // namespace lsqed::testing
