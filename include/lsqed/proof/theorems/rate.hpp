#pragma once

#include <lsqed/model/stability.hpp>
#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

namespace lsqed::theorem {

/// Take μ < L for which A and B are positive semidefinite. The first identity makes P ≥ 0, and one
/// of the others then bounds ‖e′‖ by ρ‖e‖, with ρ = max(|1 − αμ|, |1 − αL|). No eigenvalue is
/// needed, so this holds for all data.
struct RateOfConvergence {
  static constexpr const char* name = "rate of convergence";
  static constexpr const char* statement =
      "a step takes a difference e to e′ = e − αHe; with A = H − μI, B = LI − H and P = Ae·Be, "
      "(L−μ)P = (Ae)ᵀB(Ae) + (Be)ᵀA(Be), (1−αμ)²‖e‖² − ‖e′‖² = α²P + α(2 − α(μ+L)) eᵀAe, and "
      "(1−αL)²‖e‖² − ‖e′‖² = α²P + α(α(μ+L) − 2) eᵀBe";

  /// For any h, of which h = He is one case: expanding that directly is far larger.
  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto alpha = s.any();
    const auto mu = s.any();
    const auto largest = s.any();
    const auto e = s.any_point();
    const auto h = s.any_point();
    const auto theta = s.any_point();
    const auto true_h = s.hessian() * e;
    claim.equal(s.step(theta + e, alpha) - s.step(theta, alpha), e - alpha * true_h);

    const auto a = h - mu * e;
    const auto b = largest * e - h;
    const auto p = dot(a, b);
    const auto form_b = quadratic_form(identity_minus(largest, s.hessian()), a);
    const auto form_a = -quadratic_form(identity_minus(mu, s.hessian()), b);
    claim.equal(form_b + form_a, (largest - mu) * (p + dot(b - a, true_h - h)));

    const auto next = e - alpha * h;
    const auto room = [&](const auto& end) {
      return square(1 - alpha * end) * dot(e, e) - dot(next, next) - square(alpha) * p;
    };
    const auto below_best = alpha * (2 - alpha * (mu + largest));
    claim.equal(room(mu), below_best * dot(e, a));
    claim.equal(room(largest), -below_best * dot(e, b));
  }
};

}  // namespace lsqed::theorem
