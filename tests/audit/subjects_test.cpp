// Every subject gets its due verdict. LSQED_AUDIT_SEEDS sets the number of seeds, and
// LSQED_AUDIT_SHOW prints the reports.

#include "subjects.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>

namespace lsqed::audit::test {

// NOLINTNEXTLINE(misc-use-internal-linkage): GoogleTest looks in the namespace of Case
void PrintTo(const Case& subject, std::ostream* out) { *out << subject.name; }

namespace {

// NOLINTBEGIN(concurrency-mt-unsafe): nothing here sets the environment
const char* const seeds_wanted = std::getenv("LSQED_AUDIT_SEEDS");
const bool show = std::getenv("LSQED_AUDIT_SHOW") != nullptr;
// NOLINTEND(concurrency-mt-unsafe)

void expect_due_report(const Case& subject, const Report& report) {
  SCOPED_TRACE(to_text(report));
  ASSERT_EQ(name(report.verdict), name(subject.verdict));
  EXPECT_EQ(report.precision, subject.precision);
  if (subject.verdict == Verdict::pass) return;
  EXPECT_EQ(report.findings[0].cause_id, subject.cause_id);
  // A descent at a fixed rate is too fast for some data and too slow for other data.
  EXPECT_EQ(report.findings.size(), subject.cause_id == "rate-too-large" ? 2U : 1U);
}

class Subjects : public ::testing::TestWithParam<Case> {};

TEST_P(Subjects, GetTheirDueVerdict) {
  const std::uint64_t seeds = seeds_wanted != nullptr ? std::stoull(seeds_wanted) : 1;
  ASSERT_GT(seeds, 0U);
  for (std::uint64_t seed = 1; seed <= seeds && !HasFailure(); ++seed) {
    const Report report = GetParam().audit(seed);
    if (show) std::cout << to_text(report);
    expect_due_report(GetParam(), report);
  }
}

const auto by_name = [](const auto& test) { return test.param.name; };
INSTANTIATE_TEST_SUITE_P(Right, Subjects, ::testing::ValuesIn(right_subjects()), by_name);
INSTANTIATE_TEST_SUITE_P(Faulty, Subjects, ::testing::ValuesIn(faulty_subjects()), by_name);
INSTANTIATE_TEST_SUITE_P(Extended, Subjects, ::testing::ValuesIn(extended_subjects()), by_name);
INSTANTIATE_TEST_SUITE_P(Integer, Subjects, ::testing::ValuesIn(integer_subjects()), by_name);
INSTANTIATE_TEST_SUITE_P(Stream, Subjects, ::testing::ValuesIn(stream_subjects()), by_name);
INSTANTIATE_TEST_SUITE_P(Trainer, Subjects, ::testing::ValuesIn(trainer_subjects()), by_name);
INSTANTIATE_TEST_SUITE_P(RightUnusual, Subjects, ::testing::ValuesIn(unusual::right_subjects()),
                         by_name);
INSTANTIATE_TEST_SUITE_P(FaultyUnusual, Subjects, ::testing::ValuesIn(unusual::faulty_subjects()),
                         by_name);

}  // namespace
}  // namespace lsqed::audit::test
