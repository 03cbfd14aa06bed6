#pragma once

#include <optional>

#include "cli/causes/claim.hpp"

namespace lsqed::cli {

/// The slip that turns the fit into the claim. Nothing if no known slip does, or if several do.
std::optional<Cause> cause_of(const Mismatch& mismatch);

/// The claim is the fit on x after a recognised change of origin or scale.
std::optional<Cause> rescaled_x(const Mismatch& mismatch);

/// The nearest multiple of a step.
inline BigRational nearest_multiple(const BigRational& value, const BigRational& step) {
  const BigRational steps = magnitude(value) / step + BigRational(1, 2);
  return BigRational(steps.numerator() / steps.denominator(), value.sign() < 0 ? -1 : 1) * step;
}

}  // namespace lsqed::cli
