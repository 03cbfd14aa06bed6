#pragma once

#include <optional>
#include <vector>

#include "audit/judge/judge.hpp"

// What can be learnt about a failure only by asking the subject again.

namespace lsqed::audit {

/// Whether the subject gives another answer to the same request, at once or after other data.
bool is_unsteady(const Examination& examination, const Observation& failure,
                 const std::vector<Observation>& answers);

/// The operation that this one is built on, if the subject's own answers to that one account for
/// the failure: descent on its gradient, a history of its cost, or predictions from its fit.
std::optional<Operation> inherited_from(const Examination& examination, const Observation& failure);

}  // namespace lsqed::audit
