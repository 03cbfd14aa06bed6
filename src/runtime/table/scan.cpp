#include "runtime/table/scan.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <iterator>
#include <numeric>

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
constexpr hn::CappedTag<std::uint8_t, 64> bytes;
constexpr hn::RebindToSigned<decltype(bytes)> small_numbers;
constexpr hn::Repartition<std::int64_t, decltype(bytes)> words;
using Bytes = hn::Vec<decltype(bytes)>;
using Words = hn::Vec<decltype(words)>;

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint8_t stored[8];  // Highway may write this many, however few the lanes.
  hn::StoreMaskBits(tag, mask, stored);
  hwy::UnsignedFromSize<hn::MaxLanes(Tag()) / 8> bits = 0;
  std::memcpy(&bits, stored, sizeof bits);
  return bits;
}

/// Follows quotes through a text, 64 bytes at a time, with a bit for each byte.
class Quotes {
 public:
  /// The ends that are outside quotes, up to the first quote that does not simply enclose a field.
  HWY_INLINE std::uint64_t outside(std::uint64_t separators, std::uint64_t controls,
                                   std::uint64_t quotes) {
    std::uint64_t ends = separators | controls;
    if ((quotes | is_inside_ | has_closed_) != 0) {
      std::uint64_t inside = quotes ^ is_inside_;  // Becomes the parity of the quotes so far.
      for (int step = 1; step < 64; step *= 2) inside ^= inside << step;
      ends &= ~inside;
      const std::uint64_t opening = quotes & inside;
      const std::uint64_t closing = quotes & ~inside;
      const std::uint64_t opens_late = opening & ~(ends << 1 | has_ended_);
      const std::uint64_t closes_early = (closing << 1 | has_closed_) & ~ends;
      faults_ = opens_late | closes_early | (inside & controls & ~separators);
      ends &= (faults_ - 1) & ~faults_;
      is_inside_ = inside >> 63;
      has_closed_ = closing >> 63;
    }
    has_ended_ = ends >> 63;
    return ends;
  }

  bool are_simple() const { return faults_ == 0; }

 private:
  std::uint64_t faults_ = 0;
  // Each is 1 or 0, and is about the last byte so far.
  std::uint64_t is_inside_ = 0;
  std::uint64_t has_closed_ = 0;
  std::uint64_t has_ended_ = 1;
};

std::size_t find_ends(std::string_view text, char separator, std::int32_t* ends) {
  const auto wanted = hn::Set(bytes, static_cast<std::uint8_t>(separator));
  std::int32_t* next = ends;
  Quotes state;
  for (std::size_t start = 0; start < text.size() && state.are_simple(); start += 64) {
    std::uint64_t separators = 0, controls = 0, quotes = 0;
    for (std::size_t i = 0; i < 64; i += hn::Lanes(bytes)) {
      const Bytes c = hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(&text[start] + i));
      separators |= bits_of(bytes, hn::Eq(c, wanted)) << i;
      controls |= bits_of(bytes, hn::Lt(c, hn::Set(bytes, ' '))) << i;
      quotes |= bits_of(bytes, hn::Eq(c, hn::Set(bytes, '"'))) << i;
    }
    std::uint64_t found = state.outside(separators, controls, quotes);
    // Several at a time, needed or not, so that the branch is easier to predict.
    constexpr std::size_t several = 4;
    constexpr std::uint64_t backstop = std::uint64_t{1} << 63;  // Or g++ would branch on zero.
    std::int32_t* const stop = next + std::popcount(found);
    for (; next < stop; next += several) {
      for (std::size_t k = 0; k < several; ++k, found &= found - 1)
        next[k] = static_cast<std::int32_t>(start) + std::countr_zero(found | backstop);
    }
    next = stop;
  }
  while (next != ends && static_cast<std::size_t>(next[-1]) >= text.size()) --next;
  return static_cast<std::size_t>(next - ends);
}

constexpr std::size_t word_bytes = 8;
constexpr std::size_t most_words = 3;

/// The fields of a column, laid out so that each has one 64-bit lane of a vector.
struct Gathered {
  HWY_ALIGN std::int64_t heads[most_scanned_rows];  ///< 256 · length + the first character.
  HWY_ALIGN std::int64_t text[most_words][most_scanned_rows];  ///< Word 0 is a field's last.
};

