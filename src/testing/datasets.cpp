#include "testing/datasets.hpp"

#include <algorithm>
#include <cmath>
#include <concepts>
#include <vector>

namespace lsqed::testing {
namespace {

// Binary exponents that leave room in T for sums of squares of 2,000 rows.
template <Binary T>
constexpr int widest = std::same_as<T, float> ? 30 : 300;
template <Binary T>
constexpr int narrowest = std::same_as<T, float> ? -40 : -300;
template <Binary T>
constexpr int mixed = std::same_as<T, float> ? 15 : 60;

/// Features in (−1, 1), and a y that is a line plus much noise or little.
template <Binary T>
Sample<T> unit_data(Draw& draw, std::size_t m, std::size_t features, int digits) {
  std::vector<double> theta(features + 1);
  for (double& entry : theta) entry = draw.unit(8);
  const int noise = draw.one_in(2) ? 0 : -draw.between(0, digits);
  Sample<T> sample{std::vector(m, std::vector<T>(features)), std::vector<T>(m)};
  for (std::size_t i = 0; i < m; ++i) {
    double y = theta[features] + draw.number<double>(noise);
    for (std::size_t j = 0; j < features; ++j) {
      sample.x[i][j] = draw.number<T>(0, digits);
      y = std::fma(theta[j], static_cast<double>(sample.x[i][j]), y);
    }
    sample.y[i] = static_cast<T>(std::ldexp(std::round(std::ldexp(y, digits)), -digits));
  }
  return sample;
}

/// Multiplies each column by its own 2^exponent().
template <Binary T>
void scale_columns(Sample<T>& sample, auto exponent) {
  for (std::size_t j = 0; j < sample.x[0].size(); ++j) {
    const int shift = exponent();
    for (std::vector<T>& row : sample.x) row[j] = std::ldexp(row[j], shift);
  }
  const int shift = exponent();
  for (T& y : sample.y) y = std::ldexp(y, shift);
}

template <Binary T>
void add_offsets(Draw& draw, Sample<T>& sample) {
  for (std::size_t j = 0; j < sample.x[0].size(); ++j) {
    if (j != 0 && draw.one_in(2)) continue;
    const double offset = draw.one_in(2) ? 1.7e9 : std::ldexp(draw.sign(), draw.between(12, 30));
    const int spread = std::ilogb(offset) - draw.between(10, std::min(Format<T>::digits - 3, 34));
    for (std::vector<T>& row : sample.x)
      row[j] = static_cast<T>(offset + static_cast<double>(std::ldexp(row[j], spread)));
  }
}

/// Sets `target(i)` to a combination of the first `count` features and the column of ones.
/// It is exact when the features have 3 + log₂(count + 1) digits to spare.
template <Binary T>
void combine(Draw& draw, Sample<T>& sample, std::size_t count, auto target) {
  std::vector<T> factors(count + 1);
  for (T& factor : factors) factor = draw.one_in(3) ? T{} : static_cast<T>(draw.between(-3, 3));
  for (std::size_t i = 0; i < sample.y.size(); ++i) {
    T sum = factors[count];
    for (std::size_t j = 0; j < count; ++j) sum += factors[j] * sample.x[i][j];
    target(i) = sum;
  }
}

template <Binary T>
void repeat_rows(Draw& draw, Sample<T>& sample) {
  const std::size_t m = sample.y.size();
  const std::size_t distinct = draw.count(1, std::max<std::size_t>(m - 1, 1));
  for (std::size_t i = distinct; i < m; ++i) {
    const std::size_t source = draw.below(distinct);
    sample.x[i] = sample.x[source];
    sample.y[i] = sample.y[source];
  }
}

/// Replaces the last feature by ±1 or ±2 times another column, the ones included, or by zeros.
template <Binary T>
void copy_column(Sample<T>& sample, std::size_t source, T factor) {
  for (std::vector<T>& row : sample.x)
    row.back() = factor * (source + 1 < row.size() ? row[source] : T(1));
}

/// Moves the first `count` features part of the way to a design with L/μ < 2.1, whose rows are
/// ±√count along each axis in turn.
template <Binary T>
Sample<T> relaxed(Sample<T> sample, std::size_t count, T part) {
  const T length = std::sqrt(static_cast<T>(count));
  for (std::size_t i = 0; i < sample.y.size(); ++i)
    for (std::size_t j = 0; j < count; ++j) {
      const T on_axis = i % 2 == 0 ? length : -length;
      T& value = sample.x[i][j];
      value = std::fma(1 - part, value, part * (i / 2 % count == j ? on_axis : 0));
    }
  return sample;
}

}  // namespace

template <Binary T>
Sample<T> make_sample(Draw& draw, Kind kind, std::size_t m, std::size_t features) {
  const bool exact = kind == Kind::perfect_fit || kind == Kind::dependent;
  const int spare = exact ? 3 + std::ilogb(static_cast<double>(features + 1)) : 0;
  // Whole numbers hide some faults and bring out others, such as ties and zero residuals.
  const bool whole = kind != Kind::nearly_dependent && draw.one_in(4);
  const int digits = whole ? draw.between(1, 7) : Format<T>::digits - spare;
  Sample<T> sample = unit_data<T>(draw, m, features, digits);
  const auto last_feature = [&](std::size_t i) -> T& { return sample.x[i].back(); };

  int low = whole ? digits : -3, high = whole ? digits : 7;
  switch (kind) {
    case Kind::ordinary: break;
    case Kind::offset: add_offsets(draw, sample); return sample;
    case Kind::tiny: high = (low = draw.between(narrowest<T>, narrowest<T> / 2 - 4)) + 4; break;
    case Kind::huge: low = (high = draw.between(widest<T> / 2 + 8, widest<T>)) - 4; break;
    case Kind::mixed_scales: low = -(high = mixed<T>); break;
    case Kind::repeated_rows: repeat_rows(draw, sample); break;
    case Kind::perfect_fit:
      combine(draw, sample, features, [&](std::size_t i) -> T& { return sample.y[i]; });
      break;
    case Kind::dependent: combine(draw, sample, features - 1, last_feature); break;
    case Kind::nearly_dependent: {
      combine(draw, sample, features - 1, last_feature);
      const int gap = draw.between(digits / 3, digits - 6);
      for (std::size_t i = 0; i < m; ++i) last_feature(i) += draw.number<T>(-gap);
    }
  }
  scale_columns(sample, [&] { return draw.between(low, high); });
  return sample;
}

template <Binary T>
bool is_conditioned(const Sample<T>& sample, double cap, bool singular) {
  const Reference<T> reference(sample);
  return reference.minimum().unique() != singular &&
         reference.spectrum()->condition.high <= BigRational(cap);
}

template <Binary T>
Sample<T> make_conditioned(Draw& draw, double cap, bool singular, std::size_t m,
                           std::size_t features) {
  // Uneven scales, offsets and correlation each raise the condition number.
  Sample<T> wild = unit_data<T>(draw, m, features, Format<T>::digits);
  const std::size_t count = features - (singular ? 1 : 0);
  for (std::size_t j = 0; j < count; ++j) {
    const T offset = draw.one_in(2) ? T{} : draw.number<T>(1);
    const T shared = j == 0 || draw.one_in(2) ? T{} : draw.number<T>(1);
    for (std::vector<T>& row : wild.x) row[j] += std::fma(shared, row[0], offset);
  }
  const int reach = std::min(std::ilogb(cap) / 3, mixed<T>);
  scale_columns(wild, [&] { return draw.between(1 - reach, 1 + reach); });

  const std::size_t source = draw.below(features);
  const auto factor = static_cast<T>(draw.between(-2, 2));
  for (const T part : {0.0F, 0.25F, 0.5F, 0.875F, 1.0F}) {
    Sample<T> sample = relaxed(wild, count, part);
    // This multiplies L/μ by at most 5, so the last design is within any cap that is allowed.
    if (singular) copy_column(sample, source, factor);
    if (is_conditioned(sample, cap, singular)) return sample;
  }
  fail("lsqed: no data of this shape has so small a condition number");
}

template Sample<float> make_sample(Draw&, Kind, std::size_t, std::size_t);
template Sample<double> make_sample(Draw&, Kind, std::size_t, std::size_t);
template Sample<float> make_conditioned(Draw&, double, bool, std::size_t, std::size_t);
template Sample<double> make_conditioned(Draw&, double, bool, std::size_t, std::size_t);
template bool is_conditioned(const Sample<float>&, double, bool);
template bool is_conditioned(const Sample<double>&, double, bool);

}  // namespace lsqed::testing
