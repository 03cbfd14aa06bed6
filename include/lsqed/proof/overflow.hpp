#pragma once

#include <lsqed/proof/domain/refusal.hpp>
#include <lsqed/proof/domain/survey.hpp>

namespace lsqed {

/// Proves that on integers of type V, for every input in the domain, each value that f computes or
/// converts fits its type, no divisor is zero, and every shift has a valid count.
template <auto f, ranged::MachineInteger V, Domain Inputs>
constexpr bool prove_no_overflow() {
  return typename decltype(ranged::survey<ranged::Job<f, ranged::Whole<V>, Inputs>>())::type();
}

}  // namespace lsqed
