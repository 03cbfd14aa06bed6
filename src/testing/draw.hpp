#pragma once

#include <rapidcheck/Random.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>

#include <lsqed/exact/fraction.hpp>

namespace lsqed::testing {

/// Random choices made from integers alone, so that a seed means the same on every platform.
class Draw {
 public:
  explicit Draw(const rc::Random& random) : random_(random) {}

  std::uint64_t bits() { return random_.next(); }
  std::size_t below(std::size_t count) { return bits() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  int sign() { return one_in(2) ? -1 : 1; }

  int between(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
  }

  /// From `low` to `high`, where each doubling is less likely than the one before.
  std::size_t count(std::size_t low, std::size_t high) {
    const auto lengths = static_cast<std::size_t>(std::bit_width(high - low));
    const std::size_t first = below(lengths + 1);
    const std::size_t length = std::min(first, below(lengths + 1));
    if (length == 0) return low;
    const std::size_t least = std::size_t{1} << (length - 1);
    return low + std::min(least + below(least), high - low);
  }

  /// A multiple of 2^−digits in (−1, 1).
  double unit(int digits) {
    const double size = std::ldexp(static_cast<double>(bits() >> (64 - digits)), -digits);
    return sign() * size;
  }

  /// A number below 2^exponent in size, in which up to every digit of T is random.
  template <Binary T>
  T number(int exponent, int digits = Format<T>::digits) {
    return static_cast<T>(std::ldexp(unit(digits), exponent));
  }

 private:
  rc::Random random_;
};

}  // namespace lsqed::testing
