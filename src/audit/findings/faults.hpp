#pragma once

#include <optional>
#include <vector>

#include "audit/judge/judge.hpp"

// Sorts one operation's failures into groups that may each have a cause of their own.

namespace lsqed::audit {

enum class Circumstance { ordinary, after_large_value, no_steps, few_rows };

struct Fault {
  struct Kind {
    Verdict verdict;
    Circumstance circumstance;
    Symptom symptom;

    friend bool operator==(const Kind&, const Kind&) = default;
  };

  Kind kind;
  Failures failures;  ///< Those that are easiest to see and to check come first.

  const Observation& simplest() const { return *failures.front(); }
  bool is_ordinary() const { return kind.circumstance == Circumstance::ordinary; }
};

Fault::Kind kind_of(const Observation& failure);

/// The gravest first: wrong before fragile, ordinary data before edge cases, often before seldom.
std::vector<Fault> faults_among(const std::vector<Observation>& answers);

/// Whether a coefficient that the data determines came out as all but zero.
bool loses_feature(const Observation& failure);

/// The finite number that is furthest off, relative to the right one.
std::optional<Mismatch> worst_error(const Failures& failures);

}  // namespace lsqed::audit
