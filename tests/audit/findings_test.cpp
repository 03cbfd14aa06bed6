// What a report says when there is more to say than one fault.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include <lsqed/testing/audit.hpp>

#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

std::vector<std::string> causes_of(const Report& report) {
  std::vector<std::string> ids(report.findings.size());
  std::ranges::transform(report.findings, ids.begin(), &Finding::cause_id);
  return ids;
}

double cost_over_m_plus_one(V x, V y, double w, double b) {
  return cost(x, y, w, b) * count(x) / (count(x) + 1);
}

Line raw_sums(V x, V y) {
  const double w =
      (inner(x, y) / count(x) - mean(x) * mean(y)) / (inner(x, x) / count(x) - mean(x) * mean(x));
  return {w, mean(y) - w * mean(x)};
}

TEST(Findings, AnEdgeCaseComesAfterTheMainFault) {
  const Subject<> twice_wrong{.descend = [](V x, V y, double w, double b, double a, std::size_t n) {
    for (std::size_t k = 0; k < std::max<std::size_t>(n, 1); ++k) {
      w -= a * gradient(x, y, w, b).first;
      b -= a * gradient(x, y, w, b).second;
    }
    return Line{w, b};
  }};
  const Report report = run(twice_wrong);
  ASSERT_EQ(report.findings.size(), 2U) << to_text(report);
  EXPECT_EQ(report.findings[0].cause_id, "sequential-update");
  EXPECT_EQ(report.findings[1].request.steps, 0U);
  EXPECT_GT(report.findings[0].failures, 10 * report.findings[1].failures);
  EXPECT_FALSE(testing::passes_audit(twice_wrong, {.allow = {"sequential-update"}}));
}

TEST(Findings, ALoneFindingCountsEveryFailedProbe) {
  const Report report = run(Subject<>{.gradient = [](V x, V y, double w, double b) {
    return Line{gradient(x, y, w, b).first, -gradient(x, y, w, b).second};
  }});
  ASSERT_EQ(report.findings.size(), 1U) << to_text(report);
  EXPECT_EQ(report.findings[0].failures, report.probes - report.passed);
}

TEST(Findings, ARefusalAndAFaultOfLongTablesStandApart) {
  const Report refusing = run(Subject<>{.cost = [](V x, V y, double w, double b) {
    if (x.size() == 1) throw std::invalid_argument("one row");
    return cost_over_m_plus_one(x, y, w, b);
  }});
  EXPECT_THAT(causes_of(refusing), ElementsAre("m-plus-one", ""));
  const Report capped = run(Subject<>{.cost = [](V x, V y, double w, double b) {
    return x.size() > 300 ? 0 : cost_over_m_plus_one(x, y, w, b);
  }});
  ASSERT_THAT(causes_of(capped), ElementsAre("m-plus-one", ""));
  EXPECT_GT(capped.findings[1].request.rows(), 300U);
}

TEST(Findings, AnEdgeCaseDoesNotHideFragility) {
  const Subject<> subject{.fit = [](V x, V y) { return x.size() == 1 ? Line{} : raw_sums(x, y); }};
  EXPECT_THAT(causes_of(run(subject)), ElementsAre("", "raw-sums"));
}

TEST(Findings, TheWorstErrorStandsBesideTheSmallestWitness) {
  const Report report = run(
      Subject<>{.cost = [](V x, V y, double w, double b) { return cost(x, y, w, b) * count(x); }},
      {.convention = Convention::half_mean});
  EXPECT_EQ(report.findings.at(0).request.rows(), 2U);
  EXPECT_THAT(to_text(report), HasSubstr("failures: cost on 4,099 rows: expected "));
}

TEST(Findings, ALostFeatureIsNotCalledLostDigits) {
  const Report report = run(Subject<>{.fit = [](V x, V y) {
    const auto [low, high] = std::ranges::minmax(x);
    return high - low < 1e-8 * std::abs(high) ? Line{0, mean(y)} : line_fit(x, y);
  }});
  EXPECT_THAT(to_text(report), AllOf(HasSubstr("loses a whole feature"), Not(HasSubstr("digits"))));
}

