#include <lsqed/testing/generators.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "testing/datasets.hpp"
#include "testing/shrink.hpp"

namespace lsqed::testing {
namespace {

void validate(const Shape& shape) {
  if (shape.min_rows == 0 || shape.min_features == 0 || shape.min_rows > shape.max_rows ||
      shape.min_features > shape.max_features)
    fail("lsqed: a shape needs 1 ≤ min_rows ≤ max_rows and 1 ≤ min_features ≤ max_features");
}

template <Binary T>
bool has_shape(const Sample<T>& sample, const Shape& shape) {
  return sample.y.size() >= shape.min_rows && sample.x[0].size() >= shape.min_features;
}

/// The whole range is open from half of RapidCheck's nominal size on.
std::size_t draw_count(Draw& draw, int size, std::size_t low, std::size_t high) {
  const auto open = static_cast<std::size_t>(std::clamp(size, 0, 50));
  const std::size_t most = low + (high - low) * open / 50;
  // The limit itself is where blocks and buffers end, and `count` would almost never give it.
  return draw.one_in(most > 64 ? 256 : 64) ? most : draw.count(low, most);
}

template <Binary T>
rc::Gen<Sample<T>> samples_of(std::optional<Kind> kind, const Shape& shape) {
  validate(shape);
  const auto make = [=](Draw& draw, int size) {
    const std::size_t features = draw_count(draw, size, shape.min_features, shape.max_features);
    // Fewer rows than parameters always means a singular problem, so that is the rarer case.
    const std::size_t enough = std::clamp(features + 1, shape.min_rows, shape.max_rows);
    const std::size_t m =
        draw_count(draw, size, draw.one_in(4) ? shape.min_rows : enough, shape.max_rows);
    return make_sample<T>(draw, kind.value_or(all_kinds[draw.below(all_kinds.size())]), m,
                          features);
  };
  return generator<Sample<T>>("sample", make, [=](const Sample<T>& sample) {
    if (!has_shape(sample, shape)) return false;
    if (kind == Kind::perfect_fit) return Reference<T>(sample).minimum().cost.sign() == 0;
    return kind != Kind::dependent || !Reference<T>(sample).minimum().unique();
  });
}

template <Binary T>
rc::Gen<Sample<T>> capped_samples(double cap, bool singular, const Shape& shape) {
  validate(shape);
  if (!is_finite(cap) || cap < 16) fail("lsqed: the cap on L/μ must be finite and at least 16");
  if (shape.max_rows < 2 * shape.min_features) fail("lsqed: each feature needs two rows");
  const auto make = [=](Draw& draw, int size) {
    const std::size_t features = draw_count(draw, size, shape.min_features,
                                            std::min(shape.max_features, shape.max_rows / 2));
    const std::size_t m =
        draw_count(draw, size, std::max(shape.min_rows, 2 * features), shape.max_rows);
    return make_conditioned<T>(draw, cap, singular, m, features);
  };
  return generator<Sample<T>>("sample", make, [=](const Sample<T>& sample) {
    return has_shape(sample, shape) && is_conditioned(sample, cap, singular);
  });
}

int order_of(const BigRational& value) {
  return value.sign() == 0 ? 0 : static_cast<int>(binary_order(fraction<BigInteger>(value)));
}

/// Whether the sums over the rows at θ, and at points a thousand times as far, stay finite in T.
template <Binary T>
bool has_headroom(const Reference<T>& reference, const ExactVector& theta) {
  const auto& sizes = reference.magnitudes();
  const int room = std::numeric_limits<T>::max_exponent - 24 - order_of(reference.moments().rows());
  return order_of(sizes.cost(absolute(theta))) < room &&
         order_of(largest_magnitude(theta) * (1 + sizes.hessian.trace())) < room;
}

/// Each entry is about 2^shift times the size at which it would explain y by itself.
template <Binary T>
ExactVector on_scale(Draw& draw, const Reference<T>& reference, int shift) {
  const auto& j = reference.objective();
  ExactVector theta(j.size());
  for (std::size_t k = 0; k < theta.size(); ++k) {
    const int order = (order_of(j.cost_at_zero) - order_of(j.hessian(k, k))) / 2;
    theta[k] = shifted(fraction<BigInteger>(draw.number<T>(0)), order + shift);
  }
  return theta;
}

template <Binary T>
Point<T> make_point(Draw& draw, const Reference<T>& reference) {
  const ExactVector zero(reference.objective().size());
  if (draw.one_in(16)) return reference.rounded(zero);
  if (draw.one_in(4)) {
    const ExactVector near =
        reference.minimum().theta +
        (draw.one_in(2) ? zero : on_scale(draw, reference, -draw.between(0, Format<T>::digits)));
    if (has_headroom(reference, near)) return reference.rounded(near);
  }
  return reference.rounded(on_scale(draw, reference, draw.between(-2, 5)));
}

/// From low/64 to high/64 of 2/L, with the ends as likely as the middle.
template <Binary T>
rc::Gen<Scalar<T>> rates(const Reference<T>& reference, int low, int high) {
  const auto& spectrum = reference.spectrum();
  const BigRational least = (spectrum ? spectrum->alpha_limit.high : 1) * low / 64;
  const BigRational most = (spectrum ? spectrum->alpha_limit.low : 1) * high / 64;
  const T first = std::nextafter(as<T>(least), std::numeric_limits<T>::max());
  const T last = std::nextafter(as<T>(most), T{});
  if (!(first < last)) fail("lsqed: the rates for this data are outside the range of its type");
  const auto make = [=](Draw& draw, int /*size*/) -> Scalar<T> {
    if (draw.one_in(8)) return {draw.one_in(2) ? first : last};
    return {std::min(std::fma(std::abs(draw.number<T>(0)), last - first, first), last)};
  };
  return generator<Scalar<T>>("alpha", make,
                              [=](T alpha) { return first <= alpha && alpha <= last; });
}

/// Nearly an eigenvector for L, with a largest entry of ±1: a column of (H/L)^4096.
template <Binary T>
ExactVector steepest_direction(const Reference<T>& reference) {
  auto raised = as<double>(1 / reference.spectrum()->largest.high * reference.objective().hessian);
  for (int squarings = 0; squarings < 12; ++squarings) raised = square(raised);
  std::size_t k = 0;
  for (std::size_t j = 1; j < raised.size(); ++j) k = raised(j, j) > raised(k, k) ? j : k;
  Vector<double> column(raised.size());
  for (std::size_t j = 0; j < raised.size(); ++j) column[j] = raised(j, k) / raised(k, k);
  return as<BigRational>(column);
}

template <Binary T>
void require_curvature(const Reference<T>& reference) {
  if (!reference.spectrum()) fail("lsqed: H = 0, so no rate is unstable");
}

}  // namespace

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

template <Binary T>
rc::Gen<Point<T>> parameters(const Reference<T>& reference) {
  return generator<Point<T>>(
      "parameters", [=](Draw& draw, int /*size*/) { return make_point(draw, reference); },
      [=](const Point<T>& point) {
        return (point.b == 0 || reference.sample().intercept == Intercept::fitted) &&
               has_headroom(reference, reference.exact(point));
      });
}

template <Binary T>
rc::Gen<Scalar<T>> convex_weights() {
  const auto make = [](Draw& draw, int /*size*/) -> Scalar<T> {
    if (draw.one_in(16)) return {static_cast<T>(draw.below(2))};
    return {std::abs(draw.number<T>(0))};
  };
  return generator<Scalar<T>>("t", make, [](T t) { return 0 <= t && t <= 1 && 1 - (1 - t) == t; });
}

template <Binary T>
rc::Gen<Scalar<T>> stable_rates(const Reference<T>& reference) {
  return rates(reference, 4, 63);
}

template <Binary T>
rc::Gen<Scalar<T>> unstable_rates(const Reference<T>& reference) {
  require_curvature(reference);
  return rates(reference, 65, 256);
}

template <Binary T>
rc::Gen<Point<T>> unstable_starts(const Reference<T>& reference) {
  require_curvature(reference);
  // The error is at least as large as θ*, so that rounding the start hardly turns it.
  const auto make = [=](Draw& draw, int /*size*/) {
    const ExactVector& best = reference.minimum().theta;
    const BigRational size =
        largest_magnitude(best) + largest_magnitude(on_scale(draw, reference, 0));
    const int times = draw.between(1, 16);
    return reference.rounded(best + (draw.sign() * times * size) * steepest_direction(reference));
  };
  // With eᵀHe > (2/α)·eᵀe, a step lengthens e, and then so does every later step.
  return generator<Point<T>>("start", make, [=](const Point<T>& start) {
    if (start.b != 0 && reference.sample().intercept == Intercept::none) return false;
    const ExactVector error = reference.exact(start) - reference.minimum().theta;
    return 65 * quadratic_form(reference.objective().hessian, error) >
           64 * reference.spectrum()->largest.high * dot(error, error);
  });
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define LSQED_INSTANTIATE(T)                                             \
  template rc::Gen<Sample<T>> samples(const Shape&);                     \
  template rc::Gen<Sample<T>> samples(Kind, const Shape&);               \
  template rc::Gen<Sample<T>> conditioned_samples(double, const Shape&); \
  template rc::Gen<Sample<T>> singular_samples(double, const Shape&);    \
  template rc::Gen<Point<T>> parameters(const Reference<T>&);            \
  template rc::Gen<Scalar<T>> convex_weights();                          \
  template rc::Gen<Scalar<T>> stable_rates(const Reference<T>&);         \
  template rc::Gen<Scalar<T>> unstable_rates(const Reference<T>&);       \
  template rc::Gen<Point<T>> unstable_starts(const Reference<T>&);
// NOLINTEND(bugprone-macro-parentheses)
LSQED_INSTANTIATE(float)
LSQED_INSTANTIATE(double)

}  // namespace lsqed::testing
