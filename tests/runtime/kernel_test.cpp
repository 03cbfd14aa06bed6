// The kernel against GMP, on every SIMD target that this processor can run.
#include <gmpxx.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <random>
#include <set>
#include <vector>

#include "everywhere.hpp"
#include "runtime/kernel/estimate.hpp"
#include "runtime/kernel/product_sums.hpp"
#include "runtime/kernel/target.hpp"

namespace lsqed::runtime::kernel {
namespace {

template <typename T>
using Columns = std::vector<std::vector<T>>;
using Sums = std::vector<mpz_class>;  // The lower triangle, in units of 2^-unit.
constexpr int unit = 2 * (1074 + 53);

template <typename T>
Sums by_gmp(Columns<T> columns) {
  columns.emplace_back(columns[0].size(), T{1});
  Sums sums(triangle(columns.size(), 0));
  std::vector<mpz_class> mantissas(columns.size());
  std::vector<int> exponents(columns.size());
  for (std::size_t row = 0; row < columns[0].size(); ++row) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      mantissas[i] = std::ldexp(std::frexp(double{columns[i][row]}, &exponents[i]), 53);
      for (std::size_t j = 0; j <= i; ++j) {
        const auto shift = static_cast<unsigned>(unit + exponents[i] + exponents[j] - 106);
        sums[triangle(i, j)] += (mantissas[i] * mantissas[j]) << shift;
      }
    }
  }
  return sums;
}

Sums read(const ProductSums& sums) {
  Sums all;
  for (std::size_t i = 0; i <= sums.columns(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) {
      mpz_class odd;
      const int exponent = sums.sum(i, j).read(odd.get_mpz_t());
      all.emplace_back(odd << static_cast<unsigned>(unit + exponent));
    }
  }
  return all;
}

template <typename T>
std::vector<SourceColumn> sources(const Columns<T>& columns, std::size_t first = 0) {
  std::vector<SourceColumn> all;
  for (const auto& column : columns) all.push_back({column.data() + first});
  return all;
}

ProductSums summed(const std::vector<SourceColumn>& sources, std::size_t rows,
                   unsigned threads = 1) {
  ProductSums sums(sources.size());
  EXPECT_EQ(sums.add(sources, rows, threads), std::nullopt);
  return sums;
}

void expect_near(const Estimate& estimate, const Sums& exact, std::size_t columns,
                 std::size_t rows) {
  const auto index = [&](std::size_t i) { return i + 1 < columns ? i : 2 * columns - 1 - i; };
  for (std::size_t i = 0; i <= columns; ++i) {
    for (std::size_t j = 0; j <= i && j < columns; ++j) {
      const int exponent = estimate.exponent(i) + estimate.exponent(j) - Estimate::precision +
                           static_cast<int>(std::bit_width(rows));
      const auto [low, high] = std::minmax({index(i), index(j)});
      const mpz_class want = exact[triangle(high, low)] >> static_cast<unsigned>(unit + exponent);
      const Int128 sum = estimate.sum(i, j);
      const mpz_class got =
          (mpz_class(static_cast<long>(sum >> 64)) << 64) + static_cast<unsigned long>(sum);
      ASSERT_LT(abs(got - want), mpz_class(1) << Estimate::error_bits) << i << " " << j;
      ASSERT_LE(abs(got), mpz_class(1) << Estimate::precision);
    }
  }
}

class Kernel : public testing::Test {
 protected:
  void TearDown() override { target_limit = widest_target(); }

  template <typename T = double>
  static Columns<T> table(std::size_t columns, std::size_t rows, auto value) {
    Columns<T> all(columns, std::vector<T>(rows));
    for (std::size_t j = 0; j < columns; ++j) {
      for (T& cell : all[j]) cell = static_cast<T>(value(j));
    }
    return all;
  }

