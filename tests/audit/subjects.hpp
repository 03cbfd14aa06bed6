#pragma once

#include <optional>
#include <string>
#include <vector>

#include <lsqed/audit/subject.hpp>

// To add a subject, add one entry to a table in right_subjects.cpp or faulty_subjects.cpp.

namespace lsqed::audit::test {

struct Case {
  std::string name;
  Responder subject;
  Verdict verdict = Verdict::pass;
  std::string cause_id;  ///< Empty for a fault that the catalogue lacks.
  Options options;       ///< The precision is inferred unless it is set here.
  Precision precision;

  template <Datum T, class Row>
  Case(std::string title, Subject<T, Row> code, Verdict due = Verdict::pass, std::string cause = "",
       Options required = {})
      : name(std::move(title)),
        subject(responder(std::move(code))),
        verdict(due),
        cause_id(std::move(cause)),
        options(std::move(required)),
        precision(std::same_as<T, float> ? Precision::binary32 : Precision::binary64) {}

  Report audit(std::uint64_t seed) const {
    Options seeded = options;
    seeded.seed = seed;
    return run(subject, seeded);
  }
};

/// Those that pass, and right formulas that are fragile.
const std::vector<Case>& right_subjects();
const std::vector<Case>& faulty_subjects();

/// With weights, ridge, decay, momentum or batches, right and faulty.
const std::vector<Case>& extended_subjects();

/// Integer code, windows and merges, and trainers that decide for themselves; right and faulty.
const std::vector<Case>& integer_subjects();
const std::vector<Case>& stream_subjects();
const std::vector<Case>& trainer_subjects();

/// Written to break the audit.
namespace unusual {
const std::vector<Case>& right_subjects();
const std::vector<Case>& faulty_subjects();
}  // namespace unusual

}  // namespace lsqed::audit::test
