// The 128-bit integer of small targets against the compiler's own.

#include <gtest/gtest.h>

#include <cstdint>
#include <random>
#include <vector>

#include <lsqed/exact/int128.hpp>
#include <lsqed/exact/two_words.hpp>

namespace lsqed {
namespace {

/// Powers of two, their neighbours and their negatives, and random values of many lengths.
std::vector<UInt128> awkward_values() {
  std::mt19937_64 random;
  std::vector<UInt128> values;
  for (const int bits : {0, 1, 16, 31, 32, 33, 47, 63, 64, 65, 80, 95, 96, 97, 126, 127}) {
    const UInt128 unit = UInt128{1} << bits;
    const UInt128 noise = (UInt128{random()} << 64 | random()) % unit;
    for (const UInt128 value : {unit - 1, unit, unit + 1, unit + noise}) {
      values.push_back(value);
      values.push_back(-value);
    }
  }
  return values;
}

template <class Own>
Own from(UInt128 value) {
  return Own(static_cast<std::uint64_t>(value >> 64)) << 64 | static_cast<std::uint64_t>(value);
}

template <class Own, class Native>
void expect_agreement(Native a, Native b) {
  const auto p = static_cast<UInt128>(a), q = static_cast<UInt128>(b);
  const Own x = from<Own>(p), y = from<Own>(q);
  const auto same = [](Own got, auto want) {
    return static_cast<std::uint64_t>(got) == static_cast<std::uint64_t>(want) &&
           static_cast<std::uint64_t>(got >> 64) == static_cast<std::uint64_t>(want >> 64);
  };
  EXPECT_TRUE(same(x + y, p + q) && same(x - y, p - q) && same(-x, -p) && same(x * y, p * q));
  EXPECT_TRUE(same(x & y, a & b) && same(x | y, a | b) && same(x ^ y, a ^ b) && same(~x, ~a));
  EXPECT_TRUE((x == y) == (a == b) && (x < y) == (a < b) && (x > y) == (a > b));
  EXPECT_TRUE((x <= y) == (a <= b) && (x >= y) == (a >= b));
  const auto places = static_cast<int>(q % 128);
  EXPECT_TRUE(same(x << places, p << places) && same(x >> places, a >> places));

  Own own_product = 0;
  Native product = 0;
  EXPECT_EQ(product_overflows(x, y, own_product), product_overflows(a, b, product));
  if (b != 0 && !(std::is_same_v<Native, Int128> && q + 1 == 0)) {
    EXPECT_TRUE(same(x / y, a / b) && same(x % y, a % b));
  }
}

TEST(TwoWords, AgreesWithTheBuiltInType) {
  const std::vector<UInt128> values = awkward_values();
  for (const UInt128 a : values) {
    for (const UInt128 b : values) {
      expect_agreement<detail::TwoWords<false>>(a, b);
      expect_agreement<detail::TwoWords<true>>(static_cast<Int128>(a), static_cast<Int128>(b));
    }
  }
}

TEST(TwoWords, Converts) {
  using Signed = detail::TwoWords<true>;
  EXPECT_TRUE(Signed(-1) == ~Signed(0) && Signed(~std::uint64_t{}) + 1 == Signed(1) << 64);
  EXPECT_TRUE(Signed(0x1p64F) == Signed(1) << 64 && Signed(-0x1p63) == INT64_MIN);
  EXPECT_TRUE(Signed(-2.75) == -2 && Signed(-7) / -1 == 7);
  EXPECT_EQ(static_cast<double>(Signed(INT64_MIN + 513)), static_cast<double>(INT64_MIN + 513));
  EXPECT_EQ(static_cast<double>(Signed(-3) << 100), -0x3p100);
}

}  // namespace
}  // namespace lsqed
