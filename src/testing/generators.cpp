#include <lsqed/testing/generators.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

#include "audit/judge/descent.hpp"
#include "testing/reference_state.hpp"
#include "testing/shrink.hpp"

namespace lsqed::testing {
namespace {

int order_of(const BigRational& value) {
  return value.sign() == 0 ? 0 : static_cast<int>(binary_order(fraction<BigInteger>(value)));
}

/// Whether the sums over the rows at θ, and at points a thousand times as far, stay finite in T.
template <Binary T>
bool has_headroom(const Reference<T>& reference, const ExactVector& theta) {
  const auto& state = reference.state();
  const Vector<Wide> point = detail::wide_point(theta, reference.moments().features());
  const Wide room =
      std::numeric_limits<T>::max() / 0x1p24L / std::max<Wide>(state.plain->rows().weight, 1);
  return square(state.bounds().term_size(point)) < room &&
         largest_magnitude(point) * (1 + state.plain->objective().hessian.trace()) < room;
}

/// Each entry is about 2^shift times the size at which it would explain y by itself.
template <Binary T>
ExactVector on_scale(Random& random, const Reference<T>& reference, int shift) {
  const auto& j = reference.objective();
  ExactVector theta(j.size());
  for (std::size_t k = 0; k < theta.size(); ++k) {
    const int order = (order_of(j.cost_at_zero) - order_of(j.hessian(k, k))) / 2;
    theta[k] = shifted(fraction<BigInteger>(random.number<T>(0)), order + shift);
  }
  return theta;
}

template <Binary T>
Point<T> make_point(Random& random, const Reference<T>& reference) {
  const ExactVector zero(reference.objective().size());
  if (random.one_in(16)) return reference.rounded(zero);
  if (random.one_in(4)) {
    const ExactVector near =
        reference.minimum().theta +
        (random.one_in(2) ? zero
                          : on_scale(random, reference, -random.whole(0, FloatFormat<T>::digits)));
    if (has_headroom(reference, near)) return reference.rounded(near);
  }
  return reference.rounded(on_scale(random, reference, random.whole(-2, 5)));
}

template <Binary T>
Point<T> at_resolution(const Reference<T>& reference, Point<T> point) {
  const std::optional<double>& step = reference.state().standard.tolerance.resolution;
  if (!step) return point;
  const auto nearest = [&](T value) {
    return static_cast<T>(value - std::remainder(value, *step));
  };
  std::ranges::transform(point.w, point.w.begin(), nearest);
  point.b = nearest(point.b);
  return point;
}

/// Two close bounds on the highest stable rate.
template <Binary T>
std::pair<BigRational, BigRational> rate_limit(const Reference<T>& reference) {
  const auto& spectrum = reference.spectrum();
  if (!spectrum) return {1, 1};
  const BigRational factor = reference.rate_factor();
  return {spectrum->alpha_limit.low / factor, spectrum->alpha_limit.high / factor};
}

/// From low/64 to high/64 of the limit, with the ends as likely as the middle.
template <Binary T>
rc::Gen<Scalar<T>> rates(const std::pair<BigRational, BigRational>& limit, int low, int high) {
  const BigRational least = limit.second * low / 64;
  const BigRational most = limit.first * high / 64;
  const T first = std::nextafter(as<T>(least), std::numeric_limits<T>::max());
  const T last = std::nextafter(as<T>(most), T{});
  if (!(first < last)) fail("lsqed: the rates for this data are outside the range of its type");
  const auto make = [=](Random& random, int /*size*/) -> Scalar<T> {
    if (random.one_in(8)) return {random.one_in(2) ? first : last};
    return {std::min(std::fma(std::abs(random.number<T>(0)), last - first, first), last)};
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
rc::Gen<Point<T>> parameters(const Reference<T>& reference) {
  return generator<Point<T>>(
      "parameters",
      [=](Random& random, int /*size*/) {
        return at_resolution(reference, make_point(random, reference));
      },
      [=](const Point<T>& point) {
        return (point.b == 0 || reference.sample().intercept != Intercept::none) &&
               has_headroom(reference, reference.exact(point)) &&
               at_resolution(reference, point) == point;
      });
}

template <Binary T>
rc::Gen<Scalar<T>> convex_weights() {
  const auto make = [](Random& random, int /*size*/) -> Scalar<T> {
    if (random.one_in(16)) return {static_cast<T>(random.below(2))};
    return {std::abs(random.number<T>(0))};
  };
  return generator<Scalar<T>>("t", make, [](T t) { return 0 <= t && t <= 1 && 1 - (1 - t) == t; });
}

template <Binary T>
rc::Gen<Scalar<T>> stable_rates(const Reference<T>& reference) {
  const auto& state = reference.state();
  if (state.rule.batch == 0 || !reference.spectrum()) return rates<T>(rate_limit(reference), 4, 63);
  const Point<T> origin{std::vector<T>(reference.moments().features())};
  const audit::Request pass =
      state.request(audit::Operation::descend, origin, 0, state.sample.y.size());
  if (!audit::has_weight(pass)) fail("lsqed: every weight in a batch is zero");
  const BigRational safe(
      static_cast<double>(audit::ReferenceDescent(*state.plain, pass, state.standard).safe_rate()));
  return rates<T>({safe, safe}, 4, 63);
}

template <Binary T>
rc::Gen<Scalar<T>> unstable_rates(const Reference<T>& reference) {
  require_curvature(reference);
  return rates<T>(rate_limit(reference), 65, 256);
}

template <Binary T>
rc::Gen<Point<T>> unstable_starts(const Reference<T>& reference) {
  require_curvature(reference);
  // The error is at least as large as θ*, so that rounding the start hardly turns it.
  const auto make = [=](Random& random, int /*size*/) {
    const ExactVector& best = reference.minimum().theta;
    const BigRational size =
        largest_magnitude(best) + largest_magnitude(on_scale(random, reference, 0));
    const int times = random.whole(1, 16);
    return reference.rounded(best + (random.sign() * times * size) * steepest_direction(reference));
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
#define LSQED_INSTANTIATE(T)                                       \
  template rc::Gen<Point<T>> parameters(const Reference<T>&);      \
  template rc::Gen<Scalar<T>> convex_weights();                    \
  template rc::Gen<Scalar<T>> stable_rates(const Reference<T>&);   \
  template rc::Gen<Scalar<T>> unstable_rates(const Reference<T>&); \
  template rc::Gen<Point<T>> unstable_starts(const Reference<T>&);
// NOLINTEND(bugprone-macro-parentheses)
LSQED_INSTANTIATE(float)
LSQED_INSTANTIATE(double)
#undef LSQED_INSTANTIATE

}  // namespace lsqed::testing
