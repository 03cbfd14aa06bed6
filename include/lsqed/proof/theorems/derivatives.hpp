#pragma once

#include <cstddef>

#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

namespace lsqed::theorem {

struct GradientIsTheDerivative {
  static constexpr const char* name = "gradient is the derivative";
  static constexpr const char* statement = "J(θ+v) = J(θ) + g(θ)·v + ½ vᵀHv";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto v = s.any_point();
    claim.equal(s.cost(theta + v),
                s.cost(theta) + dot(s.gradient(theta), v) + quadratic_form(s.hessian(), v) / 2);
  }
};

/// The steps that derive g from J by hand, each on the library's own formulas.
struct SumRule : AboutFormulas {
  static constexpr const char* name = "sum rule";
  static constexpr const char* statement =
      "(S + u r²)′ = S′ + (u r²)′ for the sum S over earlier rows";

  template <AllDataSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto [z, y, u] = s.any_row();
    const auto earlier = 2 * s.total_weight() * s.cost(theta);
    auto sum = earlier;
    typename S::Cost{theta}.add(sum, z, y, u);
    const auto term = u * square(residual(theta, z, y));
    for (const auto& t : theta)
      claim.equal(sum.derivative(t), earlier.derivative(t) + term.derivative(t));
  }
};

struct PowerAndChainRules : AboutFormulas {
  static constexpr const char* name = "power and chain rules";
  static constexpr const char* statement = "(rⁿ)′ = n rⁿ⁻¹ r′ for r = θ·z − y and n = 1, 2, 3";

  static constexpr void check(AllDataSetting auto& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto r = residual(theta, s.any_point(), s.any());
    auto lower = power(r, 0);
    for (int n = 1; n <= 3; ++n) {
      const auto raised = lower * r;
      for (const auto& t : {theta[0], theta[s.size() - 1]})
        claim.equal(raised.derivative(t), n * lower * r.derivative(t));
      lower = raised;
    }
  }
};

struct ResidualDerivatives : AboutFormulas {
  static constexpr const char* name = "derivatives of the residual";
  static constexpr const char* statement = "∂r/∂w = x and ∂r/∂b = 1, and hence ∂J/∂θ = g(θ)";

  static constexpr void check(AllDataSetting auto& s, Claims& claim) {
    const auto theta = s.any_point();
    auto z = s.any_point();
    if (s.has_intercept()) z[s.features()] = 1;
    const auto r = residual(theta, z, s.any());
    const auto cost = s.cost(theta);
    const auto g = s.gradient(theta);
    for (std::size_t k = 0; k < s.size(); ++k) {
      claim.equal(r.derivative(theta[k]), z[k]);
      claim.equal(cost.derivative(theta[k]), g[k]);
    }
  }
};

}  // namespace lsqed::theorem
