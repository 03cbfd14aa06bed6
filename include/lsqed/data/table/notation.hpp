#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/decimal.hpp>

// Values that are not written as numbers: truth values, and the dates and times of ISO 8601.

namespace lsqed::table {

/// How a column writes its values, and so what its numbers count.
enum class Notation : unsigned char {
  number,
  boolean,        ///< 1 for true or yes, and 0 for false or no.
  days,           ///< Since 1970-01-01.
  local_seconds,  ///< Since 1970-01-01 00:00, for times that name no zone.
  utc_seconds,    ///< Since 1970-01-01 00:00 UTC.
  clock,          ///< Seconds since midnight.
};

namespace detail {

inline constexpr std::int64_t seconds_per_day = 86'400;

/// A date, a time of day or both, in the Gregorian calendar.
class Instant {
 public:
  Notation notation = Notation::number;  ///< It stays so if the text is none of these.
  std::int64_t seconds = 0;
  std::int64_t fraction = 0;  ///< Of a second, in units of 10^−places.
  int places = 0;

  constexpr explicit Instant(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {
    // Not "12:30", which could be minutes and seconds.
    constexpr std::size_t shortest = std::string_view("00:00:00").size();
    if (text.size() < shortest || !is_digit(text[0])) return;
    Notation found = Notation::clock;
    if (text[2] == ':')
      read_time();
    else
      found = read_date_and_time();
    if (valid_ && at_ == end_) notation = found;
  }

 private:
  constexpr bool take(char c) {
    if (at_ == end_ || *at_ != c) return false;
    ++at_;
    return true;
  }

  constexpr void expect(char c) { valid_ = take(c) && valid_; }

  /// A number of exactly so many digits, which must lie within the bounds.
  constexpr int number(int digits, int least, int most) {
    int value = 0;
    for (; digits != 0 && at_ != end_ && is_digit(*at_); --digits) {
      value = 10 * value + (*at_ - '0');
      ++at_;
    }
    valid_ = valid_ && digits == 0 && least <= value && value <= most;
    return value;
  }

  constexpr Notation read_date_and_time() {
    read_date();
    if (!take('T') && !take(' ')) return Notation::days;
    read_time();
    if (at_ == end_) return Notation::local_seconds;
    read_zone();
    return Notation::utc_seconds;
  }

  constexpr void read_date() {
    const int year = number(4, 1, 9999);
    const char mark = at_ != end_ && *at_ == '/' ? '/' : '-';
    expect(mark);
    const int month = number(2, 1, 12);
    expect(mark);
    const int day = number(2, 1, days_before(year, month + 1) - days_before(year, month));
    seconds = seconds_per_day * (days_before(year, month) + day - 1 - days_before(1970, 1));
  }

  /// From 0000-03-01. In years that start in March, the leap day comes last.
  static constexpr int days_before(int year, int month) {
    const int years = month < 3 ? year - 1 : year;
    const int months = month < 3 ? month + 9 : month - 3;
    return 365 * years + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5;
  }

  constexpr void read_time() {
    constexpr int most_places = 9;
    const int hour = number(2, 0, 24);
    expect(':');
    std::int64_t time = std::int64_t{60} * (60 * hour + number(2, 0, 59));
    if (take(':')) {
      time += number(2, 0, 59);
      if (take('.'))
        for (; places == 0 || (places < most_places && at_ != end_ && is_digit(*at_)); ++places)
          fraction = 10 * fraction + number(1, 0, 9);
    }
    valid_ = valid_ && (hour < 24 || (time == seconds_per_day && fraction == 0));
    seconds += time;
  }

  constexpr void read_zone() {
    take(' ');
    if (take('Z')) return;
    if (std::string_view(at_, static_cast<std::size_t>(end_ - at_)) == "UTC") {
      at_ = end_;
      return;
    }
    const bool behind = take('-');
    if (!behind) expect('+');
    int minutes = 60 * number(2, 0, 23);
    if (take(':') || at_ != end_) minutes += number(2, 0, 59);
    seconds += std::int64_t{60} * (behind ? minutes : -minutes);
  }

  const char* at_;
  const char* end_;
  bool valid_ = true;
};

/// whole + fraction · 10^−places. It has no text, and so must fit a significand.
constexpr bool make_decimal(std::int64_t whole, std::int64_t fraction, int places, Decimal& value) {
  const auto& tens = lsqed::detail::powers_of_ten;
  const auto size = static_cast<std::uint64_t>(magnitude(whole));
  if (size >= tens[Decimal::short_digits - places]) return false;
  const auto part = static_cast<std::uint64_t>(fraction);
  const std::uint64_t units = whole < 0 ? size * tens[places] - part : size * tens[places] + part;
  int digits = 0;
  while (units >= tens[digits]) ++digits;
  value = {units, nullptr, digits, units == 0 ? 0 : -places, whole < 0, 0};
  return true;
}

inline constexpr std::string_view true_words[] = {"true", "yes"};
inline constexpr std::string_view false_words[] = {"false", "no"};

}  // namespace detail

/// `Notation::number` for any text that is in none of the others.
constexpr Notation notation_of(std::string_view text) {
  if (is_one_of(text, detail::true_words) || is_one_of(text, detail::false_words))
    return Notation::boolean;
  return detail::Instant(text).notation;
}

constexpr bool is_value(std::string_view text) {
  return is_number(text) || notation_of(text) != Notation::number;
}

/// Reads a field of a column in any notation but that of numbers.
constexpr bool parse_notation(std::string_view text, Notation notation, Decimal& value) {
  if (notation == Notation::boolean) {
    const bool yes = is_one_of(text, detail::true_words);
    return (yes || is_one_of(text, detail::false_words)) &&
           detail::make_decimal(yes ? 1 : 0, 0, 0, value);
  }
  const detail::Instant instant(text);
  // A date alone is its midnight.
  const Notation found = instant.notation == Notation::days && notation == Notation::local_seconds
                             ? notation
                             : instant.notation;
  if (found != notation) return false;
  const std::int64_t unit = notation == Notation::days ? detail::seconds_per_day : 1;
  return detail::make_decimal(instant.seconds / unit, instant.fraction, instant.places, value);
}

}  // namespace lsqed::table
