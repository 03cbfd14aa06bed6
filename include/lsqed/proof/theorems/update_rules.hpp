#pragma once

#include <cstddef>
#include <initializer_list>

#include <lsqed/model/stability.hpp>
#include <lsqed/model/update_rule.hpp>
#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

namespace lsqed::theorem {

struct DecayIsARidge {
  static constexpr const char* name = "decay is a ridge";
  static constexpr const char* statement =
      "a step with the decay δ is a plain step on the cost whose ridge is greater by δU";

  template <AnySetting S>
  static constexpr void check(S& s, Claims& claim) {
    using T = typename S::Scalar;
    const auto theta = s.any_point();
    const auto alpha = s.any();
    const auto decay = s.any();
    const Penalty<T> ridge{decay * s.total_weight(), penalised_count(s.features(), s.intercept())};
    const typename S::Gradient of_ridge{theta, ridge};
    const auto g = s.gradient(theta) + of_ridge.finish(of_ridge.start(), s.total_weight());
    claim.equal(s.update({.decay = decay}, {theta}, alpha).theta, descent_step(theta, g, alpha));

    if constexpr (DatasetSetting<S>) {
      const typename S::Exact third(1, 3);
      claim.equal(s.update({.decay = as<T>(third)}, {theta}, alpha).theta,
                  as<T>(objective(s.facts().quadratic.decayed(third))).step(theta, alpha));
    }
  }
};

struct MomentumRecursion {
  static constexpr const char* name = "error recursion with momentum";
  static constexpr const char* statement =
      "with M = I − αH, three errors in a row obey e″ = Me′ + β(e′ − e), or by Nesterov's rule "
      "e″ = M(e′ + β(e′ − e))";

  /// Errors are measured from any point p, which leaves a term in g(p) that vanishes at θ*.
  template <AnySetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto alpha = s.any();
    const auto beta = s.any();
    const auto p = s.any_point();
    const auto shrink = iteration_matrix(s.hessian(), alpha);
    const auto off_minimum = alpha * s.gradient(p);
    const DescentState first{s.any_point(), s.any_point()};
    for (const bool nesterov : {false, true}) {
      const typename S::Rule rule{beta, nesterov};
      const auto second = s.update(rule, first, alpha);
      const auto third = s.update(rule, second, alpha);
      const auto error = second.theta - p;
      const auto push = beta * (second.theta - first.theta);
      const auto expected = nesterov ? shrink * (error + push) : shrink * error + push;
      claim.equal(third.theta - p, expected - off_minimum);
    }
  }
};

/// Along an eigenvector of H with the eigenvalue h, the recursion is e″ = a e′ − d e. Below the
/// limit, for h > 0, the energy is positive and its fall has a positive factor 1 − d. From the
/// limit on, t² − at + d is not positive at −1, so it has a root that is −1 or less.
struct MomentumLimit {
  static constexpr const char* name = "stability limit with momentum";
  static constexpr const char* statement =
      "with r = α/(1+β), or α(1+2β)/(1+β) by Nesterov's rule, the energy αh(e′+e)² + "
      "(1+β)(2 − rh)(e′−e)² along an eigenvalue h falls by 2(1 − d)(e″−e)²";

  template <AnySetting S>
  static constexpr void check(S& s, Claims& claim) {
    using T = typename S::Scalar;
    const T alpha = s.any();
    const T beta = s.any_nonzero() - 1;  // So that 1 + β is one term, and can divide.
    const T h = s.any();
    const DescentState<T, 1> first{{s.any()}, {s.any()}};
    for (const bool nesterov : {false, true}) {
      const typename S::Rule rule{beta, nesterov};
      const auto second = rule.step(first, h * first.theta, alpha, 0);
      const auto third = rule.step(second, h * second.theta, alpha, 0);
      const T d = nesterov ? beta * (1 - alpha * h) : beta;
      const T a = 1 + d - alpha * h;
      const T margin = 1 + a + d;
      claim.equal(third.theta[0], a * second.theta[0] - d * first.theta[0]);
      claim.equal(margin, (1 + beta) * (2 - rule.plain_rate(alpha) * h));

      const auto energy = [&](const T& before, const T& after) {
        return alpha * h * square(after + before) + margin * square(after - before);
      };
      const T e0 = s.any();
      const T e1 = s.any();
      const T e2 = a * e1 - d * e0;
      claim.equal(energy(e0, e1) - energy(e1, e2), 2 * (1 - d) * square(e2 - e0));
    }
  }
};

}  // namespace lsqed::theorem
