#pragma once

#include <cstddef>

#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/setting.hpp>

// The minimum for one feature, in a form that needs no elimination and so holds for all data.
// With several features it speaks of the first, with the other weights at zero.

namespace lsqed::theorem {

/// The normal equations of the line, [xx x; x n] (w, b) = (xy, y), with any penalty added.
/// Without an intercept, the second reads b = 0.
template <Field T>
struct LineEquations {
  T xx, x{}, n = T(1), xy, y{};

  constexpr explicit LineEquations(const AnySetting auto& s)
      : xx(s.sum(0, 0) + s.penalty_on(0)), xy(s.sum(0, s.features() + 1)) {
    if (!s.has_intercept()) return;
    const std::size_t ones = s.features();
    x = s.sum(0, ones);
    n = s.total_weight() + s.penalty_on(ones);
    y = s.sum(ones, ones + 1);
  }

  constexpr T determinant() const { return n * xx - square(x); }
};

/// The θ of a line.
template <AnySetting S>
constexpr auto line_at(const S& s, const typename S::Scalar& w, const typename S::Scalar& b) {
  auto theta = s.on_axis(0, w);
  if (s.has_intercept()) theta[s.features()] = b;
  return theta;
}

struct JointMinimum {
  static constexpr const char* name = "joint minimum";
  static constexpr const char* statement =
      "in the first weight and b, g = 0 at w = (UΣxy − ΣxΣy)/Δ, b = (Σx²Σy − ΣxΣxy)/Δ, where "
      "Δ = UΣx² − (Σx)² is not zero; a penalty is added to Σx², and for b to U";

  /// Times Δ, which may be zero: g is affine, so Δ g(p/Δ) = g(p) + (Δ − 1) g(0).
  template <AnySetting S>
  static constexpr void check(S& s, Claims& claim) {
    const LineEquations<typename S::Scalar> line(s);
    const auto delta = line.determinant();
    const auto scaled =
        line_at(s, line.n * line.xy - line.x * line.y, line.xx * line.y - line.x * line.xy);
    const auto slope = s.gradient(scaled) + (delta - 1) * s.gradient(line_at(s, {}, {}));
    claim.equal(slope[0], 0);
    if (s.has_intercept()) claim.equal(slope[s.features()], 0);
    if constexpr (DatasetSetting<S>)
      if (s.features() == 1) claim.equal(delta * s.minimiser(), scaled);
  }
};

/// So the minimum is unique exactly when Δ > 0: under a penalty, or when x varies.
struct LineIsUnique {
  static constexpr const char* name = "uniqueness of a line";
  static constexpr const char* statement =
      "in the first weight and b, vᵀHv is a square plus a positive multiple of Δw², and for Δ = 0 "
      "J has a flat direction; with b and no penalty, Δ = Σᵢ<ⱼ uᵢuⱼ(xᵢ − xⱼ)²";

  template <AnySetting S>
  static constexpr void check(S& s, Claims& claim) {
    using T = typename S::Scalar;
    const LineEquations<T> line(s);
    const auto w = s.any();
    const T b = s.has_intercept() ? s.any() : T{};
    claim.equal(line.n * s.total_weight() * quadratic_form(s.hessian(), line_at(s, w, b)),
                square(line.x * w + line.n * b) + line.determinant() * square(w));

    const auto pushed = s.hessian() * line_at(s, line.n, -line.x);
    claim.equal(s.total_weight() * pushed[0], line.determinant());
    if (!s.has_intercept()) return;
    claim.equal(pushed[s.features()], 0);
    if constexpr (AllDataSetting<S>) sums_over_pairs(s, claim);
    if constexpr (DatasetSetting<S>)
      if (s.features() == 1) claim.that(s.facts().minimum.unique() == (line.determinant() != T{}));
  }

 private:
  /// By induction, twice: a row at x adds u Σ uᵢ (xᵢ − x)² to Δ, and one more term to that sum.
  template <AllDataSetting S>
  static constexpr void sums_over_pairs(S& s, Claims& claim) {
    const std::size_t ones = s.features();
    const auto delta = [&](const auto& sums) {
      return sums(ones, ones) * sums(0, 0) - square(sums(0, ones));
    };
    const auto distances = [&](const auto& sums, const Polynomial& t) {
      return sums(0, 0) - 2 * t * sums(0, ones) + square(t) * sums(ones, ones);
    };
    auto row = s.any_row();
    row.z[ones] = 1;
    const auto t = s.any();
    const auto before = s.any_sums();
    const auto after = s.with_row(before, row);
    claim.equal(delta(after) - delta(before), row.u * distances(before, row.z[0]));
    claim.equal(distances(after, t) - distances(before, t), row.u * square(row.z[0] - t));
  }
};

}  // namespace lsqed::theorem
