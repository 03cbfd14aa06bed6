#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include <lsqed/exact/concepts.hpp>
#include <lsqed/exact/error.hpp>
#include <lsqed/exact/fraction.hpp>

namespace lsqed {

/// A decimal number as it was written: its digits times 10^exponent.
struct Decimal {
  static constexpr int max_digits = 1000;  ///< Not counting leading zeros.
  static constexpr int max_order = 1000;   ///< Magnitudes lie within 10^±max_order.
  static constexpr int short_digits = 19;  ///< As many as `significand` holds.

  std::uint64_t significand;  ///< The digits, when there are at most `short_digits`.
  const char* text;           ///< Where the digits start; a longer number needs its text kept.
  int digits;                 ///< Significant digits, trailing zeros included.
  int exponent;
  bool negative;
  char point;  ///< The decimal mark, or 0 where there is none.

  template <ExactInteger Z>
  constexpr Fraction<Z> fraction() const {
    Fraction<Z> value{significand};
    if (digits > short_digits) value.numerator = long_significand<Z>();
    if (negative) value.numerator = -value.numerator;
    if (exponent < 0) value.denominator = power_of_ten<Z>(-exponent);
    if (exponent > 0) value.numerator = value.numerator * power_of_ten<Z>(exponent);
    return value;
  }

  template <ExactInteger Z>
  static constexpr Z power_of_ten(int exponent) {
    if (exponent > short_digits) return power(Z(10), static_cast<std::size_t>(exponent));
    std::uint64_t result = 1;
    while (exponent-- != 0) result *= 10;
    return result;
  }

 private:
  template <ExactInteger Z>
  constexpr Z long_significand() const {
    Z value;
    int seen = 0;
    for (const char* c = text; seen < digits; ++c) {
      if (*c < '0' || *c > '9' || (*c == '0' && seen == 0)) continue;
      value = value * 10 + (*c - '0');
      ++seen;
    }
    return value;
  }
};

enum class DecimalStatus { ok, malformed, too_many_digits, out_of_range };

namespace detail {

/// Eight characters at a time: appends those that are digits to `value` and returns their count.
inline unsigned scan_word(const char* text, std::uint64_t& value) {
  constexpr std::uint64_t each = 0x0101010101010101;
  static constexpr std::uint32_t shift[] = {1,       10,        100,        1'000,      10'000,
                                            100'000, 1'000'000, 10'000'000, 100'000'000};
  std::uint64_t word = 0;
  __builtin_memcpy(&word, text, sizeof word);
  word ^= '0' * each;
  const auto count =
      static_cast<unsigned>(std::countr_zero(((word + 0x76 * each) | word) & 0x80 * each)) / 8;
  word = word << (32 - 4 * count) << (32 - 4 * count);
  word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FF;
  word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFF;
  value = value * shift[count] + ((word * 10'000 + (word >> 32)) & 0xFFFFFFFF);
  return count;
}

/// Appends a run of digits to `value`, modulo 2^64.
constexpr const char* scan_digits(const char* c, const char* end, std::uint64_t& value) {
  if (std::endian::native == std::endian::little && !std::is_constant_evaluated())
    for (; end - c >= 8; c += 8)
      if (const unsigned count = scan_word(c, value); count < 8) return c + count;
  while (c != end && *c >= '0' && *c <= '9') value = value * 10 + static_cast<unsigned>(*c++ - '0');
  return c;
}

constexpr const char* scan_sign(const char* c, const char* end, bool& negative) {
  if (c != end && (*c == '-' || *c == '+')) return negative = *c == '-', c + 1;
  // U+2212, the minus sign of typeset text.
  negative = end - c > 3 && c[0] == '\xE2' && c[1] == '\x88' && c[2] == '\x92';
  return negative ? c + 3 : c;
}

/// Reads "e-12" when that is what follows. The value saturates, so that no length overflows it.
constexpr const char* scan_exponent(const char* mark, const char* end, std::int64_t& exponent) {
  bool negative = false;
  const char* const first = scan_sign(mark + 1, end, negative);
  const char* c = first;
  for (; c != end && *c >= '0' && *c <= '9'; ++c)
    if (exponent < 1'000'000'000'000) exponent = exponent * 10 + (*c - '0');
  if (negative) exponent = -exponent;
  return c == first ? mark : c;
}

}  // namespace detail

/// Reads the longest decimal that starts at `cursor`, such as -1.5e3, and moves past it.
constexpr DecimalStatus scan_decimal(const char*& cursor, const char* end, char point,
                                     Decimal& out) {
  std::uint64_t significand = 0;
  const char* const first = detail::scan_sign(cursor, end, out.negative);
  const char* c = detail::scan_digits(first, end, significand);
  std::int64_t digits = c - first, places = 0, exponent = 0;
  const bool has_point = c != end && *c == point;
  if (has_point) {
    const char* const after_point = c + 1;
    c = detail::scan_digits(after_point, end, significand);
    digits += places = c - after_point;
  }
  if (digits == 0) return DecimalStatus::malformed;
  for (const char* z = first; z != c && (*z == '0' || *z == point); ++z)
    digits -= *z == '0' ? 1 : 0;
  cursor = c != end && (*c | 0x20) == 'e' ? detail::scan_exponent(c, end, exponent) : c;

  exponent = digits == 0 ? 0 : exponent - places;
  if (digits > Decimal::max_digits) return DecimalStatus::too_many_digits;
  if (exponent + digits > Decimal::max_order || exponent + digits <= -Decimal::max_order)
    return DecimalStatus::out_of_range;
  out = {significand,
         first,
         static_cast<int>(digits),
         static_cast<int>(exponent),
         out.negative,
         has_point ? point : '\0'};
  return DecimalStatus::ok;
}

/// Reads a text that is one decimal and nothing else.
constexpr DecimalStatus parse_decimal(std::string_view text, Decimal& out, char point = '.') {
  const char* cursor = text.data();
  const char* const end = cursor + text.size();
  const DecimalStatus status = scan_decimal(cursor, end, point, out);
  return cursor == end ? status : DecimalStatus::malformed;
}

/// The number that a text spells; anything else is an error.
constexpr Decimal decimal(std::string_view text) {
  Decimal value{};
  const DecimalStatus status = parse_decimal(text, value);
  if (status == DecimalStatus::malformed) fail("lsqed: not a decimal number");
  if (status != DecimalStatus::ok) fail("lsqed: a decimal has over 1000 digits or is past 1e±1000");
  return value;
}

}  // namespace lsqed
