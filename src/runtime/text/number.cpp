#include "runtime/text/number.hpp"

#include <fmt/core.h>

#include <cstddef>

#include <lsqed/exact/fraction.hpp>

namespace lsqed::text {

std::string shortest(double value) { return fmt::format("{}", value); }

std::string json_number(std::optional<double> value) {
  return value && is_finite(*value) ? shortest(*value) : "null";
}

std::string grouped(unsigned long long count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(unsigned long long count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace lsqed::text
