#include "datasets.hpp"
#include "report/results.hpp"

// Descent, run by the compiler.

namespace lsqed::proofs {

struct ExactDescentApproaches {
  static constexpr const char* name = "exact descent approaches the minimum";
  static constexpr const char* statement =
      "from zero at α = 1/(2 + ⌊trace H⌋), J and the distance to θ* fall at each of 4 steps";

  static constexpr bool hypothesis(const DatasetSetting auto& s) {
    return !is_zero(s.facts().minimum.theta);
  }

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    const auto& j = s.facts().objective;
    const auto& best = s.facts().minimum.theta;
    const Rational trace = j.hessian.trace();
    const Rational alpha(1, 2 + trace.numerator() / trace.denominator());
    decltype(j.c) theta(j.size());
    for (int step = 0; step < 4; ++step) {
      const auto next = j.step(theta, alpha);
      claim.less(j.cost(next), j.cost(theta));
      claim.less(dot(next - best, next - best), dot(theta - best, theta - best));
      theta = next;
    }
  }
};

template <int Thousandths, Outcome Expected>
struct DescentInDoubles {
  static constexpr const char* name = Expected == Outcome::converged
                                          ? "descent in doubles converges"
                                          : "descent in doubles diverges";
  static constexpr const char* statement =
      Expected == Outcome::converged
          ? "below 2/L it reaches the nearest minimiser to 8 digits, and says so"
          : "above 2/L it stops before it overflows, and says so";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    const auto run = descend(s.facts().moments, 0.0, 0.0, Thousandths / 1000.0);
    const Accuracy accuracy(s.facts().moments, s.facts().minimum.theta);
    claim.that(run.outcome == Expected);
    claim.that(accuracy.accepts(join<Rational, 1>(run.w, run.b), 8) ==
               (Expected == Outcome::converged));
  }
};

struct StalledIsNotConverged {
  static constexpr const char* name = "a stalled run is not converged";
  static constexpr const char* statement =
      "the cost stops changing far from the minimum, and the run says that it is not there";

  static constexpr void check(DatasetSetting auto& s, Claims& claim) {
    const auto run = descend(s.facts().moments, 0.0, 0.0, 3e-19, {.steps = 200});
    const auto& j = s.facts().objective;
    const auto theta = join<Rational, 1>(run.w, run.b);
    claim.less(j.cost(theta) - j.cost(j.step(theta, Rational(3e-19))), ten_to_the<Integer>(-20));
    claim.less(10 * s.facts().minimum.cost, j.cost(theta));
    claim.that(run.outcome == Outcome::out_of_steps);
  }
};

constexpr auto exact_runs = in_each(boost::hana::basic_tuple<ExactDescentApproaches>{}, datasets);
static_assert(AllHold<exact_runs>());

constexpr boost::hana::basic_tuple<
    Proof<DescentInDoubles<125, Outcome::converged>, Named<noisy, "noisy line">>,
    Proof<DescentInDoubles<125, Outcome::converged>, Named<constant_x, "constant x">>,
    Proof<DescentInDoubles<200, Outcome::diverged>, Named<noisy, "noisy line">>,
    Proof<StalledIsNotConverged, Named<timestamps, "timestamps">>>
    rounded_runs{};
static_assert(AllHold<rounded_runs>());

Results descent_runs() { return results_of(exact_runs) + results_of(rounded_runs); }

}  // namespace lsqed::proofs
