// The generators, the matchers and the runner themselves.

#include <gtest/gtest-spi.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <locale>
#include <set>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <lsqed/testing/testing.hpp>

namespace lsqed::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// The share of 1,000 cases, drawn as a property draws them, of which each test is true.
template <Binary T, std::size_t N>
std::array<double, N> shares(const rc::Gen<Sample<T>>& data,
                             std::array<bool, N> (*tests)(const Reference<T>&)) {
  std::array<double, N> found{};
  const PropertyResult result = run_property([&] {
    const std::array<bool, N> answers = tests(Reference<T>(*data));
    for (std::size_t k = 0; k < N; ++k) found[k] += answers[k] ? 0.001 : 0;
  });
  EXPECT_EQ(result.cases, 1000) << result.report;
  return found;
}

template <Binary T>
double condition(const Reference<T>& r) {
  return r.spectrum()->condition.nearest;
}

/// Each kind, recognised from the numbers alone, and with enough rows that it is no accident.
template <Binary T>
std::array<bool, 9> kinds_of(const Reference<T>& r) {
  const auto& h = r.objective().hessian;
  const std::size_t m = r.sample().y.size(), n = h.size(), last = n - 2;
  const auto rms = [&](std::size_t j) { return std::sqrt(as<double>(h(j, j))); };
  const double far = std::same_as<T, float> ? 1e4 : 1e40;
  const bool tall = m > n + 1, unique = r.minimum().unique();
  const bool offset = unique && h(0, 0) - square(h(0, n - 1)) < h(0, 0) / 1'000'000;
  const std::set rows(r.sample().x.begin(), r.sample().x.end());
  const bool full_digits =
      std::ldexp(r.sample().x[0][0], 7) != std::round(std::ldexp(r.sample().x[0][0], 7));
  const bool plain = std::min(rms(0), rms(last)) > 0.01 && std::max(rms(0), rms(last)) < 100;
  const auto inflation = [&] {
    return BigRational(NormalEquations(runtime::Quadratic(r.moments())).inverse_diagonal(last)) *
           r.moments().sum(last, last);
  };
  return {tall && unique && plain && condition(r) < 1e4,
          tall && offset && rms(0) > 1e9,
          rms(0) > 0 && rms(0) < 1 / far,
          rms(0) > far && !offset,
          rms(last) > 0 && rms(0) > 0 && std::abs(std::log2(rms(0) / rms(last))) > 12 && !offset,
          tall && full_digits && rows.size() > 1 && rows.size() < m,
          tall && rows.size() == m && r.minimum().cost.sign() == 0,
          tall && unique && rms(last) < 1000 && inflation() > 100'000,
          tall && rows.size() == m && !unique};
}

template <Binary T>
void expect_every_kind() {
  const auto found = shares<T>(samples<T>(), kinds_of<T>);
  for (std::size_t k = 0; k < found.size(); ++k) EXPECT_GT(found[k], 0.01) << "kind " << k;
}

TEST(Generators, MakeEveryKindOfDataInFloat) { expect_every_kind<float>(); }
TEST(Generators, MakeEveryKindOfDataInDouble) { expect_every_kind<double>(); }

TEST(Generators, ReachBothEndsOfTheShape) {
  const auto found = shares<double, 5>(samples<double>(), [](const Reference<double>& r) {
    const std::size_t m = r.moments().rows(), features = r.moments().features();
    return std::array{m == 1, m > 1000, features == 1, features == 8, m <= 2000 && features <= 8};
  });
  EXPECT_THAT(found, ::testing::Each(::testing::Gt(0.003)));
  EXPECT_GT(found[4], 0.9999);
}

TEST(Generators, ConvergenceCasesSpanTheConditionNumbers) {
  for (const auto& data : {conditioned_samples<double>(1000), singular_samples<double>(1000)}) {
    const auto found = shares<double, 4>(data, [](const Reference<double>& r) {
      return std::array{condition(r) < 10, condition(r) > 100, condition(r) > 500,
                        condition(r) > 1000};
    });
    EXPECT_GT(found[0], 0.05);
    EXPECT_GT(found[1], 0.15);
    EXPECT_GT(found[2], 0.03);
    EXPECT_EQ(found[3], 0);
  }
}

