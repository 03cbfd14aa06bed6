#pragma once

#include <string>
#include <string_view>

// Numbers as text. No locale has a say in any of these.

namespace lsqed::text {

/// The shortest decimal that reads back as this double; or inf, -inf or nan.
std::string shortest(double value);

/// The digits of a finite number, with ".0" added if they would read as an integer.
std::string with_point(std::string digits);

/// "1,234,567".
std::string grouped(unsigned long long count);

/// "1 row", "10,000 rows".
std::string counted(unsigned long long count, std::string_view noun);

}  // namespace lsqed::text
