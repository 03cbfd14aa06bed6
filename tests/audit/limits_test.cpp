// What the options promise about the requests, and about what counts as a pass.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>

#include <lsqed/audit/protocol.hpp>
#include <lsqed/testing/audit.hpp>

#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Every request of an audit of wrong code, those that infer, diagnose and shrink included.
std::vector<Request> requests_of(const Options& options) {
  std::vector<Request> asked;
  run(
      [&](const Request& request) {
        asked.push_back(request);
        return Reply{.values = Values(request.answer_size(), request.y[0] / 3 + 0.1)};
      },
      options);
  return asked;
}

Values data_of(const Request& request) {
  Values values = request.y;
  for (const auto part : {request.x.values(), request.at.values()})
    values.insert(values.end(), part.begin(), part.end());
  return values;
}

TEST(Limits, NoRequestLeavesThemAndSomeReachTheirCorners) {
  for (const Range range : {Range{0, 4095}, Range{-5, 3}, Range{1000.5, 1020.5}}) {
    const auto asked = requests_of(
        {.ops = {operations.begin(), operations.end()},
         .limits = {.range = range, .integers = true, .max_rows = 37, .max_features = 11}});
    std::set<Operation> at_corner;
    for (const Request& request : asked) {
      ASSERT_LE(request.rows() - request.expired(), 37U);
      ASSERT_LE(request.features(), 11U);
      const Values data = data_of(request);
      for (const double value : data)
        ASSERT_TRUE(value == std::trunc(value) && range.low <= value && value <= range.high);
      if (request.features() == 11 &&
          std::ranges::count(data, std::floor(range.high)) >= std::ptrdiff_t{36} * 12)
        at_corner.insert(request.op);
    }
    EXPECT_EQ(at_corner.size(), operations.size());
  }
}

TEST(Limits, FloatsAndFixedPointStayInTheRangeToo) {
  const Limits limits{.range = Range{-0.7, 0.1}, .max_rows = 20};
  for (const Request& request : requests_of({.precision = Precision::binary32, .limits = limits}))
    for (const double value : data_of(request)) ASSERT_TRUE(-0.7 <= value && value <= 0.1) << value;
  for (const Request& request :
       requests_of({.limits = limits, .tolerance = {.resolution = 0x1p-8}}))
    for (const Values& values : {data_of(request), request.theta})
      for (const double value : values) ASSERT_EQ(256 * value, std::trunc(256 * value));
}

TEST(Limits, ACornerHasTheLargestWeightsToo) {
  const auto asked =
      requests_of({.with = {.weights = true},
                   .ops = {Operation::fit},
                   .limits = {.range = Range{0, 9}, .integers = true, .max_rows = 8}});
  EXPECT_TRUE(std::ranges::any_of(asked, [](const Request& request) {
    return request.weights == Values(8, 100) && std::ranges::count(request.y, 9) == 7;
  }));
}

TEST(Limits, FewShapesAreFew) {
  std::set<std::pair<std::size_t, std::size_t>> shapes;
  const Responder right = responder(textbook<double>());
  const auto noting = [&](const Request& request) {
    shapes.emplace(request.rows(), request.features());
    return right(request);
  };
  EXPECT_EQ(run(noting, {.limits = {.few_shapes = true}}).verdict, Verdict::pass);
  EXPECT_LE(shapes.size(), 17U);
}

TEST(Limits, AnIntegerSubjectBringsThoseOfItsType) {
  const Subject<std::uint8_t> bytes{.fit = [](const auto& x, const auto& y) {
    return line_fit<double>({x.begin(), x.end()}, {y.begin(), y.end()});
  }};
  const auto result = testing::passes_audit(bytes);
  EXPECT_TRUE(result);
  EXPECT_THAT(result.message(), HasSubstr("within  integers from 0 to 255\n"));
  EXPECT_THROW(run(bytes, {.limits = {.range = Range{0, 256}}}), std::invalid_argument);
  EXPECT_THROW(run(bytes, {.data = {{{{1}, {2.5}}, {3, 5}}}}), std::invalid_argument);
}

