#include <array>
#include <iostream>
#include <vector>

#include <lsqed/exact/text.hpp>
#include <lsqed/lsqed.hpp>

constexpr std::array x{1, 2, 4}, y{3, 4, 9};

// Integers and decimals are worked in exact rationals, and floats in their own type.
static_assert(lsqed::cost(x, y, 0, 0) == lsqed::Rational(53, 3));
static_assert(lsqed::gradient(x, y, 2.0, 0.0).w == -5.0 / 3);

constexpr auto sums = lsqed::moments(x, y);
static_assert(lsqed::weight_slice(sums).critical_point() == lsqed::Rational(47, 21));
static_assert(lsqed::minimum(sums).w() == lsqed::Rational(29, 14));
static_assert(lsqed::descend(x, y, 0.0, 0.0, 0.2).outcome == lsqed::Outcome::converged);

int main() {
  const std::vector<double> seconds{1.8e9, 1.8e9 + 1, 1.8e9 + 2}, level{4, 7, 10};
  const auto line = lsqed::fit(seconds, level);  // Correctly rounded: w is exactly 3.
  std::cout << "w = " << line.w
            << ", exact b = " << lsqed::minimum(lsqed::moments(seconds, level)).b() << '\n';
  return line.w == 3 && line.unique ? 0 : 1;
}
