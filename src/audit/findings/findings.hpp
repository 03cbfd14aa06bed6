#pragma once

#include <vector>

#include "audit/judge/judge.hpp"

namespace lsqed::audit {

/// Turns the failures among one operation's answers into findings, one for each fault, and merges
/// them with those of the operations before it.
void add_findings(std::vector<Finding>& findings, const Examination& examination,
                  const std::vector<Observation>& answers, bool like_float);

/// A finding with no cause, on this very request.
Finding finding_of(const Observation& witness);

}  // namespace lsqed::audit
