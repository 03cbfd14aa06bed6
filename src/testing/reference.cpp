#include <lsqed/testing/reference.hpp>

#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdint>
#include <utility>

#include "testing/reference_state.hpp"

namespace lsqed::testing {
namespace {

/// Far more than working out a bound in floating point can take from it.
constexpr Wide a_little_more = 1 + 0x1p-51L;

BigRational exactly(Wide bound) {
  if (!std::isfinite(bound))
    fail("lsqed: over so many steps, rounding errors have no useful bound");
  constexpr int bits = 63;
  int exponent = 0;
  const Wide mantissa = std::frexp(bound * a_little_more, &exponent);
  const auto digits = static_cast<std::uint64_t>(std::ldexp(mantissa, bits));
  return shifted(Fraction<BigInteger>{digits}, exponent - bits);
}

ExactVector exactly(const Vector<Wide>& bounds, std::size_t size) {
  ExactVector result(size);
  for (std::size_t k = 0; k < size; ++k) result[k] = exactly(bounds[k]);
  return result;
}

/// The larger root, in size, of the recursion e″ = a e′ − d e that an error obeys along an
/// eigenvector, where `pull` is α times the eigenvalue.
Wide slowest_root(Wide pull, Wide beta, bool nesterov) {
  const Wide d = nesterov ? beta * (1 - pull) : beta;
  const Wide a = 1 + d - pull;
  const std::complex<Wide> gap = std::sqrt(std::complex<Wide>(a * a - 4 * d));
  return std::max(std::abs(a + gap), std::abs(a - gap)) / 2;
}

}  // namespace

BigRational norm_above(const ExactVector& v) { return exactly(root(wide(dot(v, v)))); }

ExactVector absolute(ExactVector v) {
  for (BigRational& entry : v) entry = magnitude(entry);
  return v;
}

namespace detail {

Vector<Wide> wide_point(const ExactVector& theta, std::size_t features) {
  Vector<Wide> point(features + 1);
  for (std::size_t k = 0; k < theta.size(); ++k) point[k] = wide(theta[k]);
  return point;
}

template <Binary T>
audit::Request ReferenceState<T>::request(audit::Operation op, const Point<T>& at, T alpha,
                                          std::size_t steps) const {
  audit::Request result{.op = op,
                        .y = to_vector<double>(sample.y),
                        .theta = to_vector<double>(at.w),
                        .alpha = alpha,
                        .steps = steps,
                        .intercept = sample.intercept,
                        .weights = to_vector<double>(sample.weights),
                        .ridge = sample.ridge,
                        .decay = rule.decay,
                        .momentum = rule.momentum,
                        .nesterov = rule.nesterov,
                        .batch = rule.batch};
  for (const std::vector<T>& row : sample.x) result.x.push_back(to_vector<double>(row));
  result.theta.push_back(at.b);
  return result;
}

template struct ReferenceState<float>;
template struct ReferenceState<double>;

}  // namespace detail

template <Binary T>
Reference<T>::Reference(Sample<T> sample, const Method& method) {
  const UpdateRule<T> rule = as<T>(method.rule);
  if (rule.batch != 0 && sample.ridge != 0)
    fail("lsqed: a ridge penalty has no share for one batch; use decay");
  if (method.resolution && (!is_finite(*method.resolution) || *method.resolution <= 0))
    fail("lsqed: a resolution must be finite and above zero");
  auto plain = std::make_shared<const runtime::ExactReference>(sample);
  const auto scale =
      scale_of<BigRational>(method.convention, sample.y.size(), plain->quadratic().total_weight());
  auto decayed = plain;
  if (rule.decay != 0)
    decayed = std::make_shared<const runtime::ExactReference>(
        plain->decayed(BigRational(rule.decay) / scale));
  const audit::Standard standard{.convention = method.convention,
                                 .precision = precision_of<T>,
                                 .tolerance = {.resolution = method.resolution},
                                 .plain_loop = method.summation != Summation::any,
                                 .sums_rows = method.summation != Summation::moments};
  state_ = std::make_shared<const detail::ReferenceState<T>>(detail::ReferenceState<T>{
      std::move(sample), rule, standard, std::move(plain), scale, std::move(decayed)});
}

template <Binary T>
const Sample<T>& Reference<T>::sample() const {
  return state_->sample;
}

template <Binary T>
const runtime::Moments& Reference<T>::moments() const {
  return state_->plain->moments();
}

template <Binary T>
const Objective<BigRational, dynamic>& Reference<T>::objective() const {
  return state_->decayed->exact();
}

template <Binary T>
const runtime::Minimum& Reference<T>::minimum() const {
  return state_->decayed->minimum();
}

template <Binary T>
const std::optional<runtime::Spectrum>& Reference<T>::spectrum() const {
  return state_->decayed->spectrum();
}

template <Binary T>
BigRational Reference<T>::rate_factor() const {
  if (state_->rule.batch != 0) fail("lsqed: no rate makes descent in batches converge for certain");
  return state_->scale * as<BigRational>(state_->rule).plain_rate(1);
}

template <Binary T>
ExactVector Reference<T>::exact(const Point<T>& point) const {
  if (point.w.size() != moments().features()) fail("lsqed: w needs one entry for each feature");
  return join<BigRational, dynamic>(point.w, point.b, sample().intercept);
}

template <Binary T>
Point<T> Reference<T>::rounded(const ExactVector& theta) const {
  return to_point<T>(split<dynamic>(as<T>(theta), sample().intercept));
}

template <Binary T>
BigRational Reference<T>::cost_error(const ExactVector& theta) const {
  const Vector<Wide> point = detail::wide_point(theta, moments().features());
  const Wide cost = wide(state_->plain->exact().cost(theta));
  return exactly(state_->bounds().cost(point, cost, wide(state_->scale)).stable);
}

template <Binary T>
ExactVector Reference<T>::gradient_error(const ExactVector& theta) const {
  const Vector<Wide> point = detail::wide_point(theta, moments().features());
  return exactly(state_->bounds().gradient(point, wide(state_->scale)), theta.size());
}

template <Binary T>
ExactVector Reference<T>::step_error(const ExactVector& theta, T alpha) const {
  const UpdateRule<T>& rule = state_->rule;
  const auto error = state_->bounds().step(
      detail::wide_point(theta, moments().features()), {rule.momentum, rule.nesterov, rule.decay},
      alpha, wide(state_->scale), state_->plain->quadratic().penalised_count());
  return exactly(error.theta, theta.size());
}

template <Binary T>
BigRational Reference<T>::contraction(T alpha) const {
  const BigRational plain_rate = BigRational(alpha) * rate_factor();
  if (runtime::stability(objective().hessian, spectrum(), plain_rate) != Stability::stable)
    fail("lsqed: the learning rate is not below its limit, so descent need not converge");
  if (!spectrum()) return 0;
  const BigRational least = BigRational(alpha) * state_->scale * spectrum()->smallest.low;
  const BigRational most = BigRational(alpha) * state_->scale * spectrum()->largest.high;
  const auto& [beta, nesterov, decay, batch] = state_->rule;
  if (beta == 0) return std::max(1 - least, most - 1);
  return exactly(std::max(slowest_root(wide(least), beta, nesterov),
                          slowest_root(wide(most), beta, nesterov)));
}

template <Binary T>
std::size_t Reference<T>::predicted_steps(T alpha) const {
  const auto gap = as<double>(1 - contraction(alpha));
  if (gap < 1e-15) fail("lsqed: descent at this rate would need over 1e16 steps");
  const double gain = -std::log1p(-gap);
  double steps = FloatFormat<T>::digits * std::log(2.0) / gain;
  // With momentum two roots may coincide, and an error then shrinks as N ρᴺ.
  if (state_->rule.momentum != 0) steps += std::log(4 * (steps + 1)) / gain;
  return static_cast<std::size_t>(steps) + 1;
}

template <Binary T>
BigRational Reference<T>::descent_error(const ExactVector& start, T alpha,
                                        std::size_t steps) const {
  if (state_->rule.momentum != 0) fail("lsqed: with momentum, no one factor bounds every step");
  const Wide rho = wide(contraction(alpha)) * a_little_more;
  const ExactVector limit = minimum().nearest_to(start);
  const Wide distance = wide(norm_above(start - limit));

  // A step from a distance e errs by at most a + b·e.
  const Wide a = wide(norm_above(step_error(limit, alpha)));
  const Wide pull = alpha * wide(state_->scale) * state_->decayed->objective().hessian.trace();
  const Wide b = state_->bounds().gamma() * (1 + pull) * a_little_more;

  const auto count = static_cast<Wide>(steps);
  if (minimum().unique() && rho + b < 1)
    return exactly(std::pow(rho + b, count) * distance + a * std::min(count, 1 / (1 - rho - b)));
  return exactly(std::pow(rho, count) * distance +
                 count * std::pow(1 + b, count) * (a + b * distance));
}

template class Reference<float>;
template class Reference<double>;

}  // namespace lsqed::testing
