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

namespace detail {

inline constexpr std::uint64_t powers_of_ten[] = {1ULL,
                                                  10ULL,
                                                  100ULL,
                                                  1'000ULL,
                                                  10'000ULL,
                                                  100'000ULL,
                                                  1'000'000ULL,
                                                  10'000'000ULL,
                                                  100'000'000ULL,
                                                  1'000'000'000ULL,
                                                  10'000'000'000ULL,
                                                  100'000'000'000ULL,
                                                  1'000'000'000'000ULL,
                                                  10'000'000'000'000ULL,
                                                  100'000'000'000'000ULL,
                                                  1'000'000'000'000'000ULL,
                                                  10'000'000'000'000'000ULL,
                                                  100'000'000'000'000'000ULL,
                                                  1'000'000'000'000'000'000ULL,
                                                  10'000'000'000'000'000'000ULL};

}  // namespace detail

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
    return detail::powers_of_ten[exponent];
  }

  /// The digits, however many there are.
  template <ExactInteger Z>
  constexpr Z long_significand() const {
    Z value;
    std::uint64_t group = 0;
    int seen = 0;
    for (const char* c = text; seen < digits; ++c) {
      if (*c < '0' || *c > '9' || (*c == '0' && seen == 0)) continue;
      group = group * 10 + static_cast<unsigned>(*c - '0');
      ++seen;
      if ((digits - seen) % short_digits != 0) continue;
      value = value * detail::powers_of_ten[short_digits] + group;
      group = 0;
    }
    return value;
  }
};

enum class DecimalStatus { ok, malformed, too_many_digits, out_of_range };

namespace detail {

/// Eight characters, for reading digits without a branch on each. Not for constant evaluation.
class Word {
 public:
  explicit Word(const char* text) {
    __builtin_memcpy(&bytes_, text, sizeof bytes_);
    bytes_ ^= '0' * each;
  }

  /// The first `count` characters of `front`, and the rest of `back`.
  constexpr Word(Word front, unsigned count, Word back)
      : bytes_(front.bytes_ ^ ((front.bytes_ ^ back.bytes_) & ~std::uint64_t{0} << 8 * count)) {}

  unsigned leading_digits() const {
    return static_cast<unsigned>(
               std::countr_zero(((bytes_ + 0x76 * each) | bytes_) & 0x80 * each)) /
           8;
  }

  /// Each product adds ten, a hundred or ten thousand times a group of digits to the next group.
  std::uint64_t value(unsigned digits) const {
    std::uint64_t groups = bytes_ << (32 - 4 * digits) << (32 - 4 * digits);
    groups = (groups * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
    groups = (groups * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
    return groups * (10'000ULL << 32 | 1) >> 32;
  }

  static constexpr bool usable() {
    return std::endian::native == std::endian::little && !std::is_constant_evaluated();
  }

 private:
  static constexpr std::uint64_t each = 0x0101010101010101;

  std::uint64_t bytes_ = 0;
};

/// Appends a run of digits to `value`, modulo 2^64.
constexpr const char* scan_digits(const char* c, const char* end, std::uint64_t& value) {
  for (; Word::usable() && end - c >= 8; c += 8) {
    const Word word(c);
    const unsigned count = word.leading_digits();
    value = value * powers_of_ten[count] + word.value(count);
    if (count < 8) return c + count;
  }
  for (; c != end && *c >= '0' && *c <= '9'; ++c)
    value = value * 10 + static_cast<unsigned>(*c - '0');
  return c;
}

/// Reads digits with at most one point among them, and sets `after_point` if there is one.
constexpr const char* scan_significand(const char* c, const char* end, char point,
                                       std::uint64_t& value, const char*& after_point) {
  if (Word::usable() && end - c > 8) {
    // With its point cut out, a short number is one word.
    const unsigned whole = Word(c).leading_digits();
    if (whole < 8 && c[whole] == point) {
      const Word word(Word(c), whole, Word(c + 1));
      const unsigned count = word.leading_digits();
      value = word.value(count);
      after_point = c + whole + 1;
      return count < 8 ? c + count + 1 : scan_digits(c + 9, end, value);
    }
  }
  c = scan_digits(c, end, value);
  if (c == end || *c != point) return c;
  after_point = c + 1;
  return scan_digits(after_point, end, value);
}

constexpr const char* scan_sign(const char* c, const char* end, bool& negative) {
  // U+2212 is the minus sign of typeset text.
  if (end - c > 3 && c[0] == '\xE2' && c[1] == '\x88' && c[2] == '\x92') {
    negative = true;
    return c + 3;
  }
  // By arithmetic, since a branch on the sign of random data is mispredicted half the time.
  const char first = c != end ? *c : '\0';
  negative = first == '-';
  return c + static_cast<int>(((first - '+') & ~2) == 0);
}

/// The `count` digits at `text`, which spell `value` modulo 2^64, less their leading zeros.
constexpr std::int64_t significant_digits(const char* text, std::int64_t count, std::uint64_t value,
                                          char point) {
  if (count <= Decimal::short_digits) {
    const int at_least = (64 - __builtin_clzll(value | 1)) * 1233 >> 12;  // 1233/4096 ≈ log₁₀ 2.
    return at_least + static_cast<int>(value >= powers_of_ten[at_least]);
  }
  for (; count != 0 && (*text == '0' || *text == point); ++text) count -= *text == '0' ? 1 : 0;
  return count;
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
  const char* after_point = nullptr;
  const char* const c = detail::scan_significand(first, end, point, significand, after_point);
  const bool has_point = after_point != nullptr;
  const std::int64_t places = has_point ? c - after_point : 0;
  std::int64_t digits = c - first - (has_point ? 1 : 0), exponent = 0;
  if (digits == 0) return DecimalStatus::malformed;
  digits = detail::significant_digits(first, digits, significand, point);
  cursor = c != end && (*c | 0x20) == 'e' ? detail::scan_exponent(c, end, exponent) : c;

  exponent = digits == 0 ? 0 : exponent - places;
  if (cursor != c || c - first > Decimal::short_digits) {
    if (digits > Decimal::max_digits) return DecimalStatus::too_many_digits;
    if (exponent + digits > Decimal::max_order || exponent + digits <= -Decimal::max_order)
      return DecimalStatus::out_of_range;
  }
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
