#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <span>
#include <vector>

#include <lsqed/runtime/moments.hpp>

namespace lsqed::runtime {
namespace {

constexpr std::size_t rows = 700, features = 3, width = features + 1;

/// By rows, with y last; one column is all integers and one has tiny values.
template <Binary T>
std::vector<T> table() {
  std::mt19937_64 random(2);
  std::normal_distribution<T> normal;
  std::vector<T> cells(rows * width);
  for (std::size_t k = 0; k < cells.size(); ++k) {
    cells[k] = normal(random);
    if (k % width == 0) cells[k] = 1024 * std::round(8 * cells[k]);
    if (k % width == 1) cells[k] = std::ldexp(cells[k], -90);
  }
  return cells;
}

template <Binary T>
MatrixView<T> x_of(const std::vector<T>& cells, std::size_t first = 0, std::size_t end = rows) {
  return {&cells[first * width], end - first, features, width, 1};
}

template <Binary T>
MatrixView<T> y_of(const std::vector<T>& cells, std::size_t first = 0, std::size_t end = rows) {
  return column(&cells[first * width + features], end - first, width);
}

template <Binary T>
void expect_the_header_librarys_moments() {
  const auto cells = table<T>();
  Moments expected(features);
  for (std::size_t i = 0; i < rows; ++i)
    expected.add(std::span(&cells[i * width], features), cells[i * width + features]);
  EXPECT_TRUE(moments(x_of(cells), y_of(cells)) == expected);
}

template <Binary T>
void expect_the_header_librarys_weighted_moments() {
  auto cells = table<T>();
  std::vector<T> weights(rows);
  // Every bit is used, over a wide range, and one row in 11 has no weight.
  for (std::size_t i = 0; i < rows; ++i)
    weights[i] = std::ldexp(static_cast<T>(i % 11) / 7, static_cast<int>(i % 41) - 20);
  const WeightedView<T> y{y_of(cells), column(weights.data(), rows)};

  // The largest double is too large for the vector loops.
  for (const T cell : {T{1}, std::numeric_limits<T>::max()}) {
    cells[5] = cell;
    Moments expected(features);
    for (std::size_t i = 0; i < rows; ++i) {
      const Weighted target{cells[i * width + features], weights[i]};
      expected.add(std::span(&cells[i * width], features), target);
    }
    EXPECT_TRUE(moments(x_of(cells), y) == expected);
  }
  weights[3] = -1;
  EXPECT_THROW(moments(x_of(cells), y), Error);
}

TEST(Moments, WithWeightsAreThoseOfTheHeaderLibrary) {
  expect_the_header_librarys_weighted_moments<double>();
  expect_the_header_librarys_weighted_moments<float>();
}

TEST(Moments, AreThoseOfTheHeaderLibrary) {
  expect_the_header_librarys_moments<double>();
  expect_the_header_librarys_moments<float>();
}

TEST(Moments, HaveOneRepresentationHoweverTheyWereSummed) {
  const auto cells = table<double>();
  const Moments whole = moments(x_of(cells), y_of(cells), Threads{2});
  Accumulator first(features), second(features);
  first.add(x_of(cells, 600), y_of(cells, 600));
  second.add(x_of(cells, 1, 600), y_of(cells, 1, 600));
  second.add(x_of(cells, 0, 1), y_of(cells, 0, 1));
  first += second;
  const Moments pieces = first.moments();
  EXPECT_EQ(first.rows(), rows);
  EXPECT_TRUE(pieces.scaled() == whole.scaled());
  for (std::size_t j = 0; j < features + 2; ++j) EXPECT_TRUE(pieces.scale(j) == whole.scale(j));
}

TEST(Moments, OfNoRowsAreEmpty) {
  EXPECT_TRUE(moments(row_major<double>(nullptr, 0, 2), column<double>(nullptr, 0)) == Moments(2));
}

TEST(Moments, RefuseShapesThatDoNotMatch) {
  const auto cells = table<double>();
  EXPECT_THROW(moments(x_of(cells), y_of(cells, 1)), Error);
  EXPECT_THROW(moments(x_of(cells), x_of(cells)), Error);
  EXPECT_THROW(Accumulator(2).add(x_of(cells), y_of(cells)), Error);
  EXPECT_THROW(Accumulator(2) += Accumulator(3), Error);
}

TEST(Moments, NameTheValueThatIsNotFiniteAndKeepTheRest) {
  auto cells = table<double>();
  cells[690 * width + features] = std::numeric_limits<double>::infinity();
  Accumulator sums(features);
  sums.add(x_of(cells, 0, 100), y_of(cells, 0, 100));
  try {
    sums.add(x_of(cells, 100), y_of(cells, 100));
    FAIL();
  } catch (const NonFinite& error) {
    EXPECT_EQ(error.row, 690U);
    EXPECT_EQ(error.column, features);
    EXPECT_STREQ(
        error.what(),
        "lsqed: a value is NaN or infinite in row 690, column 3 of [x, y], counting from 0");
  }
  EXPECT_TRUE(sums.moments() == moments(x_of(cells, 0, 100), y_of(cells, 0, 100)));
}

}  // namespace
}  // namespace lsqed::runtime
