#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/decimal.hpp>

namespace lsqed::table {

/// A code that the user says stands for a missing value. A word matches in any letter case, and a
/// number however it is written: -999 matches -999.00.
class MissingCode {
 public:
  constexpr MissingCode() = default;
  constexpr explicit MissingCode(std::string_view text)
      : text_(trimmed(text.data(), text.data() + text.size())),
        numeric_(parse_short(text_, value_)) {}

  /// Whether it is ±significand · 10^exponent.
  constexpr bool matches(std::uint64_t significand, int exponent, bool negative) const {
    if (!numeric_) return false;
    if (significand == 0 || value_.significand == 0) return significand == value_.significand;
    if (negative != value_.negative) return false;
    const int gap = exponent - value_.exponent;
    if (magnitude(gap) > Decimal::short_digits) return false;
    const UInt128 factor = lsqed::detail::powers_of_ten[magnitude(gap)];
    return gap < 0 ? significand == value_.significand * factor
                   : significand * factor == value_.significand;
  }

  constexpr bool matches(std::string_view field) const {
    Decimal value{};
    if (parse_short(field, value))
      return matches(value.significand, value.exponent, value.negative);
    return same_name(field, text_);
  }

 private:
  /// Zeros that pad a number past the digits of a significand, as "%f" does, are left off.
  static constexpr bool parse_short(std::string_view text, Decimal& value) {
    if (parse_number(text, value) != DecimalStatus::ok) return false;
    if (value.digits <= Decimal::short_digits) return true;
    value.significand = 0;
    int seen = 0;
    for (const char* c = value.text; seen < value.digits; ++c) {
      if (*c == value.point || (*c == '0' && seen == 0)) continue;
      ++seen;
      if (seen <= Decimal::short_digits)
        value.significand = value.significand * 10 + static_cast<unsigned>(*c - '0');
      else if (*c != '0')
        return false;
    }
    value.exponent += value.digits - Decimal::short_digits;
    return true;
  }

  std::string_view text_;
  Decimal value_{};
  bool numeric_ = false;
};

using MissingCodes = std::span<const MissingCode>;

/// Whether any code matches a field, or the parts of a number.
constexpr bool is_coded(MissingCodes codes, const auto&... value) {
  for (const MissingCode& code : codes)
    if (code.matches(value...)) return true;
  return false;
}

}  // namespace lsqed::table
