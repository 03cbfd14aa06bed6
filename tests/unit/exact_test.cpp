#include <gtest/gtest.h>

#include <limits>

#include <lsqed/exact/certificate.hpp>
#include <lsqed/exact/digits.hpp>
#include <lsqed/exact/text.hpp>
#include <lsqed/symbolic/constant.hpp>

namespace lsqed {
namespace {

using literals::operator""_q;

Rational two_to_the(int exponent) { return shifted(Fraction<Integer>{1}, exponent); }

TEST(Integer, RunsOutOfCapacityWithAnError) {
  using Small = BasicInteger<128>;
  const Small top = Small(1) << 127;
  EXPECT_EQ(to_string(top - 1 + top), "340282366920938463463374607431768211455");
  EXPECT_THROW(top + top, Error);
  EXPECT_THROW(top * 2, Error);
  EXPECT_THROW(top << 1, Error);
  EXPECT_THROW(top / 0, Error);
}

TEST(Rounding, TiesGoToEven) {
  EXPECT_EQ(as<double>(1 + two_to_the(-53)), 1.0);
  EXPECT_EQ(as<double>(1 + two_to_the(-53) + two_to_the(-500)), 0x1.0000000000001p0);
  EXPECT_EQ(as<double>(1 + 3 * two_to_the(-53)), 0x1.0000000000002p0);
  EXPECT_EQ(as<float>(1 + two_to_the(-24) + two_to_the(-80)), 0x1.000002p0F);
}

TEST(Rounding, ReachesSubnormalsAndInfinity) {
  EXPECT_EQ(as<double>(two_to_the(-1075)), 0.0);
  EXPECT_EQ(as<double>(two_to_the(-1075) + two_to_the(-2000)), 0x1p-1074);
  const Rational halfway = two_to_the(1024) - two_to_the(970);
  EXPECT_EQ(as<double>(halfway - 1), std::numeric_limits<double>::max());
  EXPECT_EQ(as<double>(-halfway), -std::numeric_limits<double>::infinity());
}

TEST(Digits, TellRoundingFromTruncation) {
  const Rational value(-2, 3);
  EXPECT_TRUE(rounds_to(value, "-0.667"));
  EXPECT_FALSE(rounds_to(value, "-0.666"));
  EXPECT_FALSE(rounds_to(value, "0.667"));
  EXPECT_TRUE(rounds_to(Fraction<Integer>{-30, 20}, "-1"));  // A tie rounds either way.
  EXPECT_TRUE(rounds_to(Fraction<Integer>{-30, 20}, "-2"));
  EXPECT_FALSE(rounds_to(Fraction<Integer>{-31, 20}, "-1"));
  EXPECT_FALSE(rounds_to(Fraction<Integer>{-29, 20}, "-2"));
  EXPECT_TRUE(truncates_to(value, "-0.666"));
  EXPECT_FALSE(truncates_to(value, "-0.667"));
  EXPECT_TRUE(root_rounds_to(Rational(2), "0.141421E+01"));
  EXPECT_FALSE(root_rounds_to(Rational(2), "1.41422"));
  EXPECT_FALSE(rounds_to(1e-30_q, "0.000"));
}

TEST(Definiteness, SeesPastAZeroPivot) {
  const auto of = [](int a, int b, int c) {
    Symmetric<Rational, 2> matrix(2);
    matrix.entries = {a, b, c};
    return definiteness(matrix);
  };
  EXPECT_EQ(of(2, 1, 1), Definiteness::positive);
  EXPECT_EQ(of(0, 0, 1), Definiteness::semidefinite);
  EXPECT_EQ(of(4, 2, 1), Definiteness::semidefinite);
  EXPECT_EQ(of(0, 1, 1), Definiteness::indefinite);
  EXPECT_EQ(of(1, 2, 1), Definiteness::indefinite);
}

TEST(Constant, StandsForANearbySimpleFractionOrForItself) {
  for (int m = 1; m <= 500; ++m) {
    EXPECT_EQ(Rational(intended_value(1.0 / (2 * m))), Rational(1, 2 * m));
    EXPECT_EQ(Rational(intended_value(-1.0 / m / 3)), Rational(-1, 3 * m));
    EXPECT_EQ(Rational(intended_value(1.0F / static_cast<float>(2 * m))), Rational(1, 2 * m));
  }
  for (const double value : {0.5000001, 0x1.0000000000001p-1, 1e-12, 1e300})
    EXPECT_EQ(Rational(intended_value(value)), Rational(value));
}

}  // namespace
}  // namespace lsqed
