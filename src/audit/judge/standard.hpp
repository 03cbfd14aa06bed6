#pragma once

#include <bitset>

#include <lsqed/audit/audit.hpp>

#include "audit/judge/values.hpp"
#include "runtime/reference/reference.hpp"

namespace lsqed::audit {

using runtime::ExactReference;
using runtime::Solution;

/// Integer code takes counts as its weights, up to this.
inline constexpr double largest_count = 100;

/// What a subject is held to.
struct Standard {
  Convention convention = Convention::half_mean;
  Precision precision = Precision::binary64;
  With with{};
  Intercept intercept = Intercept::fitted;
  Limits limits{};
  Tolerance tolerance{};
  bool plain_loop = false;  ///< Known to round no more often than the plainest formula.
  bool sums_rows = true;    ///< False for code that is given H and c, each rounded once.
  std::bitset<operations.size()> asked{};

  bool asks(Operation op) const { return asked[static_cast<std::size_t>(op)]; }
  bool single() const { return precision == Precision::binary32; }
  double unit_roundoff() const { return static_cast<double>(lsqed::unit_roundoff(precision)); }

  /// How many times the stable bound is far more than a stable method loses: about a fifth of the
  /// precision's digits.
  double far_more() const { return single() ? 16 : 1000; }

  /// The declared error of a number of this size, after so many roundings to fixed point.
  Wide tolerated(Wide size, Wide roundings = 1) const;

  /// The subject's cost as a multiple of J.
  double scale(const ExactReference& reference) const {
    return static_cast<double>(reference.rows().scale(convention));
  }

  RoundingBounds<dynamic> bounds(const Objective<Wide, dynamic>& j, RowTotals rows) const {
    rows.plain_loop = plain_loop;
    if (!sums_rows) rows.count = 0;
    return {j, rows, precision};
  }
  RoundingBounds<dynamic> bounds(const ExactReference& reference) const {
    return bounds(reference.objective(), reference.rows());
  }

  /// Gives a request each member that is declared and that it lacks: the fixed value, or one that
  /// changes the answer as little as can be.
  Request completed(Request request) const;

  /// What x and y are multiples of, or 0 for any number.
  double data_step() const { return limits.integers ? 1 : tolerance.resolution.value_or(0); }

  /// Rounds every number to one that the code takes, so that it sees just what the reference does.
  Request representable(Request request) const;
};

}  // namespace lsqed::audit
