#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "audit/causes/cause.hpp"

namespace lsqed::audit {

/// One form of one cause.
struct Hypothesis {
  const Cause* cause;
  Trial form;

  Match match(const Observation& seen) const;

  /// Whether it says what happens on any request, and is not just a sign that some answers show.
  bool predicts() const { return cause->test == nullptr; }

  /// Whether code with this fault alone could fail so, if only by overflow.
  bool accounts_for(const Observation& failure) const;

  std::string advice() const;
};

/// A hypothesis that no answer contradicts, and the simplest failure that it reproduces.
struct Diagnosis {
  Hypothesis hypothesis;
  const Observation* example;
};

/// Which causes to try, and on which answers.
struct CauseSearch {
  Trial setting;
  Symptom symptom = Symptom::wrong_number;
  bool only_special_cases = false;
  std::size_t rival_failures = 0;   ///< Of a graver fault, beside which a few matches are chance.
  std::size_t most_rows = dynamic;  ///< With a limit, only exact models are trusted.
};

/// The causes of one operation's failures, which are of one kind and come simplest first.
/// `all` holds every judged answer of that operation.
std::vector<Diagnosis> diagnose(Failures failures, const std::vector<Observation>& all,
                                const CauseSearch& search);

bool is_cause_id(std::string_view id);

}  // namespace lsqed::audit
