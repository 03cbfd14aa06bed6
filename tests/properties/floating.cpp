// The library in float and double, against the exact reference. Each property is also run on a
// model with a fault, where it must fail.

#include <algorithm>
#include <concepts>
#include <limits>
#include <string>
#include <vector>

#include <lsqed/exact/text.hpp>
#include <lsqed/testing/testing.hpp>

#include "library.hpp"
#include "register.hpp"

namespace lsqed::testing {
namespace {

/// The cap on L/μ where descent has to arrive. Beyond it, rounding in float hides most of the way.
template <Binary T>
constexpr double max_condition = std::same_as<T, float> ? 100 : 1000;

/// More digits than any T has, so that `descend` goes on for as long as θ moves.
constexpr int never_enough = 60;

/// RapidCheck prints the inputs; these print the two sides, which have hundreds of digits.
::testing::AssertionResult at_most(const BigRational& value, const BigRational& bound) {
  if (value <= bound) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << as<double>(value) << " exceeds " << as<double>(bound);
}

::testing::AssertionResult no_longer(const ExactVector& v, const BigRational& bound) {
  return at_most(dot(v, v), square(bound)) << " (squared lengths)";
}

/// A case: data, the library on it, and what may be drawn for it.
template <Binary T>
struct Case {
  Reference<T> exact;
  Library<T> library;

  Case(const rc::Gen<Sample<T>>& data, Fault fault, Summation summation = Summation::plain_loop)
      : exact(*data, {.summation = summation}), library{exact, fault} {}

  Point<T> any_point() const { return *parameters(exact); }
  T any_rate() const { return *stable_rates(exact); }
  BigRational cost(const ExactVector& theta) const {
    return BigRational(library.cost(exact.rounded(theta)));
  }
  /// The θ that T can hold.
  ExactVector held(const ExactVector& theta) const { return as<BigRational>(as<T>(theta)); }
  ExactVector on_axis(std::size_t k, const BigRational& t) const {
    ExactVector theta(exact.objective().size());
    theta[k] = t;
    return held(theta);
  }
  std::size_t any_weight() const {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, bias())).as("k");
  }
  std::size_t bias() const { return exact.moments().ones(); }
};

template <Binary T>
void cost_is_within_its_bound(Fault fault) {
  const Case<T> c(samples<T>(), fault);
  const Point<T> p = c.any_point();
  EXPECT_THAT(c.library.cost(p), is_cost_of(c.exact, p));
  const ExactVector theta = c.exact.exact(p);
  EXPECT_TRUE(at_most(magnitude(c.cost(theta) - c.exact.objective().cost(theta)),
                      c.exact.cost_error(theta)));
}

template <Binary T>
void gradient_is_within_its_bound(Fault fault) {
  const Case<T> c(samples<T>(), fault);
  const Point<T> p = c.any_point();
  EXPECT_THAT(c.library.gradient(p), is_gradient_of(c.exact, p));
}

template <Binary T>
void step_is_within_its_bound(Fault fault) {
  const Case<T> c(samples<T>(), fault);
  const Point<T> p = c.any_point();
  const T alpha = c.any_rate();
  EXPECT_THAT(c.library.step(p, alpha), is_step_of(c.exact, p, alpha));
}

enum class Along { w, b, both };

template <Binary T, Along Axis>
void is_convex(Fault fault) {
  const Case<T> c(samples<T>(), fault);
  ExactVector p = c.exact.exact(c.any_point()), q = c.exact.exact(c.any_point());
  if (Axis != Along::both) {
    const std::size_t k = Axis == Along::w ? c.any_weight() : c.bias();
    p = c.on_axis(k, p[k]);
    q = c.on_axis(k, q[k]);
  }
  const BigRational t((*convex_weights<T>()).value);
  const ExactVector between = t * p + (1 - t) * q, held = c.held(between);
  const auto highest = [&](const ExactVector& v) { return c.cost(v) + c.exact.cost_error(v); };
  const auto& j = c.exact.objective();
  const BigRational moved = magnitude(j.cost(held) - j.cost(between));
  EXPECT_TRUE(at_most(c.cost(held) - c.exact.cost_error(held) - moved,
                      t * highest(p) + (1 - t) * highest(q)));
}

