#pragma once

#include <optional>
#include <string>
#include <string_view>

// Numbers as text. No locale has a say in any of these.

namespace lsqed::text {

/// The shortest decimal that reads back as this double; or inf, -inf or nan.
std::string shortest(double value);

/// The same for JSON, where a value that is undefined or not finite is null.
std::string json_number(std::optional<double> value);

/// "1,234,567".
std::string grouped(unsigned long long count);

/// "1 row", "10,000 rows".
std::string counted(unsigned long long count, std::string_view noun);

}  // namespace lsqed::text
