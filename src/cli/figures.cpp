#include "cli/figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <lsqed/exact/digits.hpp>
#include <lsqed/exact/text.hpp>

#include "runtime/text/number.hpp"

namespace lsqed::cli {

std::string figure(double value) { return is_finite(value) ? text::shortest(value) : "overflows"; }

std::string figure(const BigRational& value) {
  const auto nearest = as<double>(value);
  return value.sign() == 0 || std::isnormal(nearest) ? figure(nearest) : rounded(value, 17);
}

std::string figure(const runtime::Enclosure& value) {
  return std::isnormal(value.nearest) ? figure(value.nearest) : rounded(value.low, 6);
}

std::vector<std::string> fractions(const Vector<BigRational>& values) {
  std::vector<std::string> result;
  for (const BigRational& value : values) result.push_back(to_string(value));
  return result;
}

std::string rounded(const BigRational& value, int digits) {
  if (value.sign() == 0) return "0";
  const int last_place = decimal_order(value) + 1 - digits;
  const BigRational unit = ten_to_the<BigInteger>(last_place);
  const BigRational units = magnitude(value) / unit + BigRational(1, 2);
  const BigInteger whole = units.numerator() / units.denominator();
  std::string written = to_string(whole);
  const int order = last_place + static_cast<int>(written.size()) - 1;
  if (-5 < order && order < std::max(digits, 7))
    return figure(as<double>(BigRational(whole * value.sign()) * unit));
  written.erase(written.find_last_not_of('0') + 1);
  if (written.size() > 1) written.insert(1, 1, '.');
  return fmt::format("{}{}e{:+03}", value.sign() < 0 ? "-" : "", written, order);
}

std::string step_count(const BigInteger& steps) {
  if (steps.bit_length() <= 64) return text::counted(steps.low_bits(), "step");
  return fmt::format("about {} steps", rounded(BigRational(steps), 3));
}

}  // namespace lsqed::cli