/// A case, one of its slices, and the points at t* and on either side. These are as close as a
/// random first try and doubling allow, given that rounding must not be able to hide the change.
template <Binary T>
struct Bracket : Case<T> {
  std::size_t k;
  ExactVector left, middle, right;

  Bracket(Fault fault, Along axis)
      : Case<T>(rc::gen::map(samples<T>(), with_curvature).as("sample"), fault),
        k(axis == Along::w ? this->any_weight() : this->bias()) {
    const auto slice = this->exact.objective().slice(k);
    const BigRational critical = *slice.critical_point();
    const auto order = binary_order(fraction<BigInteger>(slice.cost_at_zero / slice.curvature));
    const int closer = *rc::gen::inRange(-4, FloatFormat<T>::digits / 2).as("closer");
    middle = this->on_axis(k, critical);
    const BigRational bottom = slice.cost(middle[k]) + this->exact.cost_error(middle);
    const auto is_clear = [&](const ExactVector& side) {
      return slice.cost(side[k]) - this->exact.cost_error(side) > bottom &&
             magnitude(slice.slope(side[k])) > this->exact.gradient_error(side)[k];
    };
    BigRational delta = shifted(Fraction<BigInteger>{1}, order / 2 - closer);
    for (;; delta *= 2) {
      left = this->on_axis(k, critical - delta);
      right = this->on_axis(k, critical + delta);
      if (is_clear(left) && is_clear(right)) return;
    }
  }

  BigRational slope(const ExactVector& theta) const {
    return this->exact.exact(this->library.gradient(this->exact.rounded(theta)))[k];
  }

  /// A column of zeros has no critical point.
  static Sample<T> with_curvature(Sample<T> sample) {
    for (std::size_t j = 0; j < sample.x[0].size(); ++j)
      if (std::ranges::all_of(sample.x, [=](const auto& row) { return row[j] == 0; }))
        sample.x[0][j] = 1;
    return sample;
  }
};

template <Binary T, Along Axis>
void slope_changes_sign(Fault fault) {
  const Bracket<T> c(fault, Axis);
  EXPECT_LT(c.slope(c.left).sign(), 0);
  EXPECT_GT(c.slope(c.right).sign(), 0);
  // T seldom holds t* itself, and the slope at the nearest T is not quite zero.
  const BigRational unavoidable = magnitude(c.exact.objective().gradient(c.middle)[c.k]);
  EXPECT_TRUE(
      at_most(magnitude(c.slope(c.middle)), unavoidable + c.exact.gradient_error(c.middle)[c.k]));
}

template <Binary T, Along Axis>
void cost_falls_then_rises(Fault fault) {
  const Bracket<T> c(fault, Axis);
  EXPECT_GT(c.cost(c.left), c.cost(c.middle));
  EXPECT_LT(c.cost(c.middle), c.cost(c.right));
}

/// A point some way into a descent, and the one after it.
template <Binary T>
struct Step : Case<T> {
  T alpha = this->any_rate();
  ExactVector from, to;

  Step(const rc::Gen<Sample<T>>& data, Fault fault) : Case<T>(data, fault) {
    Point<T> p = this->any_point();
    for (int earlier = *rc::gen::inRange(0, 40).as("earlier steps"); earlier != 0; --earlier)
      p = this->library.step(p, alpha);
    from = this->exact.exact(p);
    to = this->exact.exact(this->library.step(p, alpha));
  }
};

