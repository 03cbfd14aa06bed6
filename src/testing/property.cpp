#include <lsqed/testing/property.hpp>
#include <lsqed/testing/rapidcheck.hpp>

#include <fmt/format.h>
#include <gtest/gtest-spi.h>
#include <gtest/gtest.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include <array>
#include <cstdlib>
#include <locale>
#include <random>
#include <sstream>
#include <vector>

// RapidCheck's own GoogleTest macro is not used: it passes a run of no cases, cannot shrink what
// EXPECT_* finds, and leaves the seed out of the failure.

namespace lsqed::testing::detail {
namespace {

using Parts = std::vector<::testing::TestPartResult>;

// HasFatalFailure() and its siblings read the running test's own list of results, and GoogleTest
// has no public way to take a result off it. An explicit instantiation may name a private member.
Parts& parts_of(::testing::TestResult& result);

template <auto Member>
struct PartsAccess {
  friend Parts& parts_of(::testing::TestResult& result) { return result.*Member; }
};
template struct PartsAccess<&::testing::TestResult::test_part_results_>;

const ::testing::TestResult& running_result() {
  const ::testing::UnitTest& program = *::testing::UnitTest::GetInstance();
  if (const auto* const test = program.current_test_info()) return *test->result();
  if (const auto* const suite = program.current_test_suite()) return suite->ad_hoc_test_result();
  return program.ad_hoc_test_result();
}

/// While it lives, the running test has the results of one case in place of its own.
class CaseResults {
 public:
  CaseResults() { parts_->swap(set_aside_); }
  CaseResults(const CaseResults&) = delete;
  CaseResults& operator=(const CaseResults&) = delete;
  ~CaseResults() { parts_->swap(set_aside_); }

  Parts& parts() const { return *parts_; }

 private:
  Parts* parts_ = &parts_of(const_cast<::testing::TestResult&>(running_result()));
  Parts set_aside_;
};

/// Adds results to a list, and prints nothing.
class Recorder : public ::testing::ScopedFakeTestPartResultReporter {
 public:
  Recorder(InterceptMode mode, Parts& parts)
      : ScopedFakeTestPartResultReporter(mode, nullptr), parts_(&parts) {}

  // NOLINTNEXTLINE(readability-identifier-naming): GoogleTest's name.
  void ReportTestPartResult(const ::testing::TestPartResult& result) override {
    parts_->push_back(result);
  }

 private:
  Parts* parts_;
};

/// Turns GoogleTest's assertions into a result of this one case.
void run_case(const std::function<void()>& body) {
  const CaseResults results;
  const auto report = [&] {
    std::string failures;
    for (const ::testing::TestPartResult& result : results.parts()) {
      if (!result.failed()) continue;
      const char* const file = result.file_name();
      failures += fmt::format("{}:{}:\n{}\n", file == nullptr ? "" : file, result.line_number(),
                              result.message());
    }
    if (!failures.empty())
      throw rc::detail::CaseResult(rc::detail::CaseResult::Type::Failure, failures);
  };
  try {
    // A thread's own reporter, as in EXPECT_NONFATAL_FAILURE, comes before that of all threads.
    const Recorder everywhere(Recorder::INTERCEPT_ALL_THREADS, results.parts());
    const Recorder here(Recorder::INTERCEPT_ONLY_CURRENT_THREAD, results.parts());
    body();
  } catch (...) {
    report();  // A later discard must not hide them.
    throw;
  }
  report();
  if (::testing::Test::IsSkipped()) RC_DISCARD("skipped");
}

std::string current_test() {
  const ::testing::TestInfo* const test = ::testing::UnitTest::GetInstance()->current_test_info();
  return test == nullptr ? "*" : fmt::format("{}.{}", test->test_suite_name(), test->name());
}

/// Each test has cases of its own, which do not depend on what other tests run.
std::uint64_t seed_for(const std::string& test, std::uint64_t seed) {
  std::vector<std::uint64_t> parts{seed, seed >> 32};
  for (const char c : test) parts.push_back(static_cast<unsigned char>(c));
  std::array<std::uint32_t, 2> mixed{};
  std::seed_seq(parts.begin(), parts.end()).generate(mixed.begin(), mixed.end());
  return std::uint64_t{mixed[0]} << 32 | mixed[1];
}

std::string shell_word(const std::string& text) {
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + '\'';
}

/// The settings that decide which cases run, and whether they pass.
std::string settings_of(const rc::detail::TestParams& params) {
  std::string settings = fmt::format("seed={} max_success={} max_size={}", params.seed,
                                     params.maxSuccess, params.maxSize);
  if (params.maxDiscardRatio != rc::detail::TestParams{}.maxDiscardRatio)
    settings += fmt::format(" max_discard_ratio={}", params.maxDiscardRatio);
  return settings;
}

int cases_passed(const rc::detail::TestResult& outcome) {
  if (rc::detail::SuccessResult success{}; outcome.match(success)) return success.numSuccess;
  if (rc::detail::FailureResult failure{}; outcome.match(failure)) return failure.numSuccess;
  rc::detail::GaveUpResult gave_up{};
  return outcome.match(gave_up) ? gave_up.numSuccess : 0;
}

}  // namespace

PropertyResult run(const std::function<void()>& body, const std::string& settings) {
  rc::detail::Configuration defaults;
  defaults.testParams.seed = 1;
  defaults.testParams.maxSuccess = 1000;
  const rc::detail::Configuration config = rc::detail::configFromString(settings, defaults);
  rc::detail::TestParams params = config.testParams;

  const std::string test = current_test();
  const std::vector<std::string> arguments = ::testing::internal::GetArgvs();
  PropertyResult result;
  result.seed = params.seed;
  result.replay = fmt::format("RC_PARAMS='{}' {} --gtest_filter={}", settings_of(params),
                              shell_word(arguments.empty() ? "" : arguments[0]), shell_word(test));

  params.seed = seed_for(test, params.seed);
  rc::detail::TestListenerAdapter silent;
  const rc::detail::TestResult outcome =
      rc::detail::checkProperty(rc::detail::toProperty([&] { run_case(body); }), {test, test},
                                params, silent, config.reproduce);

  const bool succeeded = outcome.is<rc::detail::SuccessResult>();
  result.cases = cases_passed(outcome);
  result.passed = succeeded && result.cases > 0;
  if (result.passed) return result;

  std::ostringstream report;
  report.imbue(std::locale::classic());
  if (succeeded)
    report << "The property ran no cases, so it checked nothing.";
  else
    rc::detail::printResultMessage(outcome, report);
  result.report = fmt::format("{}\nseed: {}\nreplay: {}", report.str(), result.seed, result.replay);
  return result;
}

void check(const std::function<void()>& body, const char* file, int line) {
  const char* const settings = std::getenv("RC_PARAMS");  // NOLINT(*-mt-unsafe): nothing sets it.
  const PropertyResult result = run(body, settings == nullptr ? "" : settings);
  ::testing::Test::RecordProperty("seed", std::to_string(result.seed));
  ::testing::Test::RecordProperty("cases", std::to_string(result.cases));
  ::testing::Test::RecordProperty("replay", result.replay);
  if (!result.passed) ADD_FAILURE_AT(file, line) << result.report;
}

}  // namespace lsqed::testing::detail
