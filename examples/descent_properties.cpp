// Your own gradient descent under lsqed's generators and matchers.

#include <cstddef>
#include <vector>

#include <lsqed/testing/testing.hpp>

namespace {

// The code under test. It knows nothing of lsqed.

using Rows = std::vector<std::vector<double>>;

struct Line {
  std::vector<double> w;
  double b = 0;
};

Line gradient(const Rows& x, const std::vector<double>& y, const Line& line) {
  Line slope{std::vector<double>(line.w.size())};
  const auto m = static_cast<double>(y.size());
  for (std::size_t i = 0; i < y.size(); ++i) {
    double error = line.b - y[i];
    for (std::size_t j = 0; j < line.w.size(); ++j) error += line.w[j] * x[i][j];
    for (std::size_t j = 0; j < line.w.size(); ++j) slope.w[j] += error * x[i][j] / m;
    slope.b += error / m;
  }
  return slope;
}

Line train(const Rows& x, const std::vector<double>& y, Line line, double rate, std::size_t steps) {
  for (; steps != 0; --steps) {
    const Line slope = gradient(x, y, line);
    for (std::size_t j = 0; j < line.w.size(); ++j) line.w[j] -= rate * slope.w[j];
    line.b -= rate * slope.b;
  }
  return line;
}

// Its tests.

using namespace lsqed::testing;

TEST(MyDescent, HasTheRightGradient) {
  check_property([] {
    const Sample<double> data = *samples<double>();
    const Reference exact(data);
    const Point<double> at = *parameters(exact);
    EXPECT_THAT(gradient(data.x, data.y, {at.w, at.b}), is_gradient_of(exact, at));
  });
}

TEST(MyDescent, ReachesTheMinimumInThePredictedSteps) {
  check_property([] {
    const Sample<double> data = *conditioned_samples<double>(100, {.max_rows = 50});
    const Reference exact(data);
    const Point<double> start = *parameters(exact);
    const double rate = *stable_rates(exact);
    const std::size_t steps = exact.predicted_steps(rate);
    EXPECT_THAT(train(data.x, data.y, {start.w, start.b}, rate, steps),
                has_descended(exact, start, rate, steps));
  });
}

TEST(MyDescent, FitsOneKnownTable) {
  const Rows x{{1}, {2}, {3}};
  const std::vector y{3.1, 4.9, 7.2};
  EXPECT_THAT(train(x, y, {{0}, 0}, 0.1, 5000), is_fit_of(x, y, 12));
}

}  // namespace
