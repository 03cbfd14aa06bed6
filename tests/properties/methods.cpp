// The matchers on code as a user would write it: right code passes, and its wrong twin does not.

#include <Eigen/QR>
#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include <lsqed/testing/testing.hpp>

#include "register.hpp"

namespace lsqed::testing {
namespace {

enum class Mistake {
  none,
  divides_by_rows,
  penalises_b,
  moves_b,
  halves_the_cost,
  dampens,
  never_looks_ahead,
  decays_b,
  pads_the_last_batch,
};

/// Gradient descent in plain loops.
template <Binary T>
struct Trainer {
  const Sample<T>& data;
  Method method;
  Mistake mistake;

  T weight(std::size_t i) const { return data.weights.empty() ? 1 : data.weights[i]; }

  Point<T> gradient(const Point<T>& p, std::size_t first, std::size_t last) const {
    Point<T> g{std::vector<T>(p.w.size())};
    T total = 0;
    for (std::size_t i = first; i < last; ++i) {
      T error = p.b - data.y[i];
      for (std::size_t j = 0; j < p.w.size(); ++j) error += p.w[j] * data.x[i][j];
      for (std::size_t j = 0; j < p.w.size(); ++j) g.w[j] += weight(i) * error * data.x[i][j];
      g.b += weight(i) * error;
      total += mistake == Mistake::divides_by_rows ? 1 : weight(i);
    }
    if (mistake == Mistake::pads_the_last_batch)
      total = std::max(total, static_cast<T>(method.rule.batch));
    if (method.convention == Convention::mean && mistake != Mistake::halves_the_cost) total /= 2;
    if (mistake == Mistake::penalises_b) g.b += data.ridge * p.b;
    for (std::size_t j = 0; j < p.w.size(); ++j) g.w[j] = (g.w[j] + data.ridge * p.w[j]) / total;
    g.b = data.intercept == Intercept::none && mistake != Mistake::moves_b ? 0 : g.b / total;
    return g;
  }

  void update(T& value, T& velocity, T slope, T alpha, bool decays) const {
    const auto beta = static_cast<T>(method.rule.momentum);
    if (decays) slope += static_cast<T>(method.rule.decay) * value;
    velocity = beta * velocity + (mistake == Mistake::dampens ? (1 - beta) * slope : slope);
    const bool looks_ahead = method.rule.nesterov && mistake != Mistake::never_looks_ahead;
    value -= alpha * (looks_ahead ? slope + beta * velocity : velocity);
  }

  Point<T> descend(Point<T> p, T alpha, std::size_t steps) const {
    const std::size_t m = data.y.size();
    const std::size_t batch = method.rule.batch == 0 ? m : method.rule.batch;
    Point<T> velocity{std::vector<T>(p.w.size())};
    for (std::size_t first = 0; steps != 0; --steps) {
      const std::size_t last = std::min(first + batch, m);
      const Point<T> g = gradient(p, first, last);
      for (std::size_t j = 0; j < p.w.size(); ++j)
        update(p.w[j], velocity.w[j], g.w[j], alpha, true);
      update(p.b, velocity.b, g.b, alpha, mistake == Mistake::decays_b);
      first = last % m;
    }
    return p;
  }
};

struct Variant {
  const char* name;
  Shape shape;
  Method method;
  Mistake twin;
};

template <Binary T>
void descends(const Variant& variant, Mistake mistake) {
  Shape shape = variant.shape;
  shape.max_rows = 50;
  const Sample<T> data = *conditioned_samples<T>(100, shape);
  const Reference exact(data, variant.method);
  const Point<T> start = *parameters(exact);
  const T alpha = *stable_rates(exact);
  const auto steps = *rc::gen::inRange<std::size_t>(1, 30).as("steps");
  const Trainer<T> code{data, variant.method, mistake};
  EXPECT_THAT(code.gradient(start, 0, data.y.size()), is_gradient_of(exact, start));
  EXPECT_THAT(code.descend(start, alpha, 1), is_step_of(exact, start, alpha));
  EXPECT_THAT(code.descend(start, alpha, steps), has_descended(exact, start, alpha, steps));
}

/// Householder QR of [x, 1], or of all its rows but the last.
template <Binary T>
void qr_fits(bool drops_a_row) {
  const Sample<T> data = *samples<T>({.max_rows = 200});
  const Reference exact(data);
  RC_PRE(exact.minimum().unique());
  using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic>;
  using Column = Eigen::Matrix<T, Eigen::Dynamic, 1>;
  const Eigen::Index m = std::ssize(data.y);
  const Eigen::Index n = std::ssize(data.x[0]);
  Matrix design = Matrix::Ones(m, n + 1);
  for (Eigen::Index i = 0; i < m; ++i)
    design.row(i).head(n) = Column::Map(data.x[static_cast<std::size_t>(i)].data(), n);
  if (drops_a_row && m > n + 1) design.row(m - 1).setZero();
  const Column theta = design.householderQr().solve(Column::Map(data.y.data(), m));
  RC_PRE(theta.allFinite());  // A pivot of R can round to zero, and then there is no fit to judge.
  EXPECT_THAT((Point<T>{{theta.data(), theta.data() + n}, theta[n]}), is_fit_of(exact));
}

void expect_a_mismatch(const Property auto& property) {
  EXPECT_THAT(run_property(property, "noshrink=1").report, ::testing::HasSubstr("Expected: is "));
}

template <Binary T>
bool register_methods(const std::string& suite) {
  const Variant variants[]{
      {"Weights", {.weights = true}, {}, Mistake::divides_by_rows},
      {"Ridge", {.ridge = true}, {}, Mistake::penalises_b},
      {"NoIntercept", {.intercept = Intercept::none}, {}, Mistake::moves_b},
      {"MeanConvention", {}, {.convention = Convention::mean}, Mistake::halves_the_cost},
      {"Momentum", {}, {.rule = {.momentum = 0.9}}, Mistake::dampens},
      {"Nesterov", {}, {.rule = {.momentum = 0.9, .nesterov = true}}, Mistake::never_looks_ahead},
      {"Decay", {}, {.rule = {.decay = 0.01}}, Mistake::decays_b},
      {"Batches", {.min_rows = 5}, {.rule = {.batch = 4}}, Mistake::pads_the_last_batch},
  };
  for (const Variant& variant : variants) {
    register_test(suite, variant.name,
                  [=] { check_property([&] { descends<T>(variant, Mistake::none); }); });
    register_test(suite + "WithAFault", variant.name,
                  [=] { expect_a_mismatch([&] { descends<T>(variant, variant.twin); }); });
  }
  register_test(suite, "HouseholderQr", [] { check_property([] { qr_fits<T>(false); }); });
  register_test(suite + "WithAFault", "HouseholderQr",
                [] { expect_a_mismatch([] { qr_fits<T>(true); }); });
  return true;
}

const bool methods_registered =
    register_methods<float>("FloatMethod") && register_methods<double>("DoubleMethod");

}  // namespace
}  // namespace lsqed::testing
