#pragma once

#include <cstddef>

#include <lsqed/audit/report.hpp>

#include "audit/problem.hpp"

// The right answer to a request, and how far rounding alone can take an answer from it.
// docs/audit.md derives each bound.

namespace lsqed::audit {

/// What a subject is held to.
struct Standard {
  Convention convention = Convention::half_mean;
  Precision precision = Precision::binary64;

  bool single() const { return precision == Precision::binary32; }
  double unit_roundoff() const { return single() ? 0x1p-24 : 0x1p-53; }

  /// The subject's cost as a multiple of J, on m rows.
  double scale(std::size_t m) const {
    return scale_of(convention, static_cast<double>(m), static_cast<double>(m));
  }

  /// The relative error of a sum over the rows of terms that are each a sum over the features.
  Wide gamma(const Request& request) const;

  /// Rounds every number, so that the subject sees just what the reference does.
  Request representable(Request request) const;
};

struct Reference {
  Values expected;
  Values stable;  ///< What a backward-stable method can be off by.
  Values gram;    ///< What the same formula can be off by when it works from sums of products.
  Values widest;  ///< Either of those, or the error of a method that ignores the columns' scales.
  bool decidable = true;        ///< False where even a stable method may overflow or keep no digit.
  bool gram_fails = false;      ///< The sums of products are singular to working precision.
  bool looks_singular = false;  ///< A usual rank threshold may take the data for singular.
};

Reference reference(const Problem& problem, const Request& request, const Standard& standard);

}  // namespace lsqed::audit
