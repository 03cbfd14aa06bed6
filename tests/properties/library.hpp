#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

#include <lsqed/model/cost.hpp>
#include <lsqed/model/descent.hpp>
#include <lsqed/testing/reference.hpp>

namespace lsqed::testing {

template <Binary T>
struct Run {
  Point<T> end;
  std::size_t steps;
  Outcome outcome;
};

/// One thing wrong with the library, for showing that a property can fail.
enum class Fault {
  none,
  cost_slightly_high,
  cost_concave,
  cost_flat,
  gradient_slightly_high,
  gradient_negated,
  step_too_long,
  step_too_short,
  stops_halfway,
  drifts_to_zero,
  always_converged,
  never_converged,
};

/// The same moments in a type whose steps of descent do not allocate, which is far faster.
inline Moments<8, BigInteger> with_capacity(const runtime::Moments& data) {
  Symmetric<BigInteger, 10> scaled(data.target() + 1);
  std::ranges::copy(data.scaled().entries, scaled.entries.begin());
  Vector<BigInteger, 10> scale;
  for (std::size_t j = 0; j < scaled.size(); ++j) scale.push_back(data.scale(j));
  return {scaled, scale, data.rows(), data.weight_scale()};
}

/// The library's floating-point code on one sample.
template <Binary T>
struct Library {
  const Reference<T>& reference;
  Fault fault;

  T cost(const Point<T>& p) const {
    const T value = lsqed::cost(reference.sample().x, reference.sample().y, p.w, p.b);
    if (fault == Fault::cost_concave) return std::sqrt(std::sqrt(value));
    if (fault == Fault::cost_flat) return 1;
    return fault == Fault::cost_slightly_high ? value * slightly_more : value;
  }

  Point<T> gradient(const Point<T>& p) const {
    auto g = lsqed::gradient(reference.sample().x, reference.sample().y, p.w, p.b);
    if (fault == Fault::gradient_negated) g = {T(-1) * g.w, -g.b};
    if (fault == Fault::gradient_slightly_high) g.b *= slightly_more;
    return to_point<T>(g);
  }

  Point<T> step(const Point<T>& p, T alpha) const {
    if (fault == Fault::step_too_long) alpha *= 1.125F;
    if (fault == Fault::step_too_short) alpha *= 0.875F;
    return to_point<T>(lsqed::step(reference.sample().x, reference.sample().y, p.w, p.b, alpha));
  }

  Run<T> descend(Point<T> start, T alpha, std::size_t steps, int digits) const {
    if (fault == Fault::stops_halfway) steps /= 2;
    if (fault == Fault::drifts_to_zero) start.b /= 2;
    auto run = lsqed::descend(with_capacity(reference.moments()), start.w, start.b, alpha,
                              {steps, digits});
    if (fault == Fault::always_converged) run.outcome = Outcome::converged;
    if (fault == Fault::never_converged) run.outcome = Outcome::out_of_steps;
    return {to_point<T>(run), run.steps, run.outcome};
  }

  /// Wrong in the last five bits, which shows how little the bounds leave.
  static constexpr T slightly_more = 1 + 16 * std::numeric_limits<T>::epsilon();
};

}  // namespace lsqed::testing
