#include "runtime/text/number.hpp"

#include <fmt/format.h>

#include <cstddef>

namespace lsqed::text {

std::string shortest(double value) { return fmt::format("{}", value); }

std::string with_point(std::string digits) {
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return digits;
}

// With fmt 9, group_digits draws a false -Wstringop-overflow from g++ 12.
std::string grouped(unsigned long long count) {
  std::string digits = std::to_string(count);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string counted(unsigned long long count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace lsqed::text
