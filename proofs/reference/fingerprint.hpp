#pragma once

#include <cstdint>
#include <string_view>

namespace lsqed::proofs {

/// Changes with any one digit of a text. It covers the digits that no other proof reads, such as
/// an unused column, and is blind to line ends.
constexpr std::uint64_t digit_fingerprint(std::string_view text) {
  std::uint64_t sum = 0;
  for (const char c : text)
    if (c >= '0' && c <= '9') sum = (sum * 11 + static_cast<unsigned>(c - '0') + 1) % 999'999'937;
  return sum;
}

}  // namespace lsqed::proofs
