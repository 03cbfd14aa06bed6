#include "runtime/reference/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <concepts>
#include <vector>

#include "runtime/reference/reference.hpp"

namespace lsqed::runtime {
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
Sample<T> unit_data(Random& random, std::size_t m, std::size_t features, int digits) {
  std::vector<double> theta(features + 1);
  for (double& entry : theta) entry = random.unit(8);
  const int noise = random.one_in(2) ? 0 : -random.whole(0, digits);
  Sample<T> sample{std::vector(m, std::vector<T>(features)), std::vector<T>(m)};
  for (std::size_t i = 0; i < m; ++i) {
    double y = theta[features] + random.number<double>(noise);
    for (std::size_t j = 0; j < features; ++j) {
      sample.x[i][j] = random.number<T>(0, digits);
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
void add_offsets(Random& random, Sample<T>& sample) {
  for (std::size_t j = 0; j < sample.x[0].size(); ++j) {
    if (j != 0 && random.one_in(2)) continue;
    const double offset =
        random.one_in(2) ? 1.7e9 : std::ldexp(random.sign(), random.whole(12, 30));
    const int spread =
        std::ilogb(offset) - random.whole(10, std::min(FloatFormat<T>::digits - 3, 34));
    for (std::vector<T>& row : sample.x)
      row[j] = static_cast<T>(offset + static_cast<double>(std::ldexp(row[j], spread)));
  }
}

/// Sets `target(i)` to a combination of the first `count` features and the column of ones.
/// It is exact when the features have 3 + log₂(count + 1) digits to spare.
template <Binary T>
void combine(Random& random, Sample<T>& sample, std::size_t count, auto target) {
  std::vector<T> factors(count + 1);
  for (T& factor : factors) factor = random.one_in(3) ? T{} : static_cast<T>(random.whole(-3, 3));
  for (std::size_t i = 0; i < sample.y.size(); ++i) {
    T sum = factors[count];
    for (std::size_t j = 0; j < count; ++j) sum += factors[j] * sample.x[i][j];
    target(i) = sum;
  }
}

template <Binary T>
void repeat_rows(Random& random, Sample<T>& sample) {
  const std::size_t m = sample.y.size();
  const std::size_t distinct = random.small_count(1, std::max<std::size_t>(m - 1, 1));
  for (std::size_t i = distinct; i < m; ++i) {
    const std::size_t source = random.below(distinct);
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
/// ±√count along each axis in turn, with equal weights and no penalty.
template <Binary T>
Sample<T> relaxed(Sample<T> sample, std::size_t count, T part) {
  const T length = std::sqrt(static_cast<T>(count));
  for (std::size_t i = 0; i < sample.y.size(); ++i)
    for (std::size_t j = 0; j < count; ++j) {
      const T on_axis = i % 2 == 0 ? length : -length;
      T& value = sample.x[i][j];
      value = std::fma(1 - part, value, part * (i / 2 % count == j ? on_axis : 0));
    }
  for (T& weight : sample.weights) weight = std::fma(1 - part, weight, part);
  sample.ridge *= 1 - part;
  return sample;
}

}  // namespace

template <Binary T>
Sample<T> make_sample(Random& random, Kind kind, std::size_t m, std::size_t features) {
  const bool exact = kind == Kind::perfect_fit || kind == Kind::dependent;
  const int spare = exact ? 3 + std::ilogb(static_cast<double>(features + 1)) : 0;
  // Whole numbers hide some faults and bring out others, such as ties and zero residuals.
  const bool whole = kind != Kind::nearly_dependent && random.one_in(4);
  const int digits = whole ? random.whole(1, 7) : FloatFormat<T>::digits - spare;
  Sample<T> sample = unit_data<T>(random, m, features, digits);
  const auto last_feature = [&](std::size_t i) -> T& { return sample.x[i].back(); };

  int low = whole ? digits : -3;
  int high = whole ? digits : 7;
  switch (kind) {
    case Kind::ordinary: break;
    case Kind::offset: add_offsets(random, sample); return sample;
    case Kind::tiny:
      low = random.whole(narrowest<T>, narrowest<T> / 2 - 4);
      high = low + 4;
      break;
    case Kind::huge:
      high = random.whole(widest<T> / 2 + 8, widest<T>);
      low = high - 4;
      break;
    case Kind::mixed_scales:
      low = -mixed<T>;
      high = mixed<T>;
      break;
    case Kind::repeated_rows: repeat_rows(random, sample); break;
    case Kind::perfect_fit:
      combine(random, sample, features, [&](std::size_t i) -> T& { return sample.y[i]; });
      break;
    case Kind::dependent: combine(random, sample, features - 1, last_feature); break;
    case Kind::nearly_dependent: {
      combine(random, sample, features - 1, last_feature);
      const int gap = random.whole(digits / 3, digits - 6);
      for (std::size_t i = 0; i < m; ++i) last_feature(i) += random.number<T>(-gap);
    }
  }
  scale_columns(sample, [&] { return random.whole(low, high); });
  return sample;
}

template <Binary T>
bool is_conditioned(const Sample<T>& sample, double cap, bool singular) {
  const ExactReference reference(sample);
  return reference.minimum().unique() != singular && reference.spectrum() &&
         reference.spectrum()->condition.high <= BigRational(cap);
}

template <Binary T>
Sample<T> make_conditioned(Random& random, double cap, bool singular, std::size_t m,
                           std::size_t features, const std::function<void(Sample<T>&)>& finish) {
  // Uneven scales, offsets and correlation each raise the condition number.
  Sample<T> wild = unit_data<T>(random, m, features, FloatFormat<T>::digits);
  const std::size_t count = features - (singular ? 1 : 0);
  for (std::size_t j = 0; j < count; ++j) {
    const T offset = random.one_in(2) ? T{} : random.number<T>(1);
    const T shared = j == 0 || random.one_in(2) ? T{} : random.number<T>(1);
    for (std::vector<T>& row : wild.x) row[j] += std::fma(shared, row[0], offset);
  }
  const int reach = std::min(std::ilogb(cap) / 3, mixed<T>);
  scale_columns(wild, [&] { return random.whole(1 - reach, 1 + reach); });
  finish(wild);

  const std::size_t source = random.below(features);
  const auto factor = static_cast<T>(random.whole(-2, 2));
  for (const T part : {0.0F, 0.25F, 0.5F, 0.875F, 1.0F}) {
    Sample<T> sample = relaxed(wild, count, part);
    // This multiplies L/μ by at most 5, so the last design is within any cap that is allowed.
    if (singular) copy_column(sample, source, factor);
    if (is_conditioned(sample, cap, singular)) return sample;
  }
  fail("lsqed: no data of this shape has so small a condition number");
}

enum class WeightPattern { fractions, counts, some_zero, wide, all_alike };

template <Binary T>
std::vector<T> make_weights(Random& random, std::size_t m) {
  using enum WeightPattern;
  const WeightPattern pattern =
      random.pick({fractions, fractions, counts, some_zero, wide, all_alike});
  const auto alike = static_cast<T>(random.pick({1.0, 0.001, 250.0}));
  const int reach = FloatFormat<T>::digits / 4;
  std::vector<T> weights(m);
  for (std::size_t i = 0; i < m; ++i) {
    const auto fraction = static_cast<T>(random.between(0.1, 3));
    switch (pattern) {
      case fractions: weights[i] = fraction; break;
      case counts: weights[i] = std::ceil(fraction); break;
      case some_zero: weights[i] = i + 1 < m && random.one_in(4) ? 0 : fraction; break;
      case wide: weights[i] = std::ldexp(fraction, random.whole(-reach, reach)); break;
      case all_alike: weights[i] = alike; break;
    }
  }
  return weights;
}

template <Binary T>
T make_ridge(Random& random, const Sample<T>& sample) {
  const std::size_t j = random.below(sample.x[0].size());
  Wide squares = 0;
  for (std::size_t i = 0; i < sample.y.size(); ++i)
    squares += square(Wide{sample.x[i][j]}) * (sample.weights.empty() ? 1 : sample.weights[i]);
  const double share = random.pick({0.0, 1e-4, 0.01, 0.1, 0.3, 1.0, 1.0, 20.0});
  return static_cast<T>(share * (squares > 0 ? squares : 1));
}

template std::vector<float> make_weights(Random&, std::size_t);
template std::vector<double> make_weights(Random&, std::size_t);
template float make_ridge(Random&, const Sample<float>&);
template double make_ridge(Random&, const Sample<double>&);
template Sample<float> make_sample(Random&, Kind, std::size_t, std::size_t);
template Sample<double> make_sample(Random&, Kind, std::size_t, std::size_t);
template Sample<float> make_conditioned(Random&, double, bool, std::size_t, std::size_t,
                                        const std::function<void(Sample<float>&)>&);
template Sample<double> make_conditioned(Random&, double, bool, std::size_t, std::size_t,
                                         const std::function<void(Sample<double>&)>&);
template bool is_conditioned(const Sample<float>&, double, bool);
template bool is_conditioned(const Sample<double>&, double, bool);

}  // namespace lsqed::runtime
