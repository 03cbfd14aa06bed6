#pragma once

#include "audit/judge/standard.hpp"

// The right answer to a request, and how far rounding alone can take an answer from it.
// docs/bounds.md derives each bound.

namespace lsqed::audit {

struct Expectation {
  Values expected;
  Values stable;  ///< What a backward-stable method can be off by.
  Values gram;    ///< What the same formula can be off by when it works from sums of products.
  Values widest;  ///< Either of those, or the error of a method that ignores the columns' scales.
  Values tolerated;          ///< What the declared tolerance allows, on top of any of those.
  Wide passed_through = 1;   ///< How many times larger a window's sums have been than at its end.
  bool in_range = true;      ///< False where right code may overflow or underflow.
  bool keeps_digits = true;  ///< False where even a stable method may keep none.
  bool gram_fails = false;   ///< The sums of products are singular to working precision.
  bool looks_singular = false;  ///< A usual rank threshold may take the data for singular.

  bool decidable() const { return in_range && keeps_digits; }
};

Expectation expectation(const ExactReference& reference, const Request& request,
                        const Standard& standard);

}  // namespace lsqed::audit
