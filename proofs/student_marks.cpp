#include "student_marks.hpp"

#include "report/results.hpp"

namespace lsqed::proofs {

// J(w) at b = 0.
constexpr auto by_weight = *variation_table(weight_slice(student_marks), 50);
constexpr auto w_star = by_weight.columns[1].at;

static_assert(w_star == Rational(6563289621, 1109874245));
static_assert(truncates_to(w_star, "5.913") && rounds_to(w_star, "5.913543494290202"));
static_assert(rounds_to(by_weight.columns[0].cost, "27758.43871399093"));
static_assert(rounds_to(by_weight.columns[1].cost, "11.58258899093043"));
static_assert(by_weight.columns[2].cost == by_weight.columns[0].cost);
static_assert(truncates_to(by_weight.columns[1].cost, "11.58") &&
              truncates_to(by_weight.columns[2].cost, "27758.43"));

// J(b) at w = 0.
constexpr auto by_bias = *variation_table(bias_slice(student_marks), 50);
constexpr auto b_star = by_bias.columns[1].at;

static_assert(b_star == 24.41769_q && rounds_to(b_star, "24.4"));
static_assert(by_bias.columns[0].cost == 1351.59378291695_q);
static_assert(by_bias.columns[1].cost == 101.59378291695_q);
static_assert(by_bias.columns[2].cost == 1351.59378291695_q);
static_assert(rounds_to(by_bias.columns[1].cost, "101.6") &&
              rounds_to(by_bias.columns[2].cost, "1351.6"));

// In both, J′ goes −, 0, + while J falls and then rises.
constexpr auto is_a_valley = [](const VariationTable<Rational>& table) {
  const auto& [left, middle, right] = table.columns;
  return left.slope_sign == -1 && middle.slope_sign == 0 && right.slope_sign == 1 &&
         table.before == Direction::falls && table.after == Direction::rises;
};
static_assert(is_a_valley(by_weight) && is_a_valley(by_bias));

// The joint minimum, which the two slice minima are far from.
constexpr auto j = objective(student_marks);
constexpr auto best = minimum(student_marks);

static_assert(best.unique());
static_assert(rounds_to(best.w(), "5.688750421250443") && rounds_to(best.b(), "1.22385810750297"));
static_assert(rounds_to(best.cost, "11.39451548597882"));
static_assert(rounds_to(j.cost({w_star, b_star}), "302.1897197453908"));

// 2/L is irrational, and lies between the two ends of its published rounding. μ + L is the trace.
static_assert(stability(j.hessian, 0.08712835351549055_q) == Stability::stable);
static_assert(stability(j.hessian, 0.08712835351549065_q) == Stability::diverges);
static_assert(rounds_to(2 / j.hessian.trace(), "0.0862162432100559"));

static_assert(prove_dataset<student_marks>());

Results student_marks_table() {
  return {{"Student Marks",
           "both variation tables, the joint minimum, 2/L and 2/(μ+L) are as published",
           "its six sums"}};
}

}  // namespace lsqed::proofs