TEST(Limits, ThoseThatMakeNoSenseAreRefused) {
  for (const Options& options : std::vector<Options>{
           {.limits = {.range = Range{1, 1}}},
           {.limits = {.range = Range{0, INFINITY}}},
           {.limits = {.range = Range{0.2, 1.2}, .integers = true}},
           {.limits = {.range = Range{0, 1e17}, .integers = true}},
           {.limits = {.max_features = 0}},
           {.tolerance = {.resolution = 0}},
           {.tolerance = {.digits = 0}},
           {.allow = {"wrong"}},
           {.tolerance = {.resolution = 0.01}, .data = {{{{0.001}, {0.002}}, {3, 5}}}},
           {.allow = {"raw-sums"}, .replay = {{.x = {{1}, {2}}, .y = {3, 5}}}},
           {.replay = {{.op = Operation::merge, .x = {{1}, {2}}, .y = {3, 5}, .parts = {3}}}},
           {.replay = {{.op = Operation::window, .x = {{1}, {2}}, .y = {3, 5}}}}})
    EXPECT_THROW(run(textbook<double>(), options), std::invalid_argument);
}

TEST(Tolerance, OneThatZerosWouldMeetGivesNoPass) {
  const Subject<> zeros{.fit = [](V, V) { return Line{}; }};
  const Options lax{.limits = {.range = Range{0, 100}, .integers = true},
                    .tolerance = {.resolution = 1e6}};
  EXPECT_EQ(run(zeros, lax).verdict, Verdict::inconclusive);
}

TEST(Tolerance, IsKeptByAReplay) {
  const auto off_by = [](double error) {
    return Subject<>{
        .fit = [=](V x, V y) { return Line{line_fit(x, y).first + error, line_fit(x, y).second}; }};
  };
  const Options options{.limits = {.range = Range{0, 100}}, .tolerance = {.resolution = 0.125}};
  const Options replay = parse_replay(to_json(run(off_by(0.2), options)));
  EXPECT_EQ(run(off_by(0.2), replay).verdict, Verdict::wrong);
  EXPECT_EQ(run(off_by(0.1), replay).verdict, Verdict::pass);
}

TEST(Operations, OnlyThoseNamedAreAskedAndEachMustAnswer) {
  std::set<Operation> asked;
  for (const Request& request : requests_of({.ops = {Operation::descend, Operation::merge}}))
    asked.insert(request.op);
  EXPECT_THAT(asked, ElementsAre(Operation::descend, Operation::merge));

  const Report report = run(fitter(line_fit<double>), {.ops = {Operation::fit, Operation::cost}});
  EXPECT_EQ(report.verdict, Verdict::inconclusive);
  EXPECT_EQ(report.tested.at(Operation::fit), Verdict::pass);
  EXPECT_EQ(report.tested.at(Operation::cost), Verdict::inconclusive);
}

TEST(Operations, AReplayPassesOnlyIfEachRequestIsAnswered) {
  const Request fit{.x = {{1}, {2}}, .y = {3, 5}};
  const Request descend{Operation::descend, {{1}, {2}}, {3, 5}, {0, 0}, 0.125, 2};
  Subject<> subject{.fit = line_fit<double>};
  EXPECT_EQ(run(subject, {.replay = {fit}}).verdict, Verdict::pass);
  EXPECT_EQ(run(subject, {.replay = {fit, descend}}).verdict, Verdict::inconclusive);
  subject.descend = [](V, V, double w, double b, double, std::size_t) {
    return Answer(w, b).after(0);
  };
  EXPECT_EQ(run(subject, {.replay = {fit, descend}}).verdict, Verdict::inconclusive);
}

TEST(Operations, AStreamIsAskedWhenASubjectHasOne) {
  Subject<> subject = textbook<double>();
  EXPECT_FALSE(run(subject).tested.contains(Operation::window));
  subject.window = [](V x, V y, std::size_t) { return line_fit(x, y); };
  const Report report = run(subject);
  EXPECT_EQ(report.tested.at(Operation::window), Verdict::wrong);
  EXPECT_EQ(run(subject, parse_replay(to_json(report))).verdict, Verdict::wrong);
}

}  // namespace
}  // namespace lsqed::audit::test
