#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include <lsqed/data/powers.hpp>
#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/table.hpp>

// The fast, threaded path against adding one exact row at a time.

namespace lsqed::runtime {
namespace {

struct Made {
  std::string text = "a,note,b\r\n";
  std::vector<std::string> x, y;
  std::size_t lines = 1;
};

/// Numbers of up to `digits` digits over `spread` decades, and notes that look like rows.
Made make(unsigned seed, unsigned digits, unsigned spread) {
  std::mt19937_64 random(seed);
  const auto number = [&] {
    std::string text = random() % 2 == 0 ? "-" : "";
    for (auto count = 1 + random() % digits; count != 0; --count)
      text += static_cast<char>('0' + random() % 10);
    return text + "e" +
           std::to_string(static_cast<int>(random() % spread) - static_cast<int>(spread / 2));
  };
  Made made;
  for (int i = 0; i < 1500; ++i) {
    const bool broken = random() % 3 == 0;
    made.x.push_back(number());
    made.y.push_back(number());
    made.text += made.x.back() + (broken ? ",\"1,2,3\r\n4,\"\"5\"\",6\n# 7\"," : ",plain,") +
                 made.y.back() + "\r\n";
    made.lines += broken ? 3 : 1;
  }
  return made;
}

template <std::size_t Degree>
Moments row_by_row(const Made& made, auto read) {
  Moments sums(Degree);
  for (std::size_t i = 0; i < made.x.size(); ++i)
    sums.add(powers<Degree>(std::array{read(made.x[i])})[0], read(made.y[i]));
  return sums;
}

TableOptions in_pieces(std::size_t bytes, unsigned threads) {
  return {.x = "a", .y = "b", .threads = threads, .piece_bytes = bytes};
}

TEST(Streaming, MomentsDependOnNeitherPiecesNorThreads) {
  unsigned seed = 0;
  for (const unsigned digits : {4U, 17U, 19U, 30U}) {
    for (const unsigned spread : {1U, 12U, 24U, 600U}) {
      const Made made = make(++seed, digits, spread);
      const Moments expected = row_by_row<1>(made, decimal);
      for (const auto& options : {in_pieces(61, 3), in_pieces(5000, 2), in_pieces(1 << 20, 1)})
        EXPECT_TRUE(parse_table(made.text, options).moments == expected) << "seed " << seed;
    }
  }
}

TEST(Streaming, WeightsOnValuesHundredsOfDigitsApartAreExact) {
  const Made values = make(5, 22, 900);
  std::string text = "a,b,u\n";
  Moments expected(1);
  for (std::size_t i = 0; i < 200; ++i) {
    const std::string weight = std::to_string(i % 3) + (i % 5 == 0 ? ".25" : "");
    text += values.x[i] + ',' + values.y[i] + ',' + weight + '\n';
    expected.add(std::array{decimal(values.x[i])}, Weighted{decimal(values.y[i]), decimal(weight)});
  }
  EXPECT_TRUE(parse_table(text, {.x = "a", .y = "b", .weights = "u"}).moments == expected);
}

TEST(Streaming, PowersAreExact) {
  for (const unsigned digits : {5U, 12U, 45U}) {
    const Made made = make(digits, digits, 4);
    TableOptions options = in_pieces(4000, 2);
    options.degree = 3;
    EXPECT_TRUE(parse_table(made.text, options).moments == row_by_row<3>(made, decimal));
  }
}

TEST(Streaming, PowersOfSeveralColumnsAreExact) {
  const Made a = make(3, 17, 9), b = make(4, 17, 9);
  std::string text;
  Moments expected(4);
  for (std::size_t i = 0; i < 200; ++i) {
    text += a.x[i] + ',' + b.x[i] + ',' + a.y[i] + '\n';
    const Decimal u = decimal(a.x[i]), v = decimal(b.x[i]);
    expected.add(std::array<Power<Decimal>, 4>{{{u, 1}, {u, 2}, {v, 1}, {v, 2}}}, decimal(a.y[i]));
  }
  const TableOptions options{.x = "1,2", .y = "3", .degree = 2, .piece_bytes = 3000};
  EXPECT_TRUE(parse_table(text, options).moments == expected);
}

TEST(Streaming, RoundsEachValueOnceWhenAskedTo) {
  const Made made = make(1, 25, 20);
  const auto as_double = [](const std::string& text) { return std::strtod(text.c_str(), nullptr); };
  const auto as_float = [](const std::string& text) { return std::strtof(text.c_str(), nullptr); };
  TableOptions options = in_pieces(30'000, 2);
  options.also_as_doubles = true;
  EXPECT_TRUE(parse_table(made.text, options).as_doubles == row_by_row<1>(made, as_double));
  options.as = ReadAs::binary32;
  EXPECT_TRUE(parse_table(made.text, options).moments == row_by_row<1>(made, as_float));
  options.degree = 2;
  EXPECT_TRUE(parse_table(made.text, options).moments == row_by_row<2>(made, as_float));
}

TEST(Streaming, ReportsTheTrueLineOfTheFirstProblem) {
  const Made made = make(2, 6, 3);
  const std::string text = made.text + "1,ok,oops\n" + made.text;
  for (const auto& options : {in_pieces(61, 3), in_pieces(5000, 2)})
    EXPECT_THAT([&] { parse_table(text, options); },
                testing::ThrowsMessage<TableError>(
                    testing::StartsWith("line " + std::to_string(made.lines + 1) + ",")));
}

TEST(Streaming, EveryRowMustHaveEveryChosenColumn) {
  const auto read = [] { parse_table("a,y,\n1,2\n3,4\n5,7,9\n", {.x = "all", .y = "y"}); };
  EXPECT_THAT(read, testing::ThrowsMessage<TableError>(testing::AllOf(
                        testing::StartsWith("line 2"), testing::HasSubstr("too few fields"))));
}

TEST(Streaming, TheSampleIsBoundedEvenAndRepeatable) {
  std::string text = "a,b\n";
  for (int i = 0; i < 20'000; ++i) text += std::to_string(i) + ",1\n";
  const auto sampled = [&](TableOptions options, std::size_t rows) {
    options.sample_rows = rows;
    std::vector<double> x;
    for (const SampleRow& row : parse_table(text, options).sample) x.push_back(row.x[0]);
    return x;
  };
  const std::vector<double> x = sampled(in_pieces(1000, 3), 400);
  EXPECT_THAT(x.size(), testing::AllOf(testing::Gt(150U), testing::Le(400U)));
  EXPECT_NEAR(x[x.size() / 2], 10'000, 2'000);
  EXPECT_EQ(x, sampled(in_pieces(1 << 20, 1), 400));
  EXPECT_EQ(sampled(in_pieces(1000, 2), 20'000).size(), 20'000U);
}

}  // namespace
}  // namespace lsqed::runtime
