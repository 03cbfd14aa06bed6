#pragma once

#include <array>
#include <bit>
#include <cfloat>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// First, so that a refusal is not buried under a chain of includes.
#include <lsqed/proof/domain/refusal.hpp>

#include <lsqed/proof/domain/fold_blocks.hpp>
#include <lsqed/proof/domain/survey.hpp>

// Bounds how far a user's function on float or double can be from the same code in exact
// arithmetic, whether or not the compiler fuses a product with a sum.

namespace lsqed {

namespace ranged {

#if defined(__FAST_MATH__) || defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__)
inline constexpr bool computes_as_written = false;
#else
inline constexpr bool computes_as_written = FLT_EVAL_METHOD == 0;
#endif

template <auto f, Binary F, Domain Inputs>
using RoundingJob = decltype(affordable<Job<f, Real<F, Inputs.exact_constants>, Inputs>>());

/// The least double that is no smaller.
constexpr double rounded_up(Wide error) {
  const auto nearest = static_cast<double>(error);
  if (nearest >= error) return nearest;
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(nearest) + 1);
}

template <class J>
constexpr auto survey_rounding() {
  if constexpr (computes_as_written)
    return survey<J>();
  else
    return std::type_identity<NotStrictArithmetic<typename J::Number>>{};
}

/// The output with the largest error.
template <class J>
inline constexpr std::size_t worst_output = [] {
  std::size_t worst = 0;
  for (std::size_t k = 1; k < summary<J>().count; ++k)
    if (summary<J>().errors[worst] < summary<J>().errors[k]) worst = k;
  return worst;
}();

template <class J, auto Limit>
constexpr auto judge_rounding() {
  if constexpr (!user::passed<decltype(survey_rounding<J>())>) {
    return survey_rounding<J>();
  } else {
    constexpr std::size_t k = worst_output<J>;
    if constexpr (summary<J>().errors[k] <= Limit)
      return user::Passed{};
    else
      return std::type_identity<BoundAboveLimit<shown::output<k>, shown::rows<summary<J>().rows[k]>,
                                                shown::bound{rounded_up(summary<J>().errors[k])},
                                                shown::limit{static_cast<double>(Limit)}>>{};
  }
}

/// True, or a refusal that stops the build.
template <class J>
using HasBounds = typename decltype(survey_rounding<J>())::type;

template <class J>
constexpr auto bounds_of(bool /*has_bounds*/) {
  if constexpr (user::passed<decltype(survey_rounding<J>())>) {
    std::array<double, summary<J>().count> bounds{};
    for (std::size_t k = 0; k < bounds.size(); ++k) bounds[k] = rounded_up(summary<J>().errors[k]);
    return bounds;
  } else {
    return std::array<double, J::shape.outputs()>{};  // Lets the refusal be the only error.
  }
}

template <std::size_t Count>
constexpr double largest_of(const std::array<double, Count>& bounds) {
  double result = 0;
  for (const double bound : bounds)
    if (result < bound) result = bound;
  return result;
}

}  // namespace ranged

/// Proves that on F, for every input in the domain, each output of f is within the limit of the
/// same code's exact result, and that nothing overflows on the way.
template <auto f, Binary F, Domain Inputs, auto Limit>
  requires std::is_arithmetic_v<decltype(Limit)>
constexpr bool prove_rounding() {
  using Job = ranged::RoundingJob<f, F, Inputs>;
  return typename decltype(ranged::judge_rounding<Job, Limit>())::type();
}

/// The bound that is proved for each output, in a std::array: for a gradient, dw and then db.
template <auto f, Binary F, Domain Inputs, class Job = ranged::RoundingJob<f, F, Inputs>>
inline constexpr auto rounding_bounds = ranged::bounds_of<Job>(ranged::HasBounds<Job>());

/// The largest of them.
template <auto f, Binary F, Domain Inputs, class Job = ranged::RoundingJob<f, F, Inputs>>
inline constexpr double rounding_bound =
    ranged::largest_of(ranged::bounds_of<Job>(ranged::HasBounds<Job>()));

}  // namespace lsqed
