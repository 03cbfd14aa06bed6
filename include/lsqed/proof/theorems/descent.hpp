#pragma once

#include <cstddef>
#include <cstdint>

#include <lsqed/exact/certificate.hpp>
#include <lsqed/model/stability.hpp>
#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

namespace lsqed::theorem {

struct FixedPoints {
  static constexpr const char* name = "fixed points";
  static constexpr const char* statement =
      "for α ≠ 0 a step leaves θ unchanged exactly when g(θ) = 0";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto alpha = s.any_nonzero();
    const auto theta = s.any_point();
    claim.equal((theta - s.step(theta, alpha)) / alpha, s.gradient(theta));
  }
};

struct DescentLowersTheCost {
  static constexpr const char* name = "descent";
  static constexpr const char* statement =
      "J(θ − αv) = J(θ) − α g·v + ½ α² vᵀHv; for v = g the fall is ½ α² gᵀ((2/α)I − H)g";

  /// For a step along any v, of which v = g is one case: expanding that directly is far larger.
  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto alpha = s.any_nonzero();
    const auto theta = s.any_point();
    const auto v = s.any_point();
    const auto g = s.gradient(theta);
    const auto bend = square(alpha) * quadratic_form(s.hessian(), v) / 2;
    claim.equal(s.step(theta, alpha), descent_step(theta, g, alpha));
    claim.equal(s.cost(descent_step(theta, v, alpha)), s.cost(theta) - alpha * dot(g, v) + bend);
    claim.equal(alpha * dot(v, v) - bend,
                square(alpha) * quadratic_form(stability_matrix(s.hessian(), alpha), v) / 2);
  }
};

struct ErrorRecursion {
  static constexpr const char* name = "error recursion";
  static constexpr const char* statement = "θ′ − θ* = (I − αH)(θ − θ*) wherever g(θ*) = 0";

  static constexpr void check(AnySetting auto& s, Claims& claim) {
    const auto alpha = s.any();
    const auto theta = s.any_point();
    const auto shrink = iteration_matrix(s.hessian(), alpha);
    if constexpr (DatasetSetting<decltype(s)>) {
      claim.equal(s.step(theta, alpha) - s.minimiser(), shrink * (theta - s.minimiser()));
    } else {
      const auto p = s.any_point();
      claim.equal(s.step(theta, alpha) - p, shrink * (theta - p) - alpha * s.gradient(p));
    }
  }
};

/// μ and L are irrational, so this is the theorem's finite form: a whole interval of rates is
/// stable, a whole interval is not, a rational ρ < 1 bounds the rate, and 2/(μ+L) is the best.
struct Convergence : AboutOneDataset {
  static constexpr const char* name = "convergence";
  static constexpr const char* statement =
      "(2/α)I − H is positive definite up to one safe α, and not from 2/max Hₖₖ on; for a unique "
      "minimum, a step at the safe α shrinks every error by some ρ < 1";