HWY_INLINE Bytes in_every_block(const std::array<std::uint8_t, 16>& pattern) {
  return hn::LoadDup128(bytes, pattern.data());
}

/// In each byte of a lane, its lowest.
HWY_INLINE Bytes spread(Words numbers) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> lowest{0, 0, 0, 0, 0, 0, 0, 0,
                                                                   8, 8, 8, 8, 8, 8, 8, 8};
  return hn::TableLookupBytes(hn::BitCast(bytes, numbers), in_every_block(lowest));
}

/// For each byte of a word, how many characters of its field follow it.
HWY_INLINE Bytes following(std::size_t word) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> in_word{7, 6, 5, 4, 3, 2, 1, 0,
                                                                    7, 6, 5, 4, 3, 2, 1, 0};
  return hn::Add(in_every_block(in_word),
                 hn::Set(bytes, static_cast<std::uint8_t>(word * word_bytes)));
}

/// For numbers below 128, which x86 compares in one step only as signed ones.
HWY_INLINE auto is_less(Bytes a, Bytes b) {
  return hn::RebindMask(bytes,
                        hn::Lt(hn::BitCast(small_numbers, a), hn::BitCast(small_numbers, b)));
}

HWY_INLINE Words sum_of_bytes(Bytes all) { return hn::BitCast(words, hn::SumsOf8(all)); }

constexpr hn::RebindToUnsigned<decltype(words)> eights;
constexpr hn::Repartition<std::uint32_t, decltype(words)> fours;

/// The low half of each lane, times a factor.
HWY_INLINE auto low_half_times(auto lanes, std::uint32_t factor) {
  return hn::MulEven(hn::BitCast(fours, lanes), hn::Set(fours, factor));
}

