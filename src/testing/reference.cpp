#include <lsqed/testing/reference.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <utility>

#include <lsqed/runtime/fit.hpp>

namespace lsqed::testing {
namespace {

BigRational two_to_the(std::int64_t exponent) { return shifted(Fraction<BigInteger>{1}, exponent); }

/// u, the largest relative error of one rounding.
template <Binary T>
BigRational roundoff() {
  return two_to_the(-Format<T>::digits);
}

/// λ, twice the largest error of a result that underflows.
template <Binary T>
BigRational underflow() {
  return two_to_the(Format<T>::least_exponent);
}

/// γₖ = ku / (1 − ku), the largest relative error of k roundings.
template <Binary T>
BigRational gamma(std::size_t k) {
  const std::uint64_t inverse = std::uint64_t{1} << Format<T>::digits;
  if (2 * k > inverse) fail("lsqed: with this many rows, rounding can leave no digit of a sum");
  return {k, inverse - k};
}

/// A number of about 64 bits that is at least √value.
BigRational root_above(const BigRational& value) {
  if (value.sign() == 0) return 0;
  const Fraction<BigInteger> exact = fraction<BigInteger>(value);
  const std::int64_t shift = 64 - binary_order(exact) / 2;
  const auto [numerator, denominator] = shifted(exact, 2 * shift);
  const BigInteger root(sqrt((numerator / denominator).mpz()));
  return shifted(Fraction<BigInteger>{root + 1}, -shift);
}

/// At least base^exponent. Exact powers would grow by the size of the base at every step.
BigRational power_above(BigRational base, std::size_t exponent) {
  // Bounds outside this range say nothing about a float or a double, and cost much to carry.
  constexpr std::int64_t reach = 2200;
  const auto product = [](const BigRational& a, const BigRational& b) -> BigRational {
    const auto exact = fraction<BigInteger>(a) * fraction<BigInteger>(b);
    const std::int64_t order = binary_order(exact);
    if (order > reach) fail("lsqed: over so many steps, rounding errors have no useful bound");
    if (order < -reach || exact.numerator.sign() == 0) return two_to_the(-reach);
    const auto [numerator, denominator] = shifted(exact, 96 - order);
    return shifted(Fraction<BigInteger>{numerator / denominator + 1}, order - 96);
  };
  BigRational result = 1;
  for (; exponent != 0; exponent /= 2) {
    if (exponent % 2 != 0) result = product(result, base);
    if (exponent > 1) base = product(base, base);
  }
  return result;
}

template <class Value>
const Value& cached(std::optional<Value>& slot, auto make) {
  if (!slot) slot.emplace(make());
  return *slot;
}

}  // namespace

BigRational norm_above(const ExactVector& v) { return root_above(dot(v, v)); }

ExactVector absolute(ExactVector v) {
  for (BigRational& entry : v) entry = magnitude(entry);
  return v;
}

template <Binary T>
runtime::Moments moments_of(const Sample<T>& sample) {
  const std::size_t m = row_count(sample.x, sample.y);
  const std::size_t features = sample.x[0].size();
  std::vector<T> x;
  x.reserve(m * features);
  for (const std::vector<T>& row : sample.x) {
    if (row.size() != features) fail("lsqed: rows have different numbers of features");
    x.insert(x.end(), row.begin(), row.end());
  }
  return runtime::moments(runtime::row_major(x.data(), m, features),
                          runtime::column(sample.y.data(), m));
}

template <Binary T>
struct Reference<T>::State {
  Sample<T> sample;
  Summation summation;
  runtime::Moments moments;
  std::optional<Objective<BigRational, dynamic>> objective{}, magnitudes{};
  std::optional<runtime::Minimum> minimum{};
  std::optional<std::optional<runtime::Spectrum>> spectrum{};

