#pragma once

#include <memory>

#include <lsqed/testing/reference.hpp>

#include "audit/judge/judge.hpp"

namespace lsqed::testing::detail {

template <Binary T>
struct ReferenceState {
  Sample<T> sample;
  UpdateRule<T> rule;
  audit::Standard standard;
  std::shared_ptr<const runtime::ExactReference> plain;
  BigRational scale;                                       ///< Of the method's cost.
  std::shared_ptr<const runtime::ExactReference> decayed;  ///< `plain`, with the decay as a ridge.

  RoundingBounds<dynamic> bounds() const { return standard.bounds(*plain); }

  /// The audit's request for an operation on the sample.
  audit::Request request(audit::Operation op, const Point<T>& at = {}, T alpha = 0,
                         std::size_t steps = 0) const;
};

/// θ in floating point, with a place for b.
Vector<Wide> wide_point(const ExactVector& theta, std::size_t features);

}  // namespace lsqed::testing::detail
