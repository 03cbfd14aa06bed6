#pragma once

#include <boost/hana/basic_tuple.hpp>
#include <concepts>

#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/theorems/convexity.hpp>
#include <lsqed/proof/theorems/derivatives.hpp>
#include <lsqed/proof/theorems/descent.hpp>
#include <lsqed/proof/theorems/minimum.hpp>
#include <lsqed/proof/theorems/moments.hpp>
#include <lsqed/proof/theorems/slices.hpp>

namespace lsqed {

/// A named statement with a `check(setting, claims)` for the settings where it has a meaning.
template <class T>
concept Theorem = std::default_initializable<T> && requires {
  { T::name } -> std::convertible_to<const char*>;
  { T::statement } -> std::convertible_to<const char*>;
};

template <class T, class S>
concept CheckableIn =
    Theorem<T> && requires(S& setting, Claims& claims) { T::check(setting, claims); };

/// The one list behind the proofs, their report and the property tests. A theorem's number is
/// its place here.
inline constexpr boost::hana::basic_tuple<
    theorem::GradientIsTheDerivative, theorem::RowsEqualMoments, theorem::MomentsMerge,
    theorem::CriticalWeight, theorem::CriticalBias, theorem::Curvature, theorem::SignChange,
    theorem::Variation, theorem::Convexity, theorem::TangentBelow, theorem::HessianCertificate,
    theorem::NormalEquationsHold, theorem::Uniqueness, theorem::FixedPoints,
    theorem::DescentLowersTheCost, theorem::ErrorRecursion, theorem::Convergence,
    theorem::FlatLimit>
    theorems{};

/// The rules of differentiation behind the first theorem.
inline constexpr boost::hana::basic_tuple<theorem::SumRule, theorem::PowerAndChainRules,
                                          theorem::ResidualDerivatives>
    derivative_rules{};

template <Theorem T, AnySetting S>
// NOLINTNEXTLINE(performance-unnecessary-value-param): a theorem draws values from it
constexpr Verdict check(S setting) {
  Claims claims;
  if constexpr (CheckableIn<T, S>) T::check(setting, claims);
  return claims.verdict();
}

}  // namespace lsqed
