#pragma once

#include <optional>

#include "audit/judge/judge.hpp"

// The costs that a trainer keeps as it goes.

namespace lsqed::audit {

/// The cost at the start and after each step of right descent, and how far off each may be.
struct History {
  Values costs;
  Values bounds;

  /// The first that is out of bounds, of some costs that begin after `first` steps and are to be
  /// multiplied by `factor`.
  std::optional<Mismatch> mismatch(const Values& got, std::size_t first = 1,
                                   double factor = 1) const;
};

History history_of(const Observation& seen, const Standard& standard);

}  // namespace lsqed::audit
