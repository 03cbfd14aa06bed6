#pragma once

#include <boost/hana/basic_tuple.hpp>
#include <concepts>

#include <lsqed/proof/claims.hpp>
#include <lsqed/proof/theorems/convexity.hpp>
#include <lsqed/proof/theorems/derivatives.hpp>
#include <lsqed/proof/theorems/descent.hpp>
#include <lsqed/proof/theorems/line.hpp>
#include <lsqed/proof/theorems/minimum.hpp>
#include <lsqed/proof/theorems/moments.hpp>
#include <lsqed/proof/theorems/rate.hpp>
#include <lsqed/proof/theorems/slices.hpp>
#include <lsqed/proof/theorems/update_rules.hpp>

namespace lsqed {

/// A named statement with a `check(setting, claims)`, which must claim something in every setting
/// but those that the theorem rules out: by type, with a `meaningful_in<Setting>`, or by value,
/// with a `hypothesis(setting)`.
template <class T>
concept Theorem = std::default_initializable<T> && requires {
  { T::name } -> std::convertible_to<const char*>;
  { T::statement } -> std::convertible_to<const char*>;
};

template <class T, class S>
concept MeaninglessIn = Theorem<T> && requires { requires !T::template meaningful_in<S>; };

/// The one list behind the proofs, their report and the property tests. A theorem's number is
/// its place here.
inline constexpr boost::hana::basic_tuple<
    theorem::GradientIsTheDerivative, theorem::RowsEqualMoments, theorem::MomentsMerge,
    theorem::CriticalWeight, theorem::CriticalBias, theorem::Curvature, theorem::SignChange,
    theorem::Variation, theorem::Convexity, theorem::TangentBelow, theorem::HessianCertificate,
    theorem::NormalEquationsHold, theorem::Uniqueness, theorem::FixedPoints,
    theorem::DescentLowersTheCost, theorem::ErrorRecursion, theorem::Convergence,
    theorem::FlatLimit, theorem::WholeWeights, theorem::PenaltyMakesUnique, theorem::DecayIsARidge,
    theorem::MomentumRecursion, theorem::MomentumLimit, theorem::RateOfConvergence,
    theorem::JointMinimum, theorem::LineIsUnique>
    theorems{};

/// The rules of differentiation behind the first theorem.
inline constexpr boost::hana::basic_tuple<theorem::SumRule, theorem::PowerAndChainRules,
                                          theorem::ResidualDerivatives>
    derivative_rules{};

template <Theorem T, AnySetting S>
// NOLINTNEXTLINE(performance-unnecessary-value-param): a theorem draws values from it
constexpr TheoremVerdict check(S setting) {
  if constexpr (MeaninglessIn<T, S>) {
    return {Status::not_applicable};
  } else {
    if constexpr (requires { T::hypothesis(setting); })
      if (!T::hypothesis(setting)) return {Status::not_applicable};
    Claims claims;
    if constexpr (requires { T::check(setting, claims); }) T::check(setting, claims);
    return claims.verdict();
  }
}

}  // namespace lsqed
