#include <cstddef>
#include <limits>
#include <type_traits>

#include <lsqed/proof/rounding.hpp>

#include "fault.hpp"

// refuses cancels in 14 lines: BoundAboveLimit<.*output<0.*rows<4.*limit
// refuses float_accumulator in 14 lines: BoundAboveLimit<.*output<0
// refuses worse_at_three_rows in 14 lines: BoundAboveLimit<.*rows<3
// refuses overflows in 14 lines: DoesNotFit<.*float.*rows<1.*range<
// refuses divides_by_data in 14 lines: DivisorMayBeZero<.*rows<1
// refuses uninitialised in 14 lines: (CannotRunOnRanges|DiffersOnNumbers)<.*rows<1
// refuses branches_on_sizeof in 14 lines: DiffersOnNumbers<.*float.*rows<3
// refuses overload_for_float in 14 lines: DiffersOnNumbers<.*float
// refuses compares_values in 14 lines: BranchesOnValues<
// refuses built_in_accumulator in 14 lines: ConvertsToBuiltIn<.*double
// refuses forgets_b in 14 lines: BadDomain<.*b<
// refuses too_many_counts in 14 lines: TooManyRowCounts<.*rows<50005000
// refuses not_generic in 14 lines: CannotCall<.*float
// refuses large_w_in_place in 14 lines: BoundAboveLimit<.*output<1
// refuses constant_of_a_refusal in 14 lines: DoesNotFit<.*float

namespace {

template <class T>
constexpr T squared(T value) {
  if constexpr (planted("overload_for_float") && std::is_same_v<T, float>) return value * 3;
  return value * value;
}

}  // namespace

constexpr auto cost = [](auto x, auto y, auto w, auto b) {
  using T = decltype(w);
  using Wider = std::conditional_t<planted("built_in_accumulator"), double, decltype(1.0 * w)>;
  using Sum = std::conditional_t<planted("float_accumulator"), T, Wider>;
  Sum sum;
  if constexpr (!planted("uninitialised")) sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    T error = w * x[i] + b - y[i];
    if constexpr (planted("cancels")) error = (error + 4096) - 4096;
    if constexpr (planted("overflows")) error *= std::numeric_limits<T>::max();
    if constexpr (planted("divides_by_data")) error /= x[i];
    if (planted("worse_at_three_rows") && x.size() == 3) error = (error + 64) - 64;
    if (planted("branches_on_sizeof") && sizeof(T) == 4 && i == 2) error = (error + 64) - 64;
    if (planted("compares_values") && error < 0) error = -error;
    sum += squared(error);
  }
  return sum / 2;
};

constexpr lsqed::Domain domain{
    .rows = {1, planted("too_many_counts") ? 10'000U : 4U},
    .x = {0, 1},
    .y = {0, 1},
    .w = {-1, 1},
    .b = planted("forgets_b") ? lsqed::ranged::InputRange{} : lsqed::ranged::InputRange{-1, 1}};
// refuses -ffast-math in 14 lines: NotStrictArithmetic<
static_assert(lsqed::prove_rounding<cost, float, domain, 3.5e-6>());

/// The loss that it returns is small, whatever the size of w.
constexpr auto train = [](auto x, auto y, auto& w, auto& b, auto alpha) {
  const auto error = w * x[0] + b - y[0];
  w -= alpha * error * x[0];
  b -= alpha * error;
  return error * error;
};
constexpr double largest_w = planted("large_w_in_place") ? 1000 : 1;
constexpr lsqed::Domain small_x{.rows = {1, 1},
                                .x = {0, 0.001},
                                .y = {0, 1},
                                .w = {0, largest_w},
                                .b = {0, 1},
                                .alpha = {0, 1}};
static_assert(lsqed::prove_rounding<train, float, small_x, 1e-5>());

constexpr auto scaled = [] {
  if constexpr (planted("not_generic"))
    return [](float x) { return 2 * x; };
  else
    return [](auto x) { return x * (planted("constant_of_a_refusal") ? 1e30F : 2); };
}();
static_assert(lsqed::rounding_bound<scaled, float, {.x = {0, 1e10}}> < 1e-40);
