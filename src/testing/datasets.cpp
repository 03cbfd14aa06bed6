// The generators of samples.

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include <lsqed/testing/generators.hpp>

#include "audit/probes/domain.hpp"
#include "runtime/reference/shapes.hpp"
#include "testing/shrink.hpp"

namespace lsqed::testing {
namespace {

void validate(const Shape& shape, bool integers = false) {
  if (shape.range && !integers) fail("lsqed: only samples of an integer type take a range");
  if (shape.min_rows == 0 || shape.min_features == 0 || shape.min_rows > shape.max_rows ||
      shape.min_features > shape.max_features)
    fail("lsqed: a shape needs 1 ≤ min_rows ≤ max_rows and 1 ≤ min_features ≤ max_features");
}

template <Binary T>
bool has_shape(const Sample<T>& sample, const Shape& shape) {
  const auto is_negative = [](T value) { return value < 0; };
  const bool weighs =
      sample.weights.empty() ||
      (std::ranges::none_of(sample.weights, is_negative) && std::ranges::max(sample.weights) > 0);
  return sample.y.size() >= shape.min_rows && sample.x[0].size() >= shape.min_features && weighs &&
         !is_negative(sample.ridge);
}

template <Binary T>
void add_model(Random& random, const Shape& shape, Sample<T>& sample) {
  sample.intercept = shape.intercept;
  if (shape.weights) sample.weights = runtime::make_weights<T>(random, sample.y.size());
  if (shape.ridge) sample.ridge = runtime::make_ridge(random, sample);
}

/// The whole range is open from half of RapidCheck's nominal size on.
std::size_t draw_count(Random& random, int size, std::size_t low, std::size_t high) {
  const auto open = static_cast<std::size_t>(std::clamp(size, 0, 50));
  const std::size_t most = low + (high - low) * open / 50;
  // The limit itself is where blocks and buffers end, and `count` would almost never give it.
  return random.one_in(most > 64 ? 256 : 64) ? most : random.small_count(low, most);
}

template <Binary T>
Sample<T> draw_rows(Random& random, int size, std::optional<Kind> kind, const Shape& shape) {
  const std::size_t features = draw_count(random, size, shape.min_features, shape.max_features);
  // Fewer rows than parameters always means a singular problem, so that is the rarer case.
  const std::size_t enough = std::clamp(features + 1, shape.min_rows, shape.max_rows);
  const std::size_t m =
      draw_count(random, size, random.one_in(4) ? shape.min_rows : enough, shape.max_rows);
  const Kind drawn = kind.value_or(all_kinds[random.below(all_kinds.size())]);
  return runtime::make_sample<T>(random, drawn, m, features);
}

/// Values at the ends of the range, half the time in the most rows.
Sample<double> draw_corner(Random& random, int size, const Shape& shape,
                           const audit::Standard& standard) {
  const std::size_t features = draw_count(random, size, shape.min_features, shape.max_features);
  const std::size_t m =
      random.one_in(2) ? shape.max_rows : draw_count(random, size, shape.min_rows, shape.max_rows);
  // The audit's corners all have a unique fit, so none has every row at one end.
  if (random.one_in(3)) {
    const audit::Range range = standard.limits.range.value_or(audit::Range{});
    const double end = random.pick({range.low, range.high});
    return {audit::Rows(m, audit::Values(features, end)), audit::Values(m, end)};
  }
  return audit::corner_table(random.below(audit::corner_count), m, features, standard);
}

bool is_whole_in(const audit::Range& range, const std::vector<double>& values) {
  return std::ranges::all_of(values, [&](double value) {
    return range.low <= value && value <= range.high && value == std::trunc(value);
  });
}

template <Binary T>
rc::Gen<Sample<T>> samples_of(std::optional<Kind> kind, const Shape& shape) {
  validate(shape);
  const auto make = [=](Random& random, int size) {
    Sample<T> sample = draw_rows<T>(random, size, kind, shape);
    add_model(random, shape, sample);
    return sample;
  };
  return generator<Sample<T>>("sample", make, [=](const Sample<T>& sample) {
    if (!has_shape(sample, shape)) return false;
    if (kind != Kind::perfect_fit && kind != Kind::dependent) return true;
    const runtime::Minimum best = runtime::minimum(moments_of(Sample<T>{sample.x, sample.y}));
    return kind == Kind::perfect_fit ? best.cost.sign() == 0 : !best.unique();
  });
}

template <Binary T>
rc::Gen<Sample<T>> capped_samples(double cap, bool singular, const Shape& shape) {
  validate(shape);
  if (!is_finite(cap) || cap < 16) fail("lsqed: the cap on L/μ must be finite and at least 16");
  if (shape.max_rows < 2 * shape.min_features) fail("lsqed: each feature needs two rows");
  if (singular && (shape.ridge || shape.intercept == Intercept::none))
    fail("lsqed: singular samples have an intercept and no ridge");
  const auto make = [=](Random& random, int size) {
    const std::size_t features = draw_count(random, size, shape.min_features,
                                            std::min(shape.max_features, shape.max_rows / 2));
    const std::size_t m =
        draw_count(random, size, std::max(shape.min_rows, 2 * features), shape.max_rows);
    return runtime::make_conditioned<T>(random, cap, singular, m, features, [&](Sample<T>& sample) {
      add_model(random, shape, sample);
    });
  };
  return generator<Sample<T>>("sample", make, [=](const Sample<T>& sample) {
    return has_shape(sample, shape) && runtime::is_conditioned(sample, cap, singular);
  });
}

}  // namespace

rc::Gen<Sample<double>> detail::whole_samples(const Shape& shape, const audit::Range& range) {
  validate(shape, true);
  if (range.low > range.high || !is_whole_in({-0x1p53, 0x1p53}, {range.low, range.high}))
    fail("lsqed: a range needs whole ends, the lower first, within ±2^53");
  const audit::Standard standard{.limits = {.range = range, .integers = true}};
  // For the weights and the ridge. Any type that holds the range holds these.
  const audit::Range settings{0, std::max(range.high, 100.0)};
  const auto make = [=](Random& random, int size) {
    Sample<double> sample =
        random.one_in(4)
            ? draw_corner(random, size, shape, standard)
            : audit::moved_into_range(draw_rows<double>(random, size, {}, shape), random, standard);
    add_model(random, shape, sample);
    const audit::Request rows{.x = sample.x,
                              .y = sample.y,
                              .intercept = sample.intercept,
                              .weights = sample.weights,
                              .ridge = std::min(std::ceil(sample.ridge), settings.high)};
    return standard.representable(rows).table();
  };
  return generator<Sample<double>>("sample", make, [=](const Sample<double>& sample) {
    const auto is_allowed = [&](const std::vector<double>& row) { return is_whole_in(range, row); };
    return has_shape(sample, shape) && std::ranges::all_of(sample.x, is_allowed) &&
           is_allowed(sample.y) && is_whole_in(settings, sample.weights) &&
           is_whole_in(settings, {sample.ridge});
  });
}

template <Binary T>
rc::Gen<Sample<T>> samples(const Shape& shape) {
  return samples_of<T>(std::nullopt, shape);
}

template <Binary T>
rc::Gen<Sample<T>> samples(Kind kind, const Shape& shape) {
  return samples_of<T>(kind, shape);
}

template <Binary T>
rc::Gen<Sample<T>> conditioned_samples(double max_condition, const Shape& shape) {
  return capped_samples<T>(max_condition, false, shape);
}

template <Binary T>
rc::Gen<Sample<T>> singular_samples(double max_condition, const Shape& shape) {
  return capped_samples<T>(max_condition, true, shape);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define LSQED_INSTANTIATE(T)                                             \
  template rc::Gen<Sample<T>> samples(const Shape&);                     \
  template rc::Gen<Sample<T>> samples(Kind, const Shape&);               \
  template rc::Gen<Sample<T>> conditioned_samples(double, const Shape&); \
  template rc::Gen<Sample<T>> singular_samples(double, const Shape&);
// NOLINTEND(bugprone-macro-parentheses)
LSQED_INSTANTIATE(float)
LSQED_INSTANTIATE(double)
#undef LSQED_INSTANTIATE

}  // namespace lsqed::testing
