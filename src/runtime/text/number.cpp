#include "runtime/text/number.hpp"

#include <fmt/format.h>

namespace lsqed::text {

std::string shortest(double value) { return fmt::format("{}", value); }

std::string with_point(std::string digits) {
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return digits;
}

std::string grouped(unsigned long long count) { return fmt::to_string(fmt::group_digits(count)); }

std::string counted(unsigned long long count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

}  // namespace lsqed::text
