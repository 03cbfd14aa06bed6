// Each operation on balls encloses the same operation on their numbers, and not much more.

#include "runtime/forecast/ball.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "runtime/reference/random.hpp"

namespace lsqed::runtime {
namespace {

constexpr std::size_t reach = 10'000;
constexpr std::size_t bits = Ball::least_bits;

/// Seldom a binary fraction, so that its ball has a radius.
BigRational any_number(Random& random) {
  const int numerator = random.whole(-1000, 1000);
  const int denominator = random.whole(1, 1000);
  const int exponent = random.pick({0, 0, 1, 30, 61, 200});
  return BigRational(numerator, denominator) * BigRational(std::ldexp(1, random.sign() * exponent));
}

::testing::AssertionResult encloses(const Ball& ball, const BigRational& value,
                                    const BigRational& size) {
  const auto [low, high] = ball.ends(reach);
  if (value < low || value > high) return ::testing::AssertionFailure() << "it misses the value";
  if (high - low > size * BigRational(0x1p-50)) return ::testing::AssertionFailure() << "too wide";
  return ::testing::AssertionSuccess();
}

TEST(Ball, ArithmeticEnclosesTheExactResult) {
  Random random(1);
  for (int round = 0; round < 2000; ++round) {
    const BigRational a = any_number(random);
    const BigRational b = any_number(random);
    const Ball x(a, bits);
    const Ball y(b, bits);
    ASSERT_TRUE(encloses(x, a, magnitude(a)));
    ASSERT_TRUE(encloses(x + y, a + b, magnitude(a) + magnitude(b)));
    ASSERT_TRUE(encloses(x - y, a - b, magnitude(a) + magnitude(b)));
    ASSERT_TRUE(encloses(x * y, a * b, magnitude(a * b)));
    ASSERT_TRUE(encloses(power(x, 9), power(a, 9), magnitude(power(a, 9))));
  }
}

TEST(Ball, AWideBallKeepsItsEnds) {
  Random random(2);
  for (int round = 0; round < 2000; ++round) {
    const BigRational a = any_number(random);
    const BigRational b = any_number(random);
    const Ball both = hull(Ball(a, bits), Ball(b, bits));
    const auto [low, high] = both.ends(reach);
    ASSERT_LE(low, std::min(a, b));
    ASSERT_GE(high, std::max(a, b));
    ASSERT_GE((both * both).ends(reach).high, std::max(a * a, b * b));
    ASSERT_LE((both * both).ends(reach).low, a * b);
    ASSERT_GE(both.bound().ends(reach).high, std::max(magnitude(a), magnitude(b)));
    ASSERT_LE(both.either_way().ends(reach).low, -std::max(magnitude(a), magnitude(b)));
  }
}

TEST(Ball, IsBelowOnlyWhatItCannotTouch) {
  const Ball third(BigRational(1, 3), bits);
  EXPECT_TRUE(third.below(1));
  EXPECT_FALSE(third.below(third));
  EXPECT_FALSE(hull(Ball(0), Ball(2)).below(1));
}

TEST(Ball, APowerMayPassAnyRange) {
  const BigInteger huge = BigInteger(1) << 200;
  const auto [low, high] = power(Ball(BigRational(1, 3), 300), huge).ends(reach);
  EXPECT_GT(high, 0);
  EXPECT_LE(high, power(BigRational(1, 2), reach));
  EXPECT_LE(low, high);
}

}  // namespace
}  // namespace lsqed::runtime
