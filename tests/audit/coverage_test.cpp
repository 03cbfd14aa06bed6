// Wrong code that only a wide enough audit sees, each beside a right twin.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstdint>
#include <limits>

#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

using ::testing::HasSubstr;

/// Householder's fit, without the features whose spread is under `cut_off(m)` of the largest.
template <class T>
MultiSubject<T> with_rank_cut_off(T (*cut_off)(T m)) {
  return {.fit = [=](const Grid<T>& x, const List<T>& y) {
    const Grid<T> columns = columns_of(x, y);
    List<T> norms(x[0].size());
    for (std::size_t j = 0; j < norms.size(); ++j)
      norms[j] = std::sqrt(inner(columns[j], columns[j]));
    const T least = cut_off(count(y)) * std::ranges::max(norms);
    auto [w, b] = householder(x, y);
    for (std::size_t j = 0; j < w.size(); ++j)
      if (norms[j] < least) w[j] = 0;
    return std::pair{w, b};
  }};
}

TEST(Coverage, ARankCutOffLosesAFeatureInUnitsOfItsOwn) {
  EXPECT_EQ(run(with_rank_cut_off<float>([](float) { return 0.0F; })).verdict, Verdict::pass);
  EXPECT_EQ(run(with_rank_cut_off<double>([](double) { return 0.0; })).verdict, Verdict::pass);
  EXPECT_GE(run(with_rank_cut_off<float>([](float) { return 1e-6F; })).verdict, Verdict::fragile);
  EXPECT_GE(run(with_rank_cut_off<double>([](double) { return 1e-10; })).verdict, Verdict::fragile);
}

TEST(Coverage, ASlowTrainerIsSparedTheVeryLongTablesAndTheReportSaysSo) {
  const auto report_on = [](std::size_t extra_steps, std::size_t max_rows) {
    const Subject<> trainer{
        .descend = [=](V x, V y, double w, double b, double alpha, std::size_t steps) {
          const auto descend = descent_on<double>(line_gradient<double>);
          const std::size_t taken = steps + extra_steps;
          return Answer(descend(x, y, w, b, alpha, taken)).after(taken);
        }};
    return to_text(run(trainer, {.limits = {.max_rows = max_rows}}));
  };
  const auto says_so = HasSubstr("descend on tables of over 65,536 rows (it takes over 100 steps");
  EXPECT_THAT(report_on(101, dynamic), says_so);
  EXPECT_THAT(report_on(0, dynamic), ::testing::Not(says_so));
  EXPECT_THAT(report_on(101, 20), ::testing::Not(says_so));
}

TEST(Coverage, AUsersTableIsJudgedWhole) {
  // The columns' scales are 600 apart: a cut-off of m ε drops one from about 14,000 rows.
  Sample<double> table;
  for (int i = 0; i < 20'000; ++i) {
    const double large = 600.0 * (i % 7 - 3);
    const double small = i * i % 13 / 2.0 - 3;
    table.x.push_back({large, small});
    table.y.push_back(large / 512 + 2 * small + i % 3);
  }
  const auto by_rows = [](float m) { return m * std::numeric_limits<float>::epsilon(); };
  EXPECT_GE(run(with_rank_cut_off<float>(by_rows), {.data = {table}}).data_verdict,
            Verdict::fragile);
  const auto none = [](float) { return 0.0F; };
  EXPECT_EQ(run(with_rank_cut_off<float>(none), {.data = {table}}).data_verdict, Verdict::pass);
}

Subject<> fitting_only(bool (*takes)(V x, V y)) {
  return {.fit = [=](V x, V y) {
    if (!takes(x, y)) throw Unsupported{};
    return line_fit(x, y);
  }};
}

TEST(Coverage, CodeThatDeclinesMostProbesIsInconclusive) {
  const auto counting_up = [](V x, V) {
    for (std::size_t i = 0; i < x.size(); ++i)
      if (x[i] != static_cast<double>(i)) return false;
    return true;
  };
  const auto whole_numbers = [](V x, V y) {
    const auto whole = [](double value) { return value == std::trunc(value); };
    return std::ranges::all_of(x, whole) && std::ranges::all_of(y, whole);
  };
  const Report few_rows = run(fitting_only(counting_up));
  EXPECT_EQ(few_rows.verdict, Verdict::inconclusive);
  EXPECT_THAT(to_text(few_rows), HasSubstr("row counts"));
  const Report no_fractions = run(fitting_only(whole_numbers));
  EXPECT_EQ(no_fractions.verdict, Verdict::inconclusive);
  EXPECT_THAT(to_text(no_fractions), HasSubstr("fractions (0 of"));
  EXPECT_EQ(exit_status(no_fractions.verdict), 2);

  const Report one_feature = run(fitting_only([](V, V) { return true; }));
  EXPECT_EQ(one_feature.verdict, Verdict::pass);
  EXPECT_THAT(to_text(one_feature), HasSubstr("probes on fit ("));
}

TEST(Coverage, ACountOfSixteenBitsIsWrongUnlessTheLimitIsDeclared) {
  const Subject<> narrow{.cost = [](V x, V y, double w, double b) {
    return line_cost(x, y, w, b) * count(x) / static_cast<std::uint16_t>(x.size());
  }};
  const Report report = run(narrow);
  ASSERT_EQ(report.verdict, Verdict::wrong);
  EXPECT_EQ(report.findings[0].cause_id, "narrow-count");
  EXPECT_EQ(run(narrow, {.limits = {.max_rows = 65'535}}).verdict, Verdict::pass);
}

/// Fits blocks of 65,536 rows and merges them. `between` sees the product of the means' gaps.
Subject<> merging_blocks(double (*between)(double)) {
  return {.fit = [=](V x, V y) {
    constexpr std::ptrdiff_t block = 65'536;
    if (std::ssize(x) <= block) return line_fit(x, y);
    const double gap_x =
        mean<double>({x.begin(), x.begin() + block}) - mean<double>({x.begin() + block, x.end()});
    const double gap_y =
        mean<double>({y.begin(), y.begin() + block}) - mean<double>({y.begin() + block, y.end()});
    const double share = block * (count(x) - block) / count(x);
    const double xx = inner(x, x) - count(x) * mean(x) * mean(x);
    const double w = line_fit(x, y).first + share * (between(gap_x * gap_y) - gap_x * gap_y) / xx;
    return Line{w, mean(y) - w * mean(x)};
  }};
}

TEST(Coverage, AMergeIsProbedOnRisingAndFallingTrends) {
  EXPECT_EQ(run(merging_blocks([](double v) { return v; })).verdict, Verdict::pass);
  EXPECT_EQ(run(merging_blocks([](double v) { return std::abs(v); })).verdict, Verdict::wrong);
  EXPECT_EQ(run(merging_blocks([](double v) { return -std::abs(v); })).verdict, Verdict::wrong);
}

TEST(Coverage, UndeclaredRidgeIsToldTheOptionThatChecksIt) {
  const auto ridge = [](M x, V y) { return cholesky(x, y, 1.0); };
  EXPECT_THAT(to_text(run(MultiSubject<>{.fit = ridge})), HasSubstr("--with ridge"));
}

}  // namespace
}  // namespace lsqed::audit::test
