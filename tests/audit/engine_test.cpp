#include <gmock/gmock.h>

#include <cmath>
#include <locale>

#include <lsqed/audit/protocol.hpp>
#include <lsqed/testing/audit.hpp>

#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;
using ::testing::StartsWith;

Line b_from_new_w(V x, V y, double w, double b, double alpha, std::size_t steps) {
  for (std::size_t k = 0; k < steps; ++k) {
    w -= alpha * line_gradient(x, y, w, b).first;
    b -= alpha * line_gradient(x, y, w, b).second;
  }
  return {w, b};
}

TEST(Audit, AFindingCanBeCheckedByHand) {
  const auto result = testing::passes_audit(Subject<>{.descend = b_from_new_w});
  EXPECT_FALSE(result);
  EXPECT_THAT(result.message(),
              StartsWith("\nwrong  descend  x=[1, 2] y=[3, 5] from w=0 b=0, alpha=0.125, 1 step\n"
                         "       b: expected 0.5, got 0.34765625\n"
                         "       cause: b is updated from the new w; compute both derivatives "
                         "before changing either\n"
                         "       worst of "));
  EXPECT_THAT(result.message(),
              HasSubstr("\nnot tested  cost, gradient, descend with several features, fit, predict "
                        "(the code declined it)\n"));
}

TEST(Audit, ASubjectThatAnswersNothingDoesNotPass) {
  EXPECT_EQ(run(Subject<>{}).verdict, Verdict::error);
  const Subject<> refusing{.fit = [](V, V) -> Line { throw std::runtime_error("no"); }};
  EXPECT_EQ(run(refusing).verdict, Verdict::wrong);
}

TEST(Audit, AnAnswerOfTheWrongLengthIsAnError) {
  const Report report = run(Subject<>{.predict = [](V, V, V) { return Values{}; }});
  EXPECT_EQ(report.verdict, Verdict::error);
  EXPECT_THAT(report.error, HasSubstr("has 0 numbers"));
}

TEST(Audit, TheSeedChoosesTheProbes) {
  const auto requests = [](std::uint64_t seed) {
    std::vector<Request> asked;
    run(
        [&](const Request& request) {
          asked.push_back(request);
          return Reply{.kind = Reply::Kind::unsupported};
        },
        {.seed = seed});
    return asked;
  };
  EXPECT_TRUE(requests(5) == requests(5));
  EXPECT_FALSE(requests(5) == requests(6));
}

TEST(Audit, ADivergingRateIsNotTheCodesFault) {
  const Request too_fast{Operation::descend, {{100}, {200}}, {3, 5}, {0, 0}, 0.01, 5};
  EXPECT_TRUE(testing::passes_audit(textbook<double>(), {.replay = {too_fast}}));
  EXPECT_FALSE(testing::passes_audit(Subject<>{.descend = b_from_new_w}, {.replay = {too_fast}}));
}

TEST(Audit, AUsersTableFindsWhatOnlyItShows) {
  const Subject<> subject{.cost = [](V x, V y, double w, double b) {
    return y[0] == -999 ? 0 : line_cost(x, y, w, b);
  }};
  EXPECT_TRUE(testing::passes_audit(subject));
  EXPECT_FALSE(testing::passes_audit(subject, {.data = {{{{1}, {2}, {3}}, {-999, 1, 2}}}}));
  EXPECT_THROW(run(subject, {.data = {{{{1}, {2, 3}}, {1, 2}}}}), std::invalid_argument);
  EXPECT_THROW(run(subject, {.data = {{{{NAN}}, {1}}}}), std::invalid_argument);
}

TEST(Audit, RightCodeIsNotBlamedForTheLimitsOfItsType) {
  const Request underflows{Operation::cost, {{1}, {2}}, {0, 0}, {1.1e-160, 0}};
  const Request overflows{.op = Operation::predict, .x = {{1}, {2}}, .y = {3, 5}, .at = {{1e308}}};
  const Request plain{Operation::fit, {{1}, {2}}, {3, 5}};
  const Report report = run(textbook<double>(), {.replay = {underflows, plain, overflows}});
  EXPECT_EQ(report.verdict, Verdict::pass);
  EXPECT_THAT(to_text(report), HasSubstr("not tested  replayed request 1, replayed request 3 ("));
  EXPECT_THAT(run(textbook<double>(), {.replay = {overflows}}).error, HasSubstr("this precision"));
}

