#include <type_traits>

#include <lsqed/lsqed.hpp>

#include "streams.hpp"

// refuses remove_forgets_a_sum in 14 lines: CounterExample<.*after_removing_first_row
// refuses divides_by_sum_of_x in 14 lines: divides by data that may be zero
// refuses stops_at_2000_rows in 14 lines: NoInduction<.*next_row
// refuses old_mean_twice in 14 lines: CounterExample<.*weight<0>
// refuses no_between_term in 14 lines: CounterExample<.*after_merging
// refuses last_row_unguarded in 14 lines: divides by zero
// refuses empty_merge_unguarded in 14 lines: divides by zero
// refuses forgets_one_row_left in 14 lines: CounterExample<.*after_removing_first_row
// refuses merge_drops_one_row in 14 lines: CounterExample<.*after_merging
// refuses stale_cache in 14 lines: WrongWhenRun<.*after_removing_first_row
// refuses fit_changes_a_sum in 14 lines: WrongWhenRun<
// refuses whole_count in 14 lines: the count too
// refuses zero_weight_unguarded in 14 lines: divides by data that may be zero
// refuses forgets in 14 lines: CounterExample<.*lambda<\d>
// refuses gain_lacks_one in 14 lines: not proved for all row counts|CounterExample<
// refuses state_hidden in 14 lines: listed by state
// refuses no_invariant in 14 lines: Give an invariant
// refuses wrong_invariant in 14 lines: NoInduction<.*first_row

namespace {

constexpr bool is_welford = planted("old_mean_twice") || planted("no_between_term") ||
                            planted("last_row_unguarded") || planted("empty_merge_unguarded") ||
                            planted("forgets_one_row_left") || planted("merge_drops_one_row");
constexpr bool is_cached = planted("stale_cache") || planted("fit_changes_a_sum");
constexpr bool is_recursive =
    planted("forgets") || planted("gain_lacks_one") || planted("state_hidden");
constexpr bool is_scaled = planted("no_invariant") || planted("wrong_invariant");

// right_fits.cpp proves them all, so a fault needs only the line that it is planted in.
template <class T>
constexpr auto chosen() {
  if constexpr (is_welford)
    return streams::RealCount<T>{};
  else if constexpr (is_cached)
    return streams::Cached<T>{};
  else if constexpr (planted("whole_count"))
    return streams::WholeCount<T>{};
  else if constexpr (planted("zero_weight_unguarded"))
    return streams::Weighted<T>{};
  else if constexpr (is_recursive)
    return streams::RecursiveLine<T>{};
  else if constexpr (is_scaled)
    return streams::Scaled<T>{};
  else
    return streams::Sums<T>{};
}
template <class T>
using Subject = decltype(chosen<T>());

constexpr auto invariant = [] {
  if constexpr (planted("wrong_invariant"))
    return streams::scaled_invariant;
  else
    return lsqed::user::Absent{};
}();

constexpr lsqed::Coverage scope{
    .rows = 4,
    .weights = planted("zero_weight_unguarded"),
    .ridge = is_recursive,
    .intercept = is_recursive ? lsqed::Intercept::penalised : lsqed::Intercept::fitted,
    .every_row_count =
        planted("stops_at_2000_rows") || planted("whole_count") || planted("no_invariant")};
static_assert(lsqed::prove_stream<Subject, scope, invariant>());

}  // namespace
