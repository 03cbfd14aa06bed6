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

/// The steps that derive g from J by hand, each on the library's own formulas. They take formal
/// derivatives, so they have no meaning on numbers.
struct SumRule {
  static constexpr const char* name = "sum rule";
  static constexpr const char* statement = "(S + u²)′ = S′ + (u²)′ for the sum S over earlier rows";

  template <AllDataSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto z = s.any_point();
    const auto y = s.any();
    const auto earlier = 2 * s.rows() * s.cost(theta);
    auto sum = earlier;
    typename S::Cost{theta}.add(sum, z, y);
    const auto term = square(residual(theta, z, y));
    for (const auto& t : theta)
      claim.equal(sum.derivative(t), earlier.derivative(t) + term.derivative(t));
  }
};

struct PowerAndChainRules {
  static constexpr const char* name = "power and chain rules";
  static constexpr const char* statement = "(uⁿ)′ = n uⁿ⁻¹ u′ for u = θ·z − y and n = 1, 2, 3";

  static constexpr void check(AllDataSetting auto& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto u = residual(theta, s.any_point(), s.any());
    auto lower = power(u, 0);
    for (int n = 1; n <= 3; ++n) {
      const auto raised = lower * u;
      for (const auto& t : {theta[0], theta[s.features()]})
        claim.equal(raised.derivative(t), n * lower * u.derivative(t));
      lower = raised;
    }
  }
};

struct ResidualDerivatives {
  static constexpr const char* name = "derivatives of the residual";
  static constexpr const char* statement = "∂u/∂w = x and ∂u/∂b = 1, and hence ∂J/∂θ = g(θ)";

  static constexpr void check(AllDataSetting auto& s, Claims& claim) {
    const auto theta = s.any_point();
    auto z = s.any_point();
    z[s.features()] = 1;
    const auto u = residual(theta, z, s.any());
    const auto cost = s.cost(theta);
    const auto g = s.gradient(theta);
    for (std::size_t k = 0; k < s.size(); ++k) {
      claim.equal(u.derivative(theta[k]), z[k]);
      claim.equal(cost.derivative(theta[k]), g[k]);
    }
  }
};

}  // namespace lsqed::theorem