TEST(Generators, KeepWhatTheyPromise) {
  check_property([] {
    const Shape shape{.min_rows = 3, .max_rows = 20, .min_features = 2, .max_features = 5};
    EXPECT_EQ(Reference(*samples<float>(Kind::perfect_fit, shape)).minimum().cost.sign(), 0);
    EXPECT_FALSE(Reference(*samples<float>(Kind::dependent, shape)).minimum().unique());
    EXPECT_LE(condition(Reference(*conditioned_samples<float>(16, shape))), 16);
    EXPECT_LE(condition(Reference(*singular_samples<float>(16, shape))), 16);
    const float t = *convex_weights<float>();
    EXPECT_TRUE(t >= 0 && t <= 1 && BigRational(1 - t) == 1 - BigRational(t));
  });
}

TEST(Generators, RatesLieOnTheirSideOfTheLimit) {
  check_property([] {
    const Reference exact(*samples<double>({.max_rows = 20, .max_features = 4}));
    const auto& j = exact.objective();
    const BigRational below((*stable_rates(exact)).value), above((*unstable_rates(exact)).value);
    EXPECT_EQ(stability(j.hessian, below), Stability::stable);
    EXPECT_EQ(stability(j.hessian, above), Stability::diverges);
    const ExactVector start = exact.exact(*unstable_starts(exact));
    const ExactVector before = start - exact.minimum().theta;
    const ExactVector after = j.step(start, above) - exact.minimum().theta;
    EXPECT_TRUE(dot(after, after) > dot(before, before));
  });
}

TEST(Generators, RefuseWhatTheyCannotMake) {
  EXPECT_THROW(samples<double>({.min_rows = 0}), Error);
  EXPECT_THROW(samples<double>({.min_features = 3, .max_features = 2}), Error);
  EXPECT_THROW(conditioned_samples<double>(2), Error);
  EXPECT_THROW(conditioned_samples<double>(100, {.max_rows = 3, .min_features = 2}), Error);
  EXPECT_THROW(unstable_rates(Reference(Sample<double>{{{0}}, {1}, Intercept::none})), Error);
  EXPECT_THROW(Reference(Sample<double>{{{1}, {1, 2}}, {1, 2}}), Error);
  EXPECT_THROW(Reference(Sample<double>{}), Error);
}

TEST(Generators, ShrinkEveryKindToAFewSmallNumbers) {
  for (const Kind kind : all_kinds) {
    const auto fewer_than_three_rows = [=] {
      return (*rc::gen::resize(100, samples<double>(kind))).y.size() < 3;
    };
    EXPECT_THAT(run_property(fewer_than_three_rows).report,
                HasSubstr("Sample<double>{.x = {{0.0}, {0.0}, {0.0}}, .y = {0.0, 0.0, 0.0}}"));
  }
}

TEST(Generators, ShrinkAForgottenRowCountToTwoRows) {
  const PropertyResult result = run_property([] {
    const Reference exact(*rc::gen::resize(100, samples<double>()));
    const Point<double> p = *parameters(exact);
    const auto& j = exact.objective();
    EXPECT_THAT(as<double>(j.cost(exact.exact(p)) * exact.moments().rows()), is_cost_of(exact, p));
  });
  EXPECT_THAT(result.report,
              ::testing::ContainsRegex(
                  R"(\.x = \{\{[01]\.0\}, \{[01]\.0\}\}, \.y = \{[01]\.0, [01]\.0\})"));
}

TEST(Printing, GivesLiteralsThatReadBackExactly) {
  EXPECT_EQ(rc::toString(Sample<double>{{{0.1 + 0.2, 1e300}}, {-3}, Intercept::none}),
            "Sample<double>{.x = {{0.30000000000000004, 1e+300}}, .y = {-3.0}, "
            ".intercept = lsqed::Intercept::none}");
  EXPECT_EQ(rc::toString(Point<float>{{0.1F}, 8388607}),
            "Point<float>{.w = {0.1F}, .b = 8388607.0F}");
  EXPECT_EQ(rc::toString(Scalar<double>{1.0 / 3}), "0.3333333333333333");
}

const Sample<double> line{.x = {{1}, {2}}, .y = {3, 5}};
const Point<double> origin{.w = {0}, .b = 0};

