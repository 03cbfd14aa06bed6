// Answers questions about exact numbers, on a 32-bit target. Each line of `questions` is two
// integers, and firmware_test.py checks each line of answers against Python's own.

#include <bit>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>

#include <lsqed/exact/rounding.hpp>
#include <lsqed/exact/text.hpp>

using namespace lsqed;

int main() {
  std::ifstream questions("questions");
  for (std::string first, second; questions >> first >> second;) {
    const Integer a = fraction<Integer>(decimal(first)).numerator;
    const Integer b = fraction<Integer>(decimal(second)).numerator;
    const std::size_t places = b.low_bits() % 200;
    const Rational ratio(a, b);
    std::cout << a + b << ' ' << a - b << ' ' << a * b << ' ' << a / b << ' ' << a % b << ' '
              << gcd(a, b) << ' ' << (a << places) << ' ' << (a >> places) << ' '
              << ratio + Rational(1, b) << ' ' << std::bit_cast<std::uint64_t>(as<double>(ratio))
              << ' ' << std::bit_cast<std::uint64_t>(nearest_root<double>(Fraction{a * a, b * b}))
              << ' ' << std::bit_cast<std::uint64_t>(as<double>(a.low_bits())) << '\n';
  }
}