  int between(int low, int high) { return std::uniform_int_distribution{low, high}(random); }
  double sign() { return between(0, 1) == 0 ? 1 : -1; }
  double normal() { return std::normal_distribution{}(random); }
  /// In [1, 2), with the last bit set.
  double dense() { return static_cast<double>(random() >> 11 | 1 | 1ULL << 52) * 0x1p-52; }

  template <typename T>
  static void expect_exact(const Columns<T>& columns) {
    const Sums expected = by_gmp(columns);
    const std::size_t rows = columns[0].size();
    everywhere([&] { return summed(sources(columns), rows); },
               [&](const ProductSums& sums) { ASSERT_TRUE(read(sums) == expected); });
    if (columns.size() != 2) return;
    everywhere([&] { return Estimate::of(sources(columns), rows, 1 + rows % 2); },
               [&](const std::optional<Estimate>& estimate) {
                 if (estimate) expect_near(*estimate, expected, columns.size(), rows);
               });
  }

  /// As a line, with a few columns that go a pair at a time, and with enough for the residues.
  template <typename T = double>
  static void expect_exact(std::size_t rows, auto value) {
    expect_exact(table<T>(2, rows, value));
    expect_exact(table<T>(3, rows, value));
    expect_exact(table<T>(10, rows, value));
  }

  std::mt19937_64 random{1};
};

TEST_F(Kernel, EachTargetHasLoopsOfItsOwn) {
#ifdef __AVX2__
  GTEST_SKIP() << "the baseline of this build is one of the wider targets";
#endif
  std::set<decltype(Simd::extent)> loops;
  for (const auto target : targets()) {
    target_limit = target;
    loops.insert(best_simd().extent);
  }
  EXPECT_EQ(loops.size(), targets().size());
}

TEST_F(Kernel, EveryLengthOfLastBlock) {
  for (const std::size_t rows : {0U, 1U, 2U, 9U, 15U, 16U, 17U, 511U, 512U, 513U, 2100U}) {
    expect_exact(rows, [&](std::size_t) { return normal(); });
  }
}

TEST_F(Kernel, EveryShapeOfLastTile) {
  for (std::size_t columns = 1; columns <= 14; ++columns) {
    expect_exact(table(columns, 40, [&](std::size_t) { return normal(); }));
  }
}

// Equal terms fill the accumulators fastest, and round the same way each time.
TEST_F(Kernel, FullAccumulators) {
  expect_exact(512, [](std::size_t j) { return (j % 2 == 0 ? 1 : -1) * (2 - 0x1p-52); });
  for (int trial = 0; trial < 12; ++trial) {
    auto columns = table(12, 512, [](std::size_t) { return 0; });
    for (auto& column : columns) std::ranges::fill(column, sign() * (2 - dense() / 64));
    expect_exact(columns);
    for (const std::size_t fewer : {5U, 2U}) {
      columns.resize(fewer);
      expect_exact(columns);
    }
  }
}

TEST_F(Kernel, AllTheWeightInOneLane) {
  for (int trial = 0; trial < 20; ++trial) {
    const double size = dense();
    std::size_t row = 0;
    expect_exact(512, [&](std::size_t) { return row++ % (4U << trial % 2) == 0 ? size : 0; });
  }
}

TEST_F(Kernel, LastBitsAtEveryDepth) {
  for (int depth = 10; depth <= 21; ++depth) {
    expect_exact(512,
                 [&](std::size_t) { return std::ldexp(dense(), -depth * (between(0, 4) / 4)); });
    auto columns = table(10, 512, [&](std::size_t) { return std::ldexp(dense(), -depth); });
    for (auto& column : columns) column[0] = 2 - 0x1p-52;
    expect_exact(columns);
  }
}

TEST_F(Kernel, EveryPrecision) {
  for (int bits = 1; bits <= 53; bits += 2) {
    expect_exact(table(4, 512, [&](std::size_t j) {
      const int precision = std::min(53, bits + static_cast<int>(j));
      const auto mantissa =
          static_cast<double>(random() >> (64 - precision) | 1ULL << (precision - 1));
      return std::ldexp(mantissa, -17 * between(0, 1));
    }));
  }
}

