#pragma once

#include <gtest/gtest.h>

#include <lsqed/audit/program.hpp>
#include <lsqed/audit/subject.hpp>

namespace lsqed::testing {

/// EXPECT_TRUE(passes_audit(subject)), for a Subject or a Program. A failure prints the report.
template <class Audited>
  requires requires(const Audited& subject) { audit::run(subject); } ::testing::AssertionResult
passes_audit(const Audited& subject, const audit::Options& options = {}) {
  const audit::Report report = audit::run(subject, options);
  return ::testing::AssertionResult(audit::exit_status(report) == 0) << '\n'
                                                                     << audit::to_text(report);
}

}  // namespace lsqed::testing
