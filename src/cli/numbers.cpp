#include "cli/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

[[noreturn]] void refuse(std::string_view option, std::string_view wanted, std::string_view text) {
  throw std::runtime_error(
      fmt::format("{} needs {}, not \"{}\"", option, wanted, text::excerpt(text)));
}

std::string_view trimmed(std::string_view text, std::string_view margin = " \t\r\n") {
  text.remove_prefix(std::min(text.find_first_not_of(margin), text.size()));
  return text.substr(0, text.find_last_not_of(margin) + 1);
}

/// A decimal or a fraction, if it is in range.
BigRational quotient_where(std::string_view option, std::string_view text, std::string_view wanted,
                           bool (*in_range)(const BigRational&)) {
  const std::size_t bar = text.find('/');
  const BigRational above = decimal_number(option, text.substr(0, bar));
  BigRational below = 1;
  if (bar != std::string_view::npos) below = decimal_number(option, text.substr(bar + 1));
  if (below.sign() == 0 || !in_range(above / below)) refuse(option, wanted, text);
  return above / below;
}

}  // namespace

Decimal decimal_number(std::string_view option, std::string_view text) {
  Decimal value{};
  const DecimalStatus status = parse_decimal(trimmed(text), value);
  if (status == DecimalStatus::malformed) refuse(option, "a number such as 0.25 or -1e-3", text);
  if (status != DecimalStatus::ok)
    refuse(option,
           fmt::format(
               "at most {0} digits and a size below 1e{1} and, unless it is 0, at least 1e-{1}",
               Decimal::max_digits, Decimal::max_order),
           text);
  return value;
}

std::vector<Decimal> decimal_list(std::string_view option, std::string_view text) {
  std::vector<Decimal> values;
  for (text = trimmed(text, " \t\r\n[]()");;) {
    const std::size_t end = std::min(text.find_first_of(", \t\r\n"), text.size());
    values.push_back(decimal_number(option, text.substr(0, end)));
    if (end == text.size()) return values;
    text = trimmed(text.substr(end));
    if (text.starts_with(',')) text = trimmed(text.substr(1));
  }
}

BigRational positive_number(std::string_view option, std::string_view text) {
  return quotient_where(option, text, "a number above zero",
                        [](const BigRational& value) { return value > 0; });
}

BigRational non_negative_number(std::string_view option, std::string_view text) {
  return quotient_where(option, text, "a number that is not negative",
                        [](const BigRational& value) { return value >= 0; });
}

BigRational momentum_number(std::string_view option, std::string_view text) {
  return quotient_where(option, text, "a number that is at least 0 and below 1",
                        [](const BigRational& value) { return value >= 0 && value < 1; });
}

std::uint64_t whole_number(std::string_view option, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  Decimal written{};
  if (parse_decimal(text, written) == DecimalStatus::ok) {
    const BigRational value = written;
    if (value.denominator() == 1 && least <= value && value <= most)
      return value.numerator().low_bits();
  }
  refuse(option, fmt::format("a whole number from {} to {}", least, text::grouped(most)), text);
}

}  // namespace lsqed::cli
