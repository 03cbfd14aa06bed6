#pragma once

#include <vector>

#include "audit/causes/cause.hpp"

namespace lsqed::audit {

/// One form of one cause.
struct Hypothesis {
  const Cause* cause;
  Trial form;

  Match match(const Observation& seen) const;
};

/// A hypothesis that no answer contradicts, and the simplest failure that it reproduces.
struct Diagnosis {
  Hypothesis hypothesis;
  const Observation* example;
};

/// The causes of one operation's failures, which share a verdict and come simplest first.
/// `all` holds every judged answer of that operation.
std::vector<Diagnosis> diagnose(const std::vector<const Observation*>& failures,
                                const std::vector<Observation>& all, const Trial& setting);

}  // namespace lsqed::audit
