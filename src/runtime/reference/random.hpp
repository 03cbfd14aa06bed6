#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>

#include <lsqed/exact/fraction.hpp>

namespace lsqed::runtime {

/// The standard's distributions differ between libraries, and a seed must mean the same everywhere.
/// For the same reason, no call draws in two of its arguments: compilers order them differently.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::uint64_t bits() { return engine_(); }
  std::size_t below(std::size_t count) { return bits() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  int sign() { return one_in(2) ? -1 : 1; }

  /// From `low` to `high`, both included.
  int whole(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
  }
  std::size_t count(std::size_t low, std::size_t high) { return low + below(high - low + 1); }

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
  }

  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// From `low` to `high`, where each doubling is less likely than the one before.
  std::size_t small_count(std::size_t low, std::size_t high) {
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
  T number(int exponent, int digits = FloatFormat<T>::digits) {
    return static_cast<T>(std::ldexp(unit(digits), exponent));
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace lsqed::runtime