  /// How many rows are summed in T.
  std::size_t summed() const { return summation == Summation::rows ? sample.y.size() : 0; }
};

template <Binary T>
Reference<T>::Reference(Sample<T> sample, Summation summation) {
  runtime::Moments data = moments_of(sample);
  state_ = std::make_shared<State>(State{std::move(sample), summation, std::move(data)});
}

template <Binary T>
const Sample<T>& Reference<T>::sample() const {
  return state_->sample;
}

template <Binary T>
const runtime::Moments& Reference<T>::moments() const {
  return state_->moments;
}

template <Binary T>
const Objective<BigRational, dynamic>& Reference<T>::objective() const {
  return cached(state_->objective, [&] { return lsqed::objective(moments(), sample().intercept); });
}

template <Binary T>
const runtime::Minimum& Reference<T>::minimum() const {
  return cached(state_->minimum, [&] { return runtime::minimum(moments(), sample().intercept); });
}

template <Binary T>
const std::optional<runtime::Spectrum>& Reference<T>::spectrum() const {
  return cached(state_->spectrum, [&] {
    return runtime::spectrum(objective().hessian, objective().size() - minimum().flat.size());
  });
}

template <Binary T>
const Objective<BigRational, dynamic>& Reference<T>::magnitudes() const {
  return cached(state_->magnitudes, [&] {
    Sample<T> sizes = sample();
    for (std::vector<T>& row : sizes.x)
      for (T& value : row) value = std::abs(value);
    for (T& value : sizes.y) value = -std::abs(value);
    return lsqed::objective(moments_of(sizes), sizes.intercept);
  });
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
  const std::size_t m = moments().rows(), n = theta.size();
  const BigRational cost = objective().cost(theta);
  const BigRational slip =
      gamma<T>(n + 1) * root_above(2 * magnitudes().cost(absolute(theta))) + n * underflow<T>();
  const BigRational moved = slip * (root_above(2 * cost) + slip / 2);
  return moved + gamma<T>(m + 2) * (cost + moved) + 2 * m * underflow<T>();
}

template <Binary T>
ExactVector Reference<T>::gradient_error(const ExactVector& theta) const {
  const std::size_t m = state_->summed(), n = theta.size();
  const ExactVector size = absolute(theta);
  ExactVector error = gamma<T>(m + n + 3) * magnitudes().gradient(size);
  const BigRational underflows =
      n * (2 + objective().hessian.trace() + largest_magnitude(size)) + m;
  const BigRational lost = 2 * underflows * underflow<T>();
  for (BigRational& entry : error) entry += lost;
  return error;
}

template <Binary T>
ExactVector Reference<T>::step_error(const ExactVector& theta, T alpha) const {
  const BigRational rate = magnitude(BigRational(alpha));
  const ExactVector size = absolute(theta);
  ExactVector error = rate * (1 + gamma<T>(2)) * gradient_error(theta) +
                      rate * gamma<T>(2) * magnitudes().gradient(size) + roundoff<T>() * size;
  for (BigRational& entry : error) entry += underflow<T>();
  return error;
}

template <Binary T>
BigRational Reference<T>::contraction(T alpha) const {
  if (runtime::stability(objective().hessian, spectrum(), BigRational(alpha)) != Stability::stable)
    fail("lsqed: the learning rate is not below 2/L, so descent need not converge");
  if (!spectrum()) return 0;
  return std::max(1 - BigRational(alpha) * spectrum()->smallest.low,
                  BigRational(alpha) * spectrum()->largest.high - 1);
}

template <Binary T>
std::size_t Reference<T>::predicted_steps(T alpha) const {
  const auto gap = as<double>(1 - contraction(alpha));
  if (gap < 1e-15) fail("lsqed: descent at this rate would need over 1e16 steps");
  return static_cast<std::size_t>(Format<T>::digits * std::log(2.0) / -std::log1p(-gap)) + 1;
}

template <Binary T>
BigRational Reference<T>::descent_error(const ExactVector& start, T alpha,
                                        std::size_t steps) const {
  const BigRational rho = contraction(alpha);
  const ExactVector limit = minimum().nearest_to(start);
  const BigRational distance = norm_above(start - limit);

  // A step from a distance e errs by at most a + b·e.
  const std::size_t n = start.size();
  const BigRational a = norm_above(step_error(limit, alpha));
  const BigRational b = roundoff<T>() + BigRational(alpha) * (gamma<T>(state_->summed() + n + 5) *
                                                                  objective().hessian.trace() +
                                                              4 * n * n * underflow<T>());

  if (minimum().unique() && rho + b < 1)
    return power_above(rho + b, steps) * distance +
           a * std::min(BigRational(steps), 1 / (1 - rho - b));
  return power_above(rho, steps) * distance +
         steps * power_above(1 + b, steps) * (a + b * distance);
}

template runtime::Moments moments_of(const Sample<float>&);
template runtime::Moments moments_of(const Sample<double>&);
template class Reference<float>;
template class Reference<double>;

}  // namespace lsqed::testing
