// Sturm's theorem against polynomials that are built from their roots.

#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <random>

#include <lsqed/exact/univariate.hpp>

namespace lsqed {
namespace {

constexpr std::size_t most_terms = 8;
using Coefficients = Vector<Rational, most_terms>;

Coefficients times(const Coefficients& a, const Coefficients& b) {
  Coefficients product(a.size() + b.size() - 1);
  for (std::size_t i = 0; i < a.size(); ++i)
    for (std::size_t j = 0; j < b.size(); ++j) product[i + j] += a[i] * b[j];
  return product;
}

TEST(SignChanges, AreTheRootsOfOddMultiplicity) {
  std::mt19937 random;
  const auto draw = [&](int low, int high) {
    return std::uniform_int_distribution(low, high)(random);
  };
  for (int trial = 0; trial < 300; ++trial) {
    // Roots and ends are thirds from a short list, so that they often coincide.
    std::map<int, int> multiplicity;
    Coefficients polynomial{Rational(draw(0, 1) != 0 ? 5 : -3, 7)};
    for (int factors = draw(0, 7); factors != 0 && polynomial.size() < most_terms; --factors) {
      const int root = draw(-3, 3);
      if (draw(0, 3) == 0 && polynomial.size() + 2 <= most_terms) {
        polynomial = times(polynomial, {draw(1, 3), 0, 1});
      } else {
        polynomial = times(polynomial, {Rational(-root, 3), 1});
        ++multiplicity[root];
      }
    }
    const int low = draw(-4, 2);
    const int high = draw(low + 1, 4);
    int expected = 0;
    for (int root = low + 1; root < high; ++root) expected += multiplicity[root] % 2;

    const SignChanges changes{Univariate(polynomial)};
    ASSERT_EQ(changes.between({low, 3}, {high, 3}), expected) << "trial " << trial;
    if (expected == 0 || trial % 4 != 0) continue;
    const double thirds = 3 * changes.one_between({low, 3}, {high, 3});
    const auto root = static_cast<int>(std::lround(thirds));
    EXPECT_NEAR(thirds, root, 1e-14) << "trial " << trial;
    EXPECT_TRUE(low < root && root < high && multiplicity[root] % 2 == 1) << "trial " << trial;
  }
}

// Their chains drop several degrees at once, where the divisor of a remainder is easy to get wrong.
TEST(SignChanges, AreCountedInSparsePolynomials) {
  const auto count = [](const Coefficients& polynomial) {
    return SignChanges(Univariate(polynomial)).between(-9, 9);
  };
  EXPECT_EQ(count({1, -5, 0, 0, 0, 0, 0, 3}), 3);
  EXPECT_EQ(count({1, 5, 0, 0, 0, 0, 0, 3}), 1);
  EXPECT_EQ(count({-1, 0, 0, 7, 0, 0, -3}), 2);
  EXPECT_EQ(count({2, 0, -7, 0, 0, 0, 3}), 4);
  EXPECT_EQ(count({5, 0, -7, 0, 0, 0, 3}), 0);
}

}  // namespace
}  // namespace lsqed
