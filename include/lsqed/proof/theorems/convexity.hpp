#pragma once

#include <cstddef>

#include <lsqed/exact/certificate.hpp>
#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

namespace lsqed::theorem {

/// vᵀHv ≥ 0 on a dataset, as Σ Dₖ (Uv)ₖ² with D ≥ 0.
constexpr void claim_sum_of_squares(DatasetSetting auto& s, Claims& claim) {
  const auto v = s.any_point();
  const auto& certificate = s.facts().certificate;
  claim.equal(quadratic_form(s.hessian(), v), certificate.sum_of_squares(v));
  for (const auto& weight : certificate.diagonal) claim.that(weight.sign() >= 0);
}

/// vᵀHv ≥ 0 on all data, as (λ‖w‖² + Σ u (z·v)²) / U for the part w of v that is penalised: it
/// starts at the first term, and each row adds one such square.
template <AllDataSetting S>
constexpr void claim_sum_of_squares(S& s, Claims& claim) {
  const auto v = s.any_point();
  const auto row = s.any_row();
  const auto earlier = s.any_sums();
  const auto form = [&](const auto& sums) {
    return quadratic_form(s.objective_of(sums).hessian, v);
  };
  Polynomial penalty;
  for (std::size_t k = 0; k < s.size(); ++k) penalty += s.penalty_on(k) * square(v[k]);
  claim.equal(form(typename S::SumsOfProducts(earlier.size())), penalty / s.total_weight());
  claim.equal(form(s.with_row(earlier, row)),
              form(earlier) + row.u * square(dot(row.z, v)) / s.total_weight());
}

struct Convexity {
  static constexpr const char* name = "convexity";
  static constexpr const char* statement =
      "tJ(p) + (1−t)J(q) − J(tp + (1−t)q) = ½ t(1−t) (p−q)ᵀH(p−q), and vᵀHv is a sum of squares";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto t = s.any();
    const auto p = s.any_point();
    const auto q = s.any_point();
    const auto chord = t * s.cost(p) + (1 - t) * s.cost(q);
    claim.equal(chord - s.cost(t * p + (1 - t) * q),
                t * (1 - t) * quadratic_form(s.hessian(), p - q) / 2);
    claim_sum_of_squares(s, claim);
  }
};

struct TangentBelow {
  static constexpr const char* name = "tangent below";
  static constexpr const char* statement =
      "J(q) − J(p) − g(p)·(q−p) = ½ (q−p)ᵀH(q−p), and vᵀHv is a sum of squares";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto p = s.any_point();
    const auto q = s.any_point();
    const auto tangent = s.cost(p) + dot(s.gradient(p), q - p);
    claim.equal(s.cost(q) - tangent, quadratic_form(s.hessian(), q - p) / 2);
    claim_sum_of_squares(s, claim);
  }
};

struct HessianCertificate : AboutOneDataset {
  static constexpr const char* name = "Hessian certificate";
  static constexpr const char* statement =
      "H = UᵀDU with U unit upper triangular and D ≥ 0; D > 0 exactly for independent columns";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    claim_sum_of_squares(s, claim);  // Symmetric matrices with one quadratic form are equal.
    const auto& [upper, diagonal, definiteness] = s.facts().certificate;
    bool positive = true;
    for (std::size_t k = 0; k < s.size(); ++k) {
      for (std::size_t j = 0; j <= k; ++j) claim.equal(upper[k][j], j == k ? 1 : 0);
      positive = positive && diagonal[k].sign() > 0;
    }
    claim.that(positive == (definiteness == Definiteness::positive));

    // With D > 0 no combination of the columns vanishes. Otherwise here is one that does.
    const auto& flat = s.facts().minimum.flat;
    claim.that(positive == flat.empty());
    if (flat.empty()) return;
    claim.that(!is_zero(flat[0]));
    claim.equal(quadratic_form(s.facts().objective.hessian, flat[0]), 0);
  }
};

}  // namespace lsqed::theorem
