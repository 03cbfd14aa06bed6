#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// refuses one_row_too_many in 14 lines: DoesNotFit<.*rows<12.*range<0\w*, 2414739600
// refuses signed_sum_over_size_t in 14 lines: DoesNotFit<.*unsigned.*range<-4096
// refuses negative_divisor_of_size_t in 14 lines: DoesNotFit<.*unsigned.*range<-\d+\w*, -1
// refuses no_guard in 14 lines: DivisorMayBeZero<.*rows<2
// refuses guards_another_value in 14 lines: DivisorMayBeZero<
// refuses shifts_before_widening in 14 lines: DoesNotFit<.*int[,;].*rows<2
// refuses shifts_too_far in 14 lines: ShiftOutOfRange<.*int[,;].*range<32
// refuses narrows in 14 lines: DoesNotFit<.*short.*rows<9.*range<0\w*, 36855
// refuses unused_product in 14 lines: DoesNotFit<.*int[,;]
// refuses overflows_behind_the_guard in 14 lines: DoesNotFit<.*int[,;]
// refuses built_in_cast in 14 lines: ConvertsToBuiltIn<.*long
// refuses halves_in_double in 14 lines: ConvertsToBuiltIn<.*double
// refuses branches_in_each_row in 14 lines: BranchesOnValues<
// refuses range_past_the_type in 14 lines: BadDomain<.*y<

constexpr auto fit = [](auto x, auto y) {
  using T = decltype(+x[0]);
  using Wide = std::common_type_t<T, std::int64_t>;
  T sx{}, sy{}, sxx{}, sxy{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    if (planted("branches_in_each_row") && x[i] > 4000) continue;
    sx += x[i];
    sy += y[i];
    sxx += x[i] * x[i];
    sxy += x[i] * y[i];
  }
  const int m = static_cast<int>(x.size());
  if constexpr (planted("narrows")) sx = lsqed::cast<std::int16_t>(sx);
  if constexpr (planted("unused_product")) static_cast<void>(sxx * sxx);
  if constexpr (planted("built_in_cast")) {
    const std::int64_t wider = sxx;
    sxx = wider;
  }
  if constexpr (planted("halves_in_double")) sy = static_cast<int>(sy * 0.5);
  const T spread = m * sxx - sx * sx;
  const T rise = (m * sxy >> 1) - (sx * sy >> 1);
  if (!planted("no_guard") && (planted("guards_another_value") ? sxx : spread) == 0)
    return std::pair<Wide, T>{0, planted("overflows_behind_the_guard") ? sxx * 256 : T{}};
  Wide w = (Wide(rise) << 9) / spread;
  if constexpr (planted("shifts_before_widening")) w = (rise << 9) / spread;
  if constexpr (planted("shifts_too_far")) w = rise >> (16 * m);
  if (planted("negative_divisor_of_size_t") && spread < 0) w = x.size() / spread;
  if constexpr (planted("signed_sum_over_size_t")) sy = sy / x.size();
  return std::pair<Wide, T>{w, sy / m};
};

constexpr lsqed::Domain domain{.rows = {2, planted("one_row_too_many") ? 12U : 11U},
                               .x = {0, 4095},
                               .y = {-2048, planted("range_past_the_type") ? 1e10 : 2047}};
static_assert(lsqed::prove_no_overflow<fit, std::int32_t, domain>());