/// Each product adds ten, a hundred or ten thousand times a group of digits to the next group.
HWY_INLINE auto value_of_eight(Bytes digits) {
  constexpr hn::Repartition<std::uint16_t, decltype(words)> twos;
  const auto by_two =
      hn::ShiftRight<8>(hn::Mul(hn::BitCast(twos, digits), hn::Set(twos, 10 << 8 | 1)));
  const auto by_four =
      hn::ShiftRight<16>(hn::Mul(hn::BitCast(fours, by_two), hn::Set(fours, 100 << 16 | 1)));
  return hn::Add(low_half_times(by_four, 10'000), hn::ShiftRight<32>(hn::BitCast(eights, by_four)));
}

/// The value of a field's digits. All but the last `in_place` stand a character further back,
/// before a point.
template <std::size_t Count>
HWY_INLINE auto significand_of(const Bytes (&digits)[Count], Bytes in_place) {
  constexpr std::uint32_t word_base = 100'000'000;
  auto value = hn::Zero(eights);
  auto earlier = hn::Zero(eights);
#pragma GCC unroll 3
  for (std::size_t done = 0; done < Count; ++done) {
    const std::size_t k = Count - 1 - done;
    const auto word = hn::BitCast(eights, digits[k]);
    const auto moved = hn::Or(hn::ShiftLeft<8>(word), hn::ShiftRight<56>(earlier));
    const auto closed =
        hn::IfThenElse(is_less(following(k), in_place), digits[k], hn::BitCast(bytes, moved));
    auto scaled = done == 0 ? value : low_half_times(value, word_base);
    if (done == 2)
      scaled =
          hn::Add(scaled, hn::ShiftLeft<32>(low_half_times(hn::ShiftRight<32>(value), word_base)));
    value = hn::Add(scaled, value_of_eight(closed));
    earlier = word;
  }
  return value;
}

// A number is stored as two lanes.
static_assert(sizeof(ShortDecimal) == 16 && offsetof(ShortDecimal, exponent) == 8 &&
              offsetof(ShortDecimal, negative) == 12 && offsetof(ShortDecimal, has_point) == 13);

/// For fields of up to `Count` words after the sign.
template <std::size_t Count>
HWY_NOINLINE Shapes read_words(const Gathered& fields, std::size_t rows, char point,
                               ShortDecimal* numbers) {
  const auto all = [](std::int64_t value) HWY_ATTR { return hn::Set(words, value); };
  constexpr std::int64_t longest = Count * word_bytes;
  const Bytes point_less_zero = hn::Set(bytes, static_cast<std::uint8_t>(point - '0'));
  Words shapes = all(0);
  for (std::size_t row = 0; row < rows; row += hn::Lanes(words)) {
    const Words head = hn::Load(words, fields.heads + row);
    const Words minus =
        hn::VecFromMask(words, hn::Eq(hn::And(head, all(255)), all('-')));  // −1 or 0.
    const Words length =
        hn::Add(hn::BitCast(words, hn::ShiftRight<8>(hn::BitCast(eights, head))), minus);

    // A point is one mark, and any other character but a digit is two.
    Bytes digits[Count], marks = hn::Zero(bytes), after_point = hn::Zero(bytes);
#pragma GCC unroll 3
    for (std::size_t k = 0; k < Count; ++k) {
      const Bytes text = hn::BitCast(bytes, hn::Load(words, fields.text[k] + row));
      digits[k] = hn::IfThenElseZero(is_less(following(k), spread(length)),
                                     hn::Sub(text, hn::Set(bytes, '0')));
      const auto is_point = hn::Eq(digits[k], point_less_zero);
      const Bytes two = hn::IfThenElseZero(hn::Gt(digits[k], hn::Set(bytes, 9)), hn::Set(bytes, 2));
      marks = hn::Add(marks, hn::Add(two, hn::VecFromMask(bytes, is_point)));
      after_point = hn::Or(after_point, hn::IfThenElseZero(is_point, following(k)));
    }
    const Words points = sum_of_bytes(marks);
    const Words places = sum_of_bytes(after_point);
    auto is_odd = hn::Or(hn::Gt(points, all(1)), hn::Gt(points, places));
    is_odd = hn::Or(is_odd, hn::Or(hn::Lt(length, all(1)), hn::Gt(length, all(longest))));
    if (longest > Decimal::short_digits)
      is_odd = hn::Or(is_odd, hn::Gt(hn::Sub(length, points), all(Decimal::short_digits)));

    const Bytes in_place = spread(hn::IfThenElse(hn::Eq(points, all(0)), all(longest), places));
    const Words exponent = hn::And(hn::Neg(places), all(0xFFFF'FFFF));
    const Words flags =
        hn::Or(hn::And(minus, all(std::int64_t{1} << 32)), hn::ShiftLeft<40>(points));
    const Words rest = hn::IfThenElse(is_odd, all(unread_exponent), hn::Or(exponent, flags));
    hn::StoreInterleaved2(significand_of(digits, in_place), hn::BitCast(eights, rest), eights,
                          &numbers[row].significand);
    shapes = hn::Or(shapes, hn::Shl(all(1), hn::IfThenElse(is_odd, all(Shapes::unread), places)));
  }
  HWY_ALIGN std::int64_t lanes[hn::MaxLanes(words)];
  hn::Store(shapes, words, lanes);
  return {static_cast<std::uint32_t>(
      std::reduce(std::begin(lanes), std::end(lanes), std::int64_t{0}, std::bit_or{}))};
}

Shapes read_numbers(const FieldColumn& column, std::size_t rows, char point,
                    ShortDecimal* numbers) {
  if (rows == 0) return {};
  Gathered fields;
  const FieldColumn from = column;  // A copy, which no store can change.
  const auto gather = [&](std::size_t word, std::size_t row) {
    std::memcpy(&fields.text[word][row], from.stop(row) - (word + 1) * word_bytes, word_bytes);
  };
  std::int64_t longest = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    const std::int64_t length = from.stop(row) - from.first(row);
    fields.heads[row] = 256 * length + static_cast<std::uint8_t>(*from.first(row));
    longest = std::max(longest, length);
    gather(0, row);
  }
  const std::size_t count =
      std::min((static_cast<std::size_t>(longest) + word_bytes - 1) / word_bytes, most_words);
  for (std::size_t word = 1; word < count; ++word) {
#pragma GCC unroll 4
    for (std::size_t row = 0; row < rows; ++row) gather(word, row);
  }
  for (std::size_t row = rows; row % hn::Lanes(words) != 0; ++row) {
    fields.heads[row] = fields.heads[0];
    for (std::size_t word = 0; word < std::max<std::size_t>(count, 1); ++word)
      fields.text[word][row] = fields.text[word][0];
  }
  if (count <= 1) return read_words<1>(fields, rows, point, numbers);
  return (count == 2 ? read_words<2> : read_words<most_words>)(fields, rows, point, numbers);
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
