#pragma once

#include <cstddef>

#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>
#include <lsqed/proof/theorems/convexity.hpp>

namespace lsqed::theorem {

struct NormalEquationsHold : AboutOneDataset {
  static constexpr const char* name = "normal equations";
  static constexpr const char* statement = "g(θ*) = 0 and J(θ) − J(θ*) = ½ (θ−θ*)ᵀH(θ−θ*)";

  template <DatasetSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto theta = s.any_point();
    const auto best = s.minimiser();
    const auto least = as<typename S::Scalar>(s.facts().minimum.cost);
    claim.equal(s.gradient(best), typename S::Point(s.size()));
    claim.equal(s.cost(theta) - least, quadratic_form(s.hessian(), theta - best) / 2);
  }
};

struct Uniqueness : AboutOneDataset {
  static constexpr const char* name = "uniqueness";
  static constexpr const char* statement =
      "the minimiser is unique exactly when D > 0; each zero of D gives a flat direction";

  template <DatasetSetting S>
  static constexpr void check(S& s, Claims& claim) {
    using T = typename S::Scalar;
    const auto& certificate = s.facts().certificate;
    const auto& minimum = s.facts().minimum;
    const auto v = s.any_point();
    claim.equal(s.cost(s.minimiser() + v) - as<T>(minimum.cost), certificate.sum_of_squares(v) / 2);

    std::size_t zeros = 0;
    for (const auto& weight : certificate.diagonal) zeros += weight.sign() == 0 ? 1U : 0U;
    claim.that(minimum.unique() == (zeros == 0) && minimum.flat.size() == zeros);
    for (const auto& flat : minimum.flat) {
      claim.that(!is_zero(flat));
      claim.equal(s.cost(v + s.any() * as<T>(flat)), s.cost(v));
    }
  }
};

/// So vᵀHv = 0 needs w = 0, and then b = 0 too.
struct PenaltyMakesUnique {
  static constexpr const char* name = "a penalty makes the minimum unique";
  static constexpr const char* statement =
      "vᵀHv is λ‖w‖²/U plus a sum of squares, and along b alone it is at least b²";

  static constexpr bool hypothesis(const AnySetting auto& s) { return s.penalty().count != 0; }

  template <AnySetting S>
  static constexpr void check(S& s, Claims& claim) {
    if (s.has_intercept()) {
      const auto b = s.any();
      claim.equal(quadratic_form(s.hessian(), s.on_axis(s.features(), b)),
                  (1 + s.penalty_on(s.features()) / s.total_weight()) * square(b));
    }
    if constexpr (AllDataSetting<S>) {
      claim_sum_of_squares(s, claim);
    } else {
      const auto& facts = s.facts();
      const auto v = s.any_point();
      const auto rest = certify(objective(facts.moments, s.intercept()).hessian);
      claim.equal(quadratic_form(s.hessian(), v),
                  s.penalty().at(v) / s.total_weight() + rest.sum_of_squares(v));
      for (const auto& weight : rest.diagonal) claim.that(weight.sign() >= 0);
      claim.that(facts.minimum.unique());
    }
  }
};

}  // namespace lsqed::theorem
