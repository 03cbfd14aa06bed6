#pragma once

#include <lsqed/audit/audit.hpp>

#include "audit/values.hpp"
#include "runtime/reference/reference.hpp"

namespace lsqed::audit {

using runtime::Reference;
using runtime::Solution;

/// What a subject is held to.
struct Standard {
  Convention convention = Convention::half_mean;
  Precision precision = Precision::binary64;
  With with{};
  Intercept intercept = Intercept::fitted;
  std::size_t max_rows = dynamic;
  bool plain_loop = false;  ///< Known to round no more often than the plainest formula.
  bool sums_rows = true;    ///< False for code that is given H and c, each rounded once.

  bool single() const { return precision == Precision::binary32; }
  double unit_roundoff() const { return static_cast<double>(lsqed::unit_roundoff(precision)); }

  /// How many times the stable bound is far more than a stable method loses: about a fifth of the
  /// precision's digits.
  double far_more() const { return single() ? 16 : 1000; }

  /// The subject's cost as a multiple of J.
  double scale(const Reference& reference) const {
    return static_cast<double>(reference.rows().scale(convention));
  }

  RoundingBounds<dynamic> bounds(const Objective<Wide, dynamic>& j, RowTotals rows) const {
    rows.plain_loop = plain_loop;
    if (!sums_rows) rows.count = 0;
    return {j, rows, precision};
  }
  RoundingBounds<dynamic> bounds(const Reference& reference) const {
    return bounds(reference.objective(), reference.rows());
  }

  /// Gives a request each member that is declared and that it lacks: the fixed value, or one that
  /// changes the answer as little as can be.
  Request completed(Request request) const;

  /// Rounds every number, so that the subject sees just what the reference does.
  Request representable(Request request) const;
};

}  // namespace lsqed::audit