std::string explanation(const Matches& matcher, const auto& value) {
  ::testing::StringMatchResultListener listener;
  return ::testing::ExplainMatchResult(matcher, value, &listener) ? "matches" : listener.str();
}

TEST(Matchers, AFitIsJudgedByItsDigits) {
  EXPECT_THAT(std::pair(2.0, 1.0), is_fit_of(std::array{1, 2}, std::vector{3.0, 5.0}));
  EXPECT_THAT(std::pair(2.0004, 1.0), is_fit_of(line, 4));
  EXPECT_EQ(explanation(is_fit_of(line), std::pair(2.0004, 1.0)),
            "where\n  w: expected 2, got 2.0004, correct digits 4"
            "\n  b: expected 1, got 1, correct digits 17");
  EXPECT_EQ(explanation(is_fit_of(line), Point<double>{{2, 0}, 1}),
            "which has 2 weights for 1 features");
  EXPECT_THROW(is_fit_of(line, 0), Error);
}

TEST(Matchers, AnyMinimiserIsAFitButNotAnyPointFarAlongTheValley) {
  const Sample<double> twins{.x = {{1, 1}, {2, 2}}, .y = {3, 5}};
  EXPECT_THAT((Point<double>{{2, 0}, 1}), is_fit_of(twins));
  EXPECT_THAT((Point<double>{{-5, 7}, 1}), is_fit_of(twins));
  EXPECT_THAT((Point<double>{{1e17, -1e17}, 1}), Not(is_fit_of(twins, 8)));
}

TEST(Matchers, AFitWithoutAnInterceptHasNone) {
  const Sample<double> through_zero{line.x, line.y, Intercept::none};
  EXPECT_THAT(std::pair(2.6, 0.0), is_fit_of(through_zero));
  EXPECT_THAT(std::pair(2.6, 1.0), Not(is_fit_of(through_zero)));
}

TEST(Matchers, FormulasAreJudgedByTheirRoundingErrors) {
  const Reference exact(line);
  EXPECT_THAT(std::nextafter(8.5, 9.0), is_cost_of(exact, origin));
  EXPECT_THAT(explanation(is_cost_of(exact, origin), 8.5 + 1e-13),
              HasSubstr("cost: expected 8.5, got 8.5000000000001, correct digits 13"));
  EXPECT_THAT(std::pair(-6.5, -4.0), is_gradient_of(exact, origin));
  EXPECT_THAT(explanation(is_gradient_of(exact, origin), std::pair(-13.0, -8.0)),
              HasSubstr("dw: expected -6.5, got -13, correct digits 0"));
  EXPECT_THAT(std::pair(0.8125, 0.5), is_step_of(exact, origin, 0.125));
  EXPECT_THAT(std::pair(0.8125, 0.34765625), Not(is_step_of(exact, origin, 0.125)));
  EXPECT_THAT(std::pair(2.0, 1.0), has_descended(exact, origin, 0.125, 5000));
  EXPECT_THAT(std::pair(2.0, 1 + 1e-11), Not(has_descended(exact, origin, 0.125, 5000)));
  EXPECT_THROW(has_descended(exact, origin, 1.0, 5000), Error);
}

TEST(Matchers, NothingThatIsNotFiniteMatches) {
  const Reference exact(line);
  for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
    EXPECT_THAT(bad, Not(is_cost_of(exact, origin)));
    for (const Matches& matcher : {is_fit_of(exact), is_step_of(exact, origin, 0.125),
                                   has_descended(exact, origin, 0.125, 1)})
      EXPECT_THAT(std::pair(bad, 0.5), Not(matcher));
  }
}

TEST(Bounds, CoverUnderflow) {
  const Reference exact(Sample<float>{.x = {{1e-30F}}, .y = {1e-30F}});
  const Point<float> zero{{0}, 0};
  EXPECT_THAT(0.0F, is_cost_of(exact, zero));
  EXPECT_THAT(std::pair(0.0F, -1e-30F), is_gradient_of(exact, zero));
  EXPECT_THAT(1e-40F, Not(is_cost_of(exact, zero)));
}

TEST(Runner, APropertyThatRanNoCasesFails) {
  const PropertyResult result = run_property([] { return true; }, "max_success=0");
  EXPECT_FALSE(result.passed);
  EXPECT_THAT(result.report, HasSubstr("ran no cases"));
  EXPECT_FALSE(run_property([] { RC_DISCARD("always"); }, "max_success=5").passed);
  EXPECT_FALSE(run_property([] { GTEST_SKIP(); }, "max_success=5").passed);
}