TEST(Audit, ATableThatFloatsCannotHoldIsInconclusive) {
  const Report report = run(textbook<float>(), {.data = {{{{1e-50}, {2e-50}}, {1, 3}}}});
  EXPECT_EQ(report.verdict, Verdict::inconclusive);
  EXPECT_THAT(to_text(report), HasSubstr("inconclusive  cost on your data"));
}

const Request two_features{Operation::descend, {{1, 0.1}}, {3}, {0, -2, 1e-20}, 0.125, 2};

TEST(Protocol, RequestsUseRealsAndReadBack) {
  const std::string line = format_request(two_features, 7);
  EXPECT_EQ(line, R"({"id": 7, "op": "descend", "x": [[1.0, 0.1]], "y": [3.0], "w": [0.0, -2.0], )"
                  R"("b": 1e-20, "alpha": 0.125, "steps": 2})");
  EXPECT_TRUE(parse_replay(line).replay == std::vector{two_features});
}

TEST(Protocol, ReadsEveryKindOfNumber) {
  const auto values = [](std::string_view line) {
    return parse_reply(line, two_features, 7)->values;
  };
  EXPECT_THAT(values(R"({"id":7,"w":[NaN,null],"b":-Infinity})"),
              ElementsAre(IsNan(), IsNan(), -INFINITY));
  EXPECT_THAT(values(R"({"w":[1e999,-1e-999],"b":5e-324,"id":7.0,"note":"\" 1"})"),
              ElementsAre(INFINITY, 0, 5e-324));
  EXPECT_THAT(values(R"(50% {"id":7,"w":[-nan,inf],"b":100000000000000000000000})"
                     "\r"),
              ElementsAre(IsNan(), INFINITY, 1e23));
  EXPECT_THAT(values(R"({"id":7,"w":[+8.5,+Inf],"b":.5})"), ElementsAre(8.5, INFINITY, 0.5));
  const std::string zeros(400, '0');
  EXPECT_THAT(values(R"({"id":7,"w":[0.)" + zeros + "1,-1" + zeros + R"(e-5],"b":+1e999})"),
              ElementsAre(0, -INFINITY, INFINITY));
}

TEST(Protocol, NoLocaleChangesANumber) {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new Comma));
  const auto reply = parse_reply(R"({"id":7,"w":[0.5,1.25],"b":2})", two_features, 7);
  std::locale::global(before);
  ASSERT_TRUE(reply);
  EXPECT_THAT(reply->values, ElementsAre(0.5, 1.25, 2));
}

TEST(Protocol, IgnoresWhatIsNotTheReply) {
  for (const std::string& line : std::vector<std::string>{
           "", "epoch 3", R"({"id":6,"b":1})", R"({"id":"7"})", R"({"id":7,)", R"({"id":7,"b":-})",
           R"({"id":7,"b":+})", R"({"id":7,"b":+-1})", R"({/*"*/"id":7,"w":[1,2],"b":-})",
           R"({"id":7,"w":)" + std::string(100'000, '[')})
    EXPECT_FALSE(parse_reply(line, two_features, 7)) << line.substr(0, 20);
}

TEST(Protocol, RefusesTheWrongShape) {
  for (const char* line : {R"({"id":7})", R"({"id":7,"w":[1],"b":1})", R"({"id":7,"w":1,"b":1})",
                           R"({"id":7,"w":[1,true],"b":1})", R"({"id":7,"w":[1,2],"b":"1"})",
                           R"({"id":7,"w":[1,2],"b":1,"start":[]})"})
    EXPECT_THROW(parse_reply(line, two_features, 7), BrokenSubject) << line;
}

}  // namespace
}  // namespace lsqed::audit::test
