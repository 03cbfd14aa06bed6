#pragma once

#include <cstdint>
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

/// The same, or zero.
BigRational non_negative_number(std::string_view option, std::string_view text);

/// The same, and below 1.
BigRational momentum_number(std::string_view option, std::string_view text);

/// The value of an option such as `--steps 1e9`, which must be whole and within the bounds.
std::uint64_t whole_number(std::string_view option, std::string_view text, std::uint64_t least,
                           std::uint64_t most);

}  // namespace lsqed::cli
