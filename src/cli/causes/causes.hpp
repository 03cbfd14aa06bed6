#pragma once

#include <optional>

#include "cli/causes/claim.hpp"

namespace lsqed::cli {

/// The mistake that turns the fit into the claim. Nothing if no known mistake does, or if several
/// do.
std::optional<LikelyCause> cause_of(const WrongClaim& wrong);

/// The claim is the fit on x after a recognised change of origin or scale.
std::optional<LikelyCause> rescaled_x(const WrongClaim& wrong);

/// The nearest multiple of a step.
inline BigRational nearest_multiple(const BigRational& value, const BigRational& step) {
  const BigRational steps = magnitude(value) / step + BigRational(1, 2);
  return BigRational(steps.numerator() / steps.denominator(), value.sign() < 0 ? -1 : 1) * step;
}

}  // namespace lsqed::cli