  template <DatasetSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto& hessian = s.facts().objective.hessian;
    // L ≤ trace H, and H = 0 makes every rate stable.
    const auto safe = 1 / power_of_two_above(hessian.trace());
    stable_up_to(s, claim, safe);
    unstable_from_two_over_the_diagonal(s, claim);
    if (s.facts().minimum.unique()) contracts(s, claim, safe);
    best_rate(s, claim);
  }

 private:
  template <ExactInteger Z>
  static constexpr BasicRational<Z> power_of_two_above(const BasicRational<Z>& value) {
    return shifted(Fraction<Z>{1}, binary_order(fraction<Z>(value)) + 1);
  }

  /// To about 16 bits, which keeps elimination cheap.
  template <ExactInteger Z>
  static constexpr BasicRational<Z> rounded_up(const BasicRational<Z>& value) {
    const std::int64_t shift = 16 - binary_order(fraction<Z>(value));
    const auto [numerator, denominator] = shifted(fraction<Z>(value), shift);
    return shifted(Fraction<Z>{numerator / denominator + 1}, -shift);
  }

  /// For α ≤ safe, vᵀ((2/α)I − H)v is a sum of squares with positive weights.
  template <DatasetSetting S>
  static constexpr void stable_up_to(S& s, Claims& claim, const typename S::Exact& safe) {
    using T = typename S::Scalar;
    const auto& hessian = s.facts().objective.hessian;
    const auto certificate = certify(stability_matrix(hessian, safe));
    for (const auto& weight : certificate.diagonal) claim.that(weight.sign() > 0);
    claim.that(stability(hessian, safe) == Stability::stable);
    const auto alpha = s.any_nonzero();
    const auto v = s.any_point();
    claim.equal(quadratic_form(stability_matrix(s.hessian(), alpha), v),
                (2 / alpha - as<T>(2 / safe)) * dot(v, v) + certificate.sum_of_squares(v));
  }

  /// An error along axis k is multiplied there by 1 − αHₖₖ, which is below −1 for α > 2/Hₖₖ.
  static constexpr void unstable_from_two_over_the_diagonal(DatasetSetting auto& s, Claims& claim) {
    const auto& hessian = s.facts().objective.hessian;
    std::size_t k = 0;
    for (std::size_t j = 1; j < s.size(); ++j) k = hessian(j, j) > hessian(k, k) ? j : k;
    if (hessian(k, k).sign() == 0) return;
    const auto alpha = s.any();
    const auto best = s.minimiser();
    claim.equal(s.step(best + s.on_axis(k, 1), alpha)[k] - best[k], 1 - alpha * s.hessian()(k, k));
    claim.that(stability(hessian, 2 / hessian(k, k)) != Stability::stable);
    claim.that(stability(hessian, 3 / hessian(k, k)) == Stability::diverges);

    // Along column k of H the curvature is higher still, unless the entries off the diagonal are 0.
    decltype(s.facts().objective.c) v(s.size());
    for (std::size_t j = 0; j < s.size(); ++j) v[j] = hessian(j, k);
    const auto too_fast = rounded_up(2 * dot(v, v) / quadratic_form(hessian, v));
    claim.at_most(quadratic_form(stability_matrix(hessian, too_fast), v), 0);
    claim.that(stability(hessian, too_fast) != Stability::stable);
  }

  /// ρ²‖e‖² − ‖e′‖² is a sum of squares, for a ρ < 1.
  template <DatasetSetting S>
  static constexpr void contracts(S& s, Claims& claim, const typename S::Exact& alpha) {
    using T = typename S::Scalar;
    // μ ≥ 1 / trace H⁻¹.
    const NormalEquations equations(s.facts().quadratic);
    typename S::Exact inverse_trace;
    for (std::size_t k = 0; k < s.size(); ++k) inverse_trace += equations.inverse_diagonal(k);
    inverse_trace *= s.facts().quadratic.total_weight();
    const auto rho = 1 - alpha / power_of_two_above(inverse_trace);
    const auto certificate = certify(contraction_matrix(s.facts().objective.hessian, alpha, rho));
    claim.that(0 <= rho && rho < 1);
    for (const auto& weight : certificate.diagonal) claim.that(weight.sign() >= 0);
    const auto error = s.any_point();
    const auto next = s.step(s.minimiser() + error, as<T>(alpha)) - s.minimiser();
    claim.equal(as<T>(square(rho)) * dot(error, error) - dot(next, next),
                certificate.sum_of_squares(error));
  }

  /// With ρ(α) = max(|1 − αμ|, |1 − αL|), the first identity gives (L + μ) ρ(α) ≥ L − μ for every
  /// α, and the others show that α = 2/(μ+L) reaches that bound.
  static constexpr void best_rate(AnySetting auto& s, Claims& claim) {
    const auto alpha = s.any();
    const auto mu = s.any();
    const auto total = s.any_nonzero();
    const auto largest = total - mu;
    claim.equal(largest * (1 - alpha * mu) - mu * (1 - alpha * largest), largest - mu);
    claim.equal(1 - 2 / total * mu, (largest - mu) / total);
    claim.equal(1 - 2 / total * largest, (mu - largest) / total);
  }
};

struct FlatLimit : AboutOneDataset {
  static constexpr const char* name = "flat limit";
  static constexpr const char* statement =
      "for singular H no step moves θ along a flat direction, and the minimiser nearest the start "
      "agrees with the start along each";

  static constexpr bool hypothesis(const DatasetSetting auto& s) {
    return !s.facts().minimum.unique();
  }

  template <DatasetSetting S>
  static constexpr void check(S& s, Claims& claim) {
    const auto& minimum = s.facts().minimum;
    const auto start = s.any_point();
    const auto next = s.step(start, s.any());
    const auto limit = minimum.nearest_to(start);
    claim.equal(s.gradient(limit), typename S::Point(s.size()));
    for (const auto& direction : minimum.flat) {
      const auto flat = as<typename S::Scalar>(direction);
      claim.equal(dot(flat, next), dot(flat, start));
      claim.equal(dot(flat, limit), dot(flat, start));
    }
  }
};

}  // namespace lsqed::theorem
