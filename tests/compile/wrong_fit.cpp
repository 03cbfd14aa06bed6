#include <lsqed/lsqed.hpp>

#include "fits.hpp"

// refuses xx_for_xy in 14 lines: CounterExample<.*weight<0>.*x<\d, \d>.*y<\d, \d>.*got\{.*want\{
// refuses bias_sign in 14 lines: CounterExample<.*bias
// refuses ninth_row_skipped in 14 lines: CounterExample<.*x<(\d, ){8}\d>
// refuses long_table_cut in 14 lines: WrongWhenRun<.*double.*rows<131
// refuses wants_three_rows in 14 lines: CounterExample<.*x<\d, \d>
// refuses tolerance in 14 lines: not with a tolerance
// refuses guards_the_sum in 14 lines: compares values
// refuses divides_by_sum_of_x in 14 lines: divides by data that may be zero
// refuses divides_by_first_gap in 14 lines: divides by data that may be zero
// refuses mixed_divisors in 14 lines: CounterExample<.*weight<0>
// refuses shift_kept in 14 lines: CounterExample<.*bias
// refuses unweighted_means in 14 lines: CounterExample<.*u<\d, \d>
// refuses ridge_times_rows in 14 lines: CounterExample<.*lambda<\d>
// refuses ratio_of_sums in 14 lines: CounterExample<.*weight<0>
// refuses features_one_at_a_time in 14 lines: CounterExample<.*weight<0>
// refuses pivots_on_covariance in 14 lines: divides by data that may be zero
// refuses every_count_of_a_loop in 14 lines: not proved for all row counts

constexpr bool is_weighted = planted("unweighted_means") || planted("ridge_times_rows");
constexpr bool is_plane = planted("features_one_at_a_time") || planted("pivots_on_covariance");

// right_fits.cpp proves them all, so a fault needs only the function that it is planted in.
constexpr auto subject = [] {
  if constexpr (planted("mixed_divisors"))
    return fits::two_passes;
  else if constexpr (planted("shift_kept"))
    return fits::shifted;
  else if constexpr (is_weighted)
    return fits::weighted_ridge;
  else if constexpr (planted("ratio_of_sums"))
    return fits::through_origin;
  else if constexpr (is_plane)
    return fits::two_features;
  else
    return fits::from_sums;
}();

constexpr lsqed::Coverage scope{
    .rows = 9,
    .features = is_plane ? 2 : 1,
    .weights = is_weighted,
    .ridge = is_weighted,
    .intercept = planted("ratio_of_sums") ? lsqed::Intercept::none : lsqed::Intercept::fitted,
    .every_row_count = planted("every_count_of_a_loop")};
static_assert(lsqed::prove_fit<subject, scope>());
