#pragma once

#include <string_view>
#include <vector>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/big_integer.hpp>

// The numbers on the command line, read exactly. An error names the option.

namespace lsqed::cli {

/// A long one refers to the text.
Decimal decimal_number(std::string_view option, std::string_view text);

/// Decimals between commas or blanks, in brackets or not, as programs print their lists.
std::vector<Decimal> decimal_list(std::string_view option, std::string_view text);

/// A decimal, or a fraction such as 2/7, that is above zero.
BigRational positive_number(std::string_view option, std::string_view text);

}  // namespace lsqed::cli