TEST_F(Kernel, OutliersAndZeros) {
  for (const int one_in : {300, 40, 16, 3}) {
    expect_exact(1100, [&](std::size_t j) {
      if (j == 2 || between(0, 9) == 0) return 0.0 * sign();
      return between(1, one_in) == 1 ? std::ldexp(normal(), -between(10, 1080)) : normal();
    });
  }
}

TEST_F(Kernel, EveryMagnitude) {
  expect_exact(600,
               [&](std::size_t) { return sign() * std::ldexp(dense(), between(-1075, 1023)); });
  expect_exact(
      600, [&](std::size_t j) { return std::ldexp(normal(), j == 1 ? between(-300, 300) : 0); });
  for (const int exponent : {-1074, -1040, -1022, -402, -401, -400, 399, 400, 1023}) {
    expect_exact(100, [&](std::size_t) { return std::ldexp(dense(), exponent - between(0, 13)); });
  }
}

TEST_F(Kernel, CarriesOfTheLargestIntegerProducts) {
  for (int exponent = 1016; exponent <= 1023; ++exponent) {
    expect_exact(table(2, 3000, [&](std::size_t j) {
      return std::ldexp(j == 0 ? 2 - 0x1p-52 : 0x1p-52 - 2, exponent);
    }));
  }
}

TEST_F(Kernel, Floats) {
  expect_exact<float>(1100, [&](std::size_t) { return normal(); });
  expect_exact<float>(
      100, [&](std::size_t) { return sign() * std::ldexp(dense(), between(-150, 126)); });
  expect_exact<float>(100, [&](std::size_t) { return std::ldexp(normal(), -135); });
}

TEST_F(Kernel, LayoutOrderThreadsAndPiecesChangeNothing) {
  constexpr std::size_t rows = 5000, count = 9;
  const auto columns = table(count, rows, [&](std::size_t) { return std::pow(normal(), 3); });
  const Sums expected = by_gmp(columns);

  std::vector<double> by_rows(rows * count);
  for (std::size_t k = 0; k < by_rows.size(); ++k) by_rows[k] = columns[k % count][k / count];
  std::vector<SourceColumn> forwards, backwards;
  for (std::size_t j = 0; j < count; ++j) {
    forwards.push_back({&by_rows[j], count});
    backwards.push_back({&by_rows[(rows - 1) * count + j], -std::ptrdiff_t{count}});
  }
  for (const unsigned threads : {1U, 2U, 3U, 64U}) {
    EXPECT_TRUE(read(summed(forwards, rows, threads)) == expected) << threads;
    EXPECT_TRUE(read(summed(backwards, rows, threads)) == expected) << threads;
  }

  ProductSums pieces = summed(sources(columns), 777);
  EXPECT_EQ(pieces.add(sources(columns, 777), 23), std::nullopt);
  pieces += summed(sources(columns, 800), rows - 800);
  EXPECT_EQ(pieces.rows(), rows);
  EXPECT_TRUE(read(pieces) == expected);
}

TEST_F(Kernel, ReportsTheFirstValueThatIsNotFinite) {
  using Limits = std::numeric_limits<float>;
  const auto check = [](auto columns, float bad) {
    columns[0][2900] = columns[0][1701] = columns[2][1700] = bad;
    for (const unsigned threads : {1U, 3U}) {
      EXPECT_EQ(ProductSums(3).add(sources(columns), 3000, threads), (Cell{1700, 2}));
    }
  };
  for (const auto target : targets()) {
    target_limit = target;
    for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
      check(table<double>(3, 3000, [&](std::size_t) { return normal(); }), bad);
      check(table<float>(3, 3000, [&](std::size_t) { return normal(); }), bad);
    }
  }
}

}  // namespace
}  // namespace lsqed::runtime::kernel
