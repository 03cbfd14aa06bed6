#include "rounding.hpp"

#include <cmath>
#include <string>

#include "report/results.hpp"

// lsqed's own cost, gradient and step meet their documented bounds, on sample domains.

namespace lsqed::proofs {
namespace {

// A residual is a fiftieth of the terms that cancel in it. No domain here lets it reach zero, where
// the documented bound of the cost all but vanishes and one bound for all inputs cannot follow.
constexpr Domain near_a_fit{.rows = {1, 8},
                            .x = {1000, 1001},
                            .y = {1000, 1001},
                            .w = {1, 1.001},
                            .b = {19, 20},
                            .alpha = {0.9e-6, 1e-6}};
constexpr Domain far_from_a_fit{.rows = {100, 100},
                                .x = {900, 1000},
                                .y = {1, 2},
                                .w = {0.9, 1},
                                .b = {5, 6},
                                .alpha = {0.9e-6, 1e-6}};
constexpr Domain two_features{.rows = {10, 10},
                              .x = {{8, 10}, {0.02, 0.025}},
                              .y = {20, 25},
                              .w = {{4, 5}, {1600, 2000}},
                              .b = {2, 4},
                              .alpha = {0.008, 0.01}};

template <class Operation, auto Function, Binary F, Domain Inputs>
std::string proved_in(const std::string& place) {
  constexpr Wide share = share_of_documented<Operation, Function, F, Inputs>;
  static_assert(share <= 1, "the proved bound is above the documented one");
  return place + " (" + std::to_string(static_cast<int>(std::ceil(100 * share))) + "% of it)";
}

template <class Operation, auto Function>
Results results_for(const char* name) {
  const auto result = [&](const std::string& place) {
    return Result{name, "its rounding error is within the documented bound", place};
  };
  return {
      result(proved_in<Operation, Function, float, near_a_fit>("float on 1 to 8 rows near a fit")),
      result(proved_in<Operation, Function, double, far_from_a_fit>("double on 100 far from one")),
      result(proved_in<Operation, Function, float, two_features>("float on 10 of two features"))};
}

// The comparison can fail: a cost from the expanded square cancels, and is not within the bound.
constexpr auto expanded_cost = [](auto x, auto y, auto w, auto b) {
  decltype(b) sum{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    const auto fitted = w * x[i] + b;
    sum += fitted * fitted - 2 * fitted * y[i] + y[i] * y[i];
  }
  return sum / (2 * x.size());
};
static_assert(share_of_documented<user::Cost, expanded_cost, float, near_a_fit> > 1);

}  // namespace

Results rounding_proofs() {
  return results_for<user::Cost, own_cost>("cost") +
         results_for<user::Gradient, own_gradient>("gradient") +
         results_for<user::Step, own_step>("step");
}

}  // namespace lsqed::proofs