TEST(Runner, SoDoesOneLeftOutOfAReproduction) {
  const rc::detail::Reproduce other{rc::Random(1), 0, {}};
  rc::detail::Configuration config;
  config.reproduce["Another.Property"] = other;
  EXPECT_FALSE(run_property([] { return true; }, rc::detail::configToString(config)).passed);
}

TEST(Runner, AFailureCarriesItsSeedAndAReplayCommand) {
  const auto small = [] { return *rc::gen::noShrink(rc::gen::arbitrary<int>()) < 1000; };
  const PropertyResult result = run_property(small, "seed=77 max_success=500");
  EXPECT_THAT(
      result.report,
      AllOf(HasSubstr("seed: 77\nreplay: RC_PARAMS='seed=77 max_success=500 max_size=100' "),
            HasSubstr("--gtest_filter='Runner.AFailureCarriesItsSeedAndAReplayCommand'")));
  EXPECT_EQ(run_property(small, "seed=77 max_success=500 max_size=100").report, result.report);
}

TEST(Runner, GivingUpCanBeReplayed) {
  int cases = 0;
  const PropertyResult result = run_property([&] { RC_PRE(++cases <= 3); }, "max_discard_ratio=0");
  EXPECT_FALSE(result.passed);
  EXPECT_EQ(result.cases, 3);
  EXPECT_THAT(result.replay, HasSubstr(" max_discard_ratio=0'"));
}

TEST(Runner, AFailureInAnotherThreadFailsTheCase) {
  const auto threaded = [] { std::thread([] { ADD_FAILURE() << "the cause"; }).join(); };
  EXPECT_THAT(run_property(threaded).report, HasSubstr("the cause"));
}

TEST(Runner, NoLocaleChangesACount) {
  struct Grouping : std::numpunct<char> {
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new Grouping));
  int cases = 0;
  const PropertyResult result = run_property([&] { return ++cases < 1000; });
  std::locale::global(before);
  EXPECT_THAT(result.report, HasSubstr("after 1000 tests"));
}

TEST(Runner, TheSeedChoosesTheCases) {
  const auto first_case = [](const std::string& settings) {
    Sample<double> sample;
    run_property([&] { sample = *samples<double>(); }, settings);
    return sample;
  };
  EXPECT_EQ(first_case("max_success=20"), first_case("max_success=20 seed=1"));
  EXPECT_NE(first_case("max_success=20"), first_case("max_success=20 seed=2"));
}

TEST(Runner, AFailedExpectationFailsTheTestEvenIfTheCaseIsThenDiscarded) {
  const auto hidden = [] {
    ADD_FAILURE() << "the cause";
    RC_DISCARD("too late");
  };
  EXPECT_NONFATAL_FAILURE(check_property(hidden), "the cause");
}

TEST(Runner, TheUsualGuardSeesAFatalFailureOfItsOwnCase) {
  int unguarded = 0, carried_over = 0;
  const auto guarded = [&](int limit) {
    return run_property([&] {
      carried_over += HasFailure() ? 1 : 0;
      const int value = *rc::gen::inRange(0, 100);
      [&] { ASSERT_LT(value, limit) << "the cause"; }();
      if (HasFatalFailure()) return;
      unguarded += value < limit ? 0 : 1;
    });
  };
  EXPECT_THAT(guarded(50).report, HasSubstr("the cause"));
  EXPECT_TRUE(guarded(100).passed);
  EXPECT_EQ(unguarded, 0);
  EXPECT_EQ(carried_over, 0);
  EXPECT_FALSE(HasFailure());
}

TEST(Runner, ACaseSeesItsOwnExpectationsAndSkips) {
  std::array<bool, 4> seen{};
  run_property([&] {
    [] { GTEST_SKIP(); }();
    const bool skipped = IsSkipped();
    ADD_FAILURE();
    seen = {HasFailure(), HasNonfatalFailure(), HasFatalFailure(), skipped};
  });
  EXPECT_EQ(seen, (std::array{true, true, false, true}));
  EXPECT_FALSE(IsSkipped());
}

}  // namespace
}  // namespace lsqed::testing