template <Binary T>
void descent_never_raises_the_cost(Fault fault) {
  const Step<T> c(samples<T>(), fault);
  const auto& j = c.exact.objective();
  const ExactVector step_error = c.exact.step_error(c.from, c.alpha);
  auto sizes = j.hessian;
  sizes.entries = absolute(sizes.entries);
  const BigRational allowed =
      dot(absolute(j.gradient(j.step(c.from, BigRational(c.alpha)))), step_error) +
      quadratic_form(sizes, step_error) / 2;
  EXPECT_TRUE(at_most(j.cost(c.to) - j.cost(c.from), allowed));
}

template <Binary T>
void descent_contracts_at_the_predicted_rate(Fault fault) {
  const Step<T> c(conditioned_samples<T>(max_condition<T>), fault);
  const ExactVector& best = c.exact.minimum().theta;
  EXPECT_TRUE(no_longer(c.to - best, c.exact.contraction(c.alpha) * norm_above(c.from - best) +
                                         norm_above(c.exact.step_error(c.from, c.alpha))));
}

/// A run of the predicted number of steps.
template <Binary T>
struct Arrival {
  Point<T> start;
  T alpha;
  std::size_t steps;
  Point<T> end;
  BigRational radius;

  explicit Arrival(const Case<T>& c)
      : start(c.any_point()),
        alpha(c.any_rate()),
        steps(c.exact.predicted_steps(alpha)),
        end(c.library.descend(start, alpha, steps, never_enough).end),
        radius(c.exact.descent_error(c.exact.exact(start), alpha, steps)) {}
};

template <Binary T>
void expect_arrival(const rc::Gen<Sample<T>>& data, Fault fault) {
  const Case<T> c(data, fault, Summation::moments);
  const Arrival<T> run(c);
  EXPECT_THAT(run.end, has_descended(c.exact, run.start, run.alpha, run.steps));

  // It must also say so, for as many digits as the bound guarantees.
  const Accuracy accuracy(c.exact.moments(),
                          c.exact.minimum().nearest_to(c.exact.exact(run.start)));
  int digits = 17;
  for (std::size_t k = 0; k < accuracy.target().size(); ++k)
    while (digits != 0 && accuracy.tolerance(k, digits) < run.radius) --digits;
  if (digits == 0) return;
  EXPECT_EQ(c.library.descend(run.start, run.alpha, run.steps, digits).outcome, Outcome::converged)
      << "to " << digits << " digits";
}

template <Binary T>
void descent_arrives_in_the_predicted_steps(Fault fault) {
  expect_arrival<T>(conditioned_samples<T>(max_condition<T>), fault);
}

template <Binary T>
void singular_descent_reaches_the_nearest_minimiser(Fault fault) {
  expect_arrival<T>(singular_samples<T>(max_condition<T>), fault);
}

template <Binary T>
void different_starts_reach_one_minimum(Fault fault) {
  const Case<T> c(conditioned_samples<T>(max_condition<T>), fault, Summation::moments);
  const Arrival<T> one(c), other(c);
  EXPECT_TRUE(
      no_longer(c.exact.exact(one.end) - c.exact.exact(other.end), one.radius + other.radius));
}

/// On any data, however ill-conditioned. Half a unit in digit d is from 1/2 to 5 times 10⁻ᵈ of the
/// value, which judges the outcome without the library's own test of digits.
template <Binary T>
void descent_says_whether_it_arrived(Fault fault) {
  const Case<T> c(samples<T>(), fault, Summation::moments);
  const Point<T> start = c.any_point();
  const T alpha = c.any_rate();
  const int digits = *rc::gen::inRange(1, std::numeric_limits<T>::digits10).as("digits");
  const Run<T> run = c.library.descend(start, alpha, 200, digits);
  const ExactVector limit = c.exact.minimum().nearest_to(c.exact.exact(start));
  const ExactVector error =
      ten_to_the<BigInteger>(digits) * absolute(c.exact.exact(run.end) - limit);
  bool surely_short = false, surely_there = true;
  for (std::size_t k = 0; k < limit.size(); ++k) {
    surely_short = surely_short || (limit[k] != 0 && error[k] > 5 * magnitude(limit[k]));
    surely_there = surely_there && 2 * error[k] <= magnitude(limit[k]);
  }
  EXPECT_NE(run.outcome, Outcome::diverged);
  EXPECT_FALSE(surely_short && run.outcome == Outcome::converged) << run.end;
  EXPECT_FALSE(surely_there && run.outcome != Outcome::converged) << run.end;
}

