#include "runtime/table/scan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <lsqed/exact/decimal.hpp>

#include "runtime/kernel/highway.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/table/scan.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lsqed::runtime::HWY_NAMESPACE {
namespace {

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && !HWY_HAVE_SCALABLE && \
    __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::FixedTag<std::uint8_t, 16> sixteen;

HWY_INLINE auto load(auto tag, const char* text) {
  return hn::LoadU(tag, reinterpret_cast<const std::uint8_t*>(text));
}

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint8_t stored[8];  // Highway may write this many, however few the lanes.
  hn::StoreMaskBits(tag, mask, stored);
  hwy::UnsignedFromSize<hn::MaxLanes(Tag()) / 8> bits = 0;
  std::memcpy(&bits, stored, sizeof bits);
  return bits;
}

std::size_t find_ends(std::string_view text, char separator, std::int32_t* ends) {
  constexpr hn::CappedTag<std::uint8_t, 64> bytes;
  const auto wanted = hn::Set(bytes, static_cast<std::uint8_t>(separator));
  std::int32_t* next = ends;
  for (std::size_t start = 0; start < text.size(); start += 64) {
    std::uint64_t found = 0;
    for (std::size_t i = 0; i < 64; i += hn::Lanes(bytes)) {
      const auto c = load(bytes, &text[start] + i);
      const auto odd = hn::Or(hn::Lt(c, hn::Set(bytes, ' ')), hn::Eq(c, hn::Set(bytes, '"')));
      found |= bits_of(bytes, hn::Or(hn::Eq(c, wanted), odd)) << i;
    }
    // Four at a time, needed or not, so that the branch is easier to predict.
    std::int32_t* const stop = next + std::popcount(found);
    for (; next < stop; next += 4) {
      for (std::size_t k = 0; k < 4; ++k, found &= found - 1)
        next[k] = static_cast<std::int32_t>(start) + std::countr_zero(found);
    }
    next = stop;
  }
  while (next != ends && static_cast<std::size_t>(next[-1]) >= text.size()) --next;
  return static_cast<std::size_t>(next - ends);
}

/// A bit for each of the 16 characters before `stop`, set where it is not a digit.
HWY_INLINE std::uint64_t non_digits_before(const char* stop) {
  const auto digits = hn::Sub(load(sixteen, stop - 16), hn::Set(sixteen, '0'));
  return bits_of(sixteen, hn::Gt(digits, hn::Set(sixteen, 9)));
}

/// Picks the low four bits of each of the last `count` bytes, for a count from −16 to 32.
HWY_INLINE auto last_digits(std::ptrdiff_t count) {
  alignas(64) static constexpr auto window = [] {
    std::array<char, 64> all{};
    std::fill(all.begin() + 32, all.end(), 0x0F);
    return all;
  }();
  return load(sixteen, window.data() + 16 + count);
}

/// The value of up to 16 digits that end at `stop`. All but the last `places` stand a character
/// further back, before a point.
HWY_INLINE std::uint64_t value_before(const char* stop, std::ptrdiff_t count,
                                      std::ptrdiff_t places) {
  constexpr hn::Repartition<std::uint16_t, decltype(sixteen)> twos;
  constexpr hn::Repartition<std::uint32_t, decltype(sixteen)> fours;
  constexpr hn::Repartition<std::uint64_t, decltype(sixteen)> eights;
  const auto after_point = last_digits(places);
  const auto before_point = hn::AndNot(after_point, last_digits(count));
  const auto digits = hn::Or(hn::And(load(sixteen, stop - 16), after_point),
                             hn::And(load(sixteen, stop - 17), before_point));
  // Each product adds ten, a hundred or ten thousand times a group of digits to the next group.
  const auto by_two =
      hn::ShiftRight<8>(hn::Mul(hn::BitCast(twos, digits), hn::Set(twos, 10 << 8 | 1)));
  const auto by_four =
      hn::ShiftRight<16>(hn::Mul(hn::BitCast(fours, by_two), hn::Set(fours, 100 << 16 | 1)));
  const auto by_eight = hn::Add(hn::MulEven(by_four, hn::Set(fours, 10'000)),
                                hn::ShiftRight<32>(hn::BitCast(eights, by_four)));
  return hn::GetLane(by_eight) * 100'000'000 + hn::GetLane(hn::Shuffle01(by_eight));
}

/// For fields of up to `Width` characters after the sign.
template <std::ptrdiff_t Width>
HWY_NOINLINE std::size_t read_up_to(FieldColumn column, std::size_t row, std::size_t rows,
                                    char point, ShortDecimal* numbers) {
  for (; row < rows; ++row) {
    const char* const stop = column.stop(row);
    const bool negative = *column.first(row) == '-';
    const std::ptrdiff_t length = stop - column.first(row) - (negative ? 1 : 0);
    if (length < 1 || length > Width) break;
    std::uint64_t others = non_digits_before(stop);
    if (Width > 16) others = others << 16 | non_digits_before(stop - 16);
    others >>= Width - length;
    std::ptrdiff_t count = length, places = length;
    if (others != 0) {
      places = --count - std::countr_zero(others);
      if ((others & (others - 1)) != 0 || stop[-places - 1] != point || places == 0) break;
    }
    if (Width > 16 && count > Decimal::short_digits) break;
    std::uint64_t significand = value_before(stop, count, places);
    if (Width > 16)
      significand += value_before(stop - 16, count - 16, places - 16) * detail::powers_of_ten[16];
    numbers[row] = {significand, others != 0 ? -static_cast<int>(places) : 0, negative,
                    others != 0};
  }
  return row;
}

std::size_t read_numbers(const FieldColumn& column, std::size_t first, std::size_t rows, char point,
                         ShortDecimal* numbers) {
  first = read_up_to<16>(column, first, rows, point, numbers);
  return read_up_to<32>(column, first, rows, point, numbers);
}

Scan loops() { return {find_ends, read_numbers}; }
#else
Scan loops() { return {}; }
#endif

}  // namespace
}  // namespace lsqed::runtime::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lsqed::runtime {

Scan best_scan() { return kernel::LSQED_DISPATCH(loops)(); }

}  // namespace lsqed::runtime
#endif