TEST(Findings, InfinitiesGetNoCauseByChance) {
  const Report report = run(Subject<>{
      .fit = [](V x, V y) { return x.size() == 2 ? line_fit(y, x) : Line{INFINITY, INFINITY}; }});
  EXPECT_EQ(report.verdict, Verdict::wrong);
  EXPECT_THAT(causes_of(report), ::testing::Each(""));
}

TEST(Findings, ACostOnAnotherScaleIsBlamedAndNotTheRightGradient) {
  const auto beside_gradient = [](double (*of)(double squares), double by_rows) {
    return run(Subject<>{
        .cost = [=](V x, V y, double w, double b) { return of(2 * count(x) * cost(x, y, w, b)); },
        .gradient =
            [=](V x, V y, double w, double b) {
              const double factor = std::pow(count(x), by_rows);
              return Line{factor * gradient(x, y, w, b).first,
                          factor * gradient(x, y, w, b).second};
            }});
  };
  const Report sum = beside_gradient([](double squares) { return squares; }, 0);
  EXPECT_EQ(sum.tested.at(Operation::gradient), Verdict::pass);
  EXPECT_THAT(to_text(sum), HasSubstr("this follows sum, and the audit half-mean"));
  for (const double by_rows : {0, 1}) {
    const Report norm = beside_gradient([](double squares) { return std::sqrt(squares); }, by_rows);
    EXPECT_EQ(norm.tested.at(Operation::gradient), Verdict::pass);
    EXPECT_THAT(causes_of(norm), ElementsAre("root-of-cost"));
  }
}

TEST(Allowing, KeepsTheFindingAndPassesOnlyWhatWasNamed) {
  Subject<> subject{.fit = raw_sums};
  for (const char* what : {"fragile", "raw-sums"}) {
    const Report report = run(subject, {.allow = {what}});
    EXPECT_EQ(report.verdict, Verdict::fragile);
    EXPECT_EQ(exit_status(report), 0);
    EXPECT_THAT(to_junit(report), HasSubstr(R"(failures="0")"));
  }
  EXPECT_EQ(exit_status(run(subject, {.allow = {"rank-cut-off"}})), 1);
  EXPECT_EQ(
      exit_status(run(subject, {.ops = {Operation::fit, Operation::cost}, .allow = {"fragile"}})),
      2);
  subject.cost = cost_over_m_plus_one;
  EXPECT_EQ(exit_status(run(subject, {.allow = {"fragile"}})), 1);
  EXPECT_EQ(exit_status(run(subject, {.allow = {"fragile", "m-plus-one"}})), 0);
}

TEST(Stopping, TheReportSaysHowFarOffATrainerStopped) {
  const auto capped_at = [](std::size_t cap) {
    return run(Subject<>{.descend = [=](V x, V y, double w, double b, double a, std::size_t n) {
      return Answer(descend(x, y, w, b, a, std::min(n, cap))).after(std::min(n, cap));
    }});
  };
  const Report report = capped_at(10);
  EXPECT_EQ(report.verdict, Verdict::pass);
  const Stopping stopping = report.stopping.value_or(Stopping{});
  EXPECT_GT(stopping.largest_distance, 0.9);
  EXPECT_EQ(stopping.example.steps, 10U);
  EXPECT_THAT(to_text(report), HasSubstr("b: the minimum has "));
  EXPECT_FALSE(capped_at(dynamic).stopping);
  // Most faults of a loop first show in its second step.
  EXPECT_EQ(capped_at(1).verdict, Verdict::inconclusive);
  EXPECT_EQ(capped_at(0).verdict, Verdict::inconclusive);
}

TEST(Recovery, AnAnswerOfTheWrongLengthCostsOneOperation) {
  Subject<> subject = textbook<double>();
  subject.predict = [](V, V, V) { return Values{}; };
  const Report report = run(subject);
  EXPECT_EQ(report.verdict, Verdict::error);
  EXPECT_THAT(report.broken, ElementsAre(Operation::predict));
  EXPECT_EQ(report.tested.at(Operation::fit), Verdict::pass);
  subject.cost = cost_over_m_plus_one;
  EXPECT_EQ(run(subject).verdict, Verdict::wrong);
  EXPECT_EQ(exit_status(run(subject, {.allow = {"m-plus-one"}})), 2);
}

}  // namespace
}  // namespace lsqed::audit::test