template <Binary T>
void descent_diverges_above_the_limit(Fault fault) {
  const Case<T> c(
      rc::gen::oneOf(conditioned_samples<T>(1e6), singular_samples<T>(1e6)).as("sample"), fault,
      Summation::moments);
  const Point<T> start = *unstable_starts(c.exact);
  const T alpha = *unstable_rates(c.exact);
  const Run<T> run = c.library.descend(start, alpha, 10'000, 0);
  const auto& j = c.exact.objective();
  EXPECT_EQ(run.outcome, Outcome::diverged);
  EXPECT_LT(run.steps, 10'000U);
  EXPECT_TRUE(at_most(2 * j.cost(c.exact.exact(start)), j.cost(c.exact.exact(run.end))));
}

struct Listed {
  const char* name;
  void (*property)(Fault);
  std::vector<Fault> caught;
};

template <Binary T>
bool register_formulas(const std::string& suite) {
  using enum Fault;
  const Listed list[]{
      {"CostIsWithinItsBound", cost_is_within_its_bound<T>, {cost_slightly_high}},
      {"GradientIsWithinItsBound", gradient_is_within_its_bound<T>, {gradient_slightly_high}},
      {"StepIsWithinItsBound", step_is_within_its_bound<T>, {step_too_short}},
      {"ConvexInW", is_convex<T, Along::w>, {cost_concave}},
      {"ConvexInB", is_convex<T, Along::b>, {cost_concave}},
      {"ConvexInBoth", is_convex<T, Along::both>, {cost_concave}},
      {"SlopeChangesSignAtW", slope_changes_sign<T, Along::w>, {gradient_negated}},
      {"SlopeChangesSignAtB", slope_changes_sign<T, Along::b>, {gradient_negated}},
      {"CostFallsThenRisesInW", cost_falls_then_rises<T, Along::w>, {cost_flat}},
      {"CostFallsThenRisesInB", cost_falls_then_rises<T, Along::b>, {cost_flat}},
      {"DescentNeverRaisesTheCost", descent_never_raises_the_cost<T>, {step_too_long}},
      {"DescentContracts", descent_contracts_at_the_predicted_rate<T>, {step_too_short}},
      {"DescentArrives",
       descent_arrives_in_the_predicted_steps<T>,
       {stops_halfway, never_converged}},
      {"StartsReachOneMinimum", different_starts_reach_one_minimum<T>, {stops_halfway}},
      {"SingularDescentArrives",
       singular_descent_reaches_the_nearest_minimiser<T>,
       {drifts_to_zero}},
      {"DescentSaysWhetherItArrived",
       descent_says_whether_it_arrived<T>,
       {always_converged, never_converged}},
      {"DescentDiverges", descent_diverges_above_the_limit<T>, {never_converged}},
  };
  for (const Listed& entry : list) {
    register_test(suite, entry.name, [=] { check_property([&] { entry.property(none); }); });
    register_test(suite + "WithAFault", entry.name, [=] {
      for (const Fault fault : entry.caught) {
        const PropertyResult result = run_property([&] { entry.property(fault); }, "noshrink=1");
        EXPECT_THAT(result.report, ::testing::HasSubstr("floating.cpp:")) << "no assertion failed";
      }
    });
  }
  return true;
}

const bool formulas_registered =
    register_formulas<float>("Float") && register_formulas<double>("Double");

}  // namespace
}  // namespace lsqed::testing
