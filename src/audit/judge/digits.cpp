#include "audit/judge/digits.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>

namespace lsqed::audit {
namespace {

/// `printed` read back, or the value that it came from if it was rounded out of range.
double read_back(std::string_view printed, double value) {
  double read = value;
  fast_float::from_chars(printed.data(), printed.data() + printed.size(), read);
  return std::isfinite(read) ? read : value;
}

}  // namespace

double to_digits(double value, int digits) {
  return read_back(fmt::format("{:.{}e}", value, digits - 1), value);
}

int significant_digits(double value) {
  int digits = 1;
  while (digits < 17 && to_digits(value, digits) != value) ++digits;
  return digits;
}

bool is_float(double value) {
  if (std::abs(value) > 1e38) return false;
  const auto nearest = static_cast<float>(value);
  return value == read_back(fmt::format("{}", nearest), nearest) ||
         value == to_digits(nearest, std::max(8, significant_digits(value)));
}

}  // namespace lsqed::audit
