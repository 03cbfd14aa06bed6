#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <random>
#include <string>

#include <lsqed/data/table.hpp>
#include <lsqed/runtime/table.hpp>

// Rows that sum up others are refused, and rows that only resemble them are not.

namespace lsqed::runtime {
namespace {

using testing::StartsWith;

/// "read", or the refusal, which must be the same for any pieces.
std::string rows_or_error(const std::string& text) {
  const auto in_pieces = [&](std::size_t bytes) -> std::string {
    try {
      parse_table(text,
                  {.x = "x", .y = "y", .drop_missing = true, .threads = 2, .piece_bytes = bytes});
      return "read";
    } catch (const TableError& error) {
      return error.what();
    }
  };
  std::string whole = in_pieces(1 << 20);
  EXPECT_EQ(in_pieces(text.size() / 7 + 1), whole);
  return whole;
}

auto summary_at(std::size_t line) {
  return StartsWith("line " + std::to_string(line) + ": this looks like a totals row");
}

const std::string labelled = "id,x,y\na,1,2.5\nb,2,4.1\nc,3,6.2\nd,4,7.9\n";

TEST(Summaries, MeansAreFoundInAnyLanguage) {
  EXPECT_THAT(rows_or_error(labelled + "Mean,2.5,5.175\nSD,1.29,2.37\n"), summary_at(6));
  EXPECT_THAT(rows_or_error(labelled + "N,4,4\nMoyenne,2.5,5.175\n"), summary_at(7));
  EXPECT_THAT(rows_or_error(labelled + "Streuung,1.29,2.37\nMittel,2.5,5.2\n"), summary_at(7));
  EXPECT_EQ(rows_or_error(labelled + "Centre,2.5,5.2\n"), "read");
  EXPECT_EQ(rows_or_error(labelled + "Mean,2.5,5.9\ne,1.29,2.37\n"), "read");
}

TEST(Summaries, SubtotalsAreFoundInAnyLanguage) {
  const auto with = [](const std::string& east, const std::string& west) {
    return rows_or_error("region,x,y\nEast,1,2.5\nEast,2,4.1\n" + east +
                         "\nWest,3,6.2\nWest,4,7.9\n" + west + "\n");
  };
  EXPECT_THAT(with("East Total,3,6.6", "West Total,7,14.1"), summary_at(4));
  EXPECT_THAT(with("Somme East,3,6.6", "Somme West,7,14.1"), summary_at(4));
  EXPECT_THAT(with("East Average,1.5,3.3", "West Average,3.5,7.05"), summary_at(4));
  EXPECT_THAT(with(",3,6.6", ",7,14.1"), summary_at(4));
  EXPECT_EQ(with("East Total,3,6.9", "West Total,7,14.5"), "read");
  EXPECT_EQ(with("East,3,6.6", "West,7,14.1"), "read");
}

TEST(Summaries, TotalsNeedNoLabel) {
  const std::string rows = "1,2.5\n2,4.1\n3,6.2\n4,7.9\n";
  EXPECT_THAT(rows_or_error("x,y\n0,0\n" + rows + "10,20.7\n"), summary_at(7));
  EXPECT_EQ(rows_or_error("x,y\n0,0\n" + rows + "10,20.8\n"), "read");
  const std::string large = "101,225.5\n252,410.1\n330,622.2\n";
  EXPECT_THAT(rows_or_error("x,y\n" + large + "683,1257.8\n" + large), summary_at(5));
  EXPECT_THAT(rows_or_error("x,y\n683,1257.8\n" + large), summary_at(2));
  EXPECT_EQ(rows_or_error("x,y\n" + large + "683,1257.8\n1366,2600.3\n"), "read");
  EXPECT_EQ(rows_or_error("x,y\n0,0.002\n10,0.101\n20,0.199\n30,0.302\n"), "read");
  EXPECT_EQ(rows_or_error("x,y\n0,0\n5,0.245\n10,0.491\n15,0.734\n30,1.472\n60,2.942\n"), "read");
  EXPECT_EQ(rows_or_error("x,y\n10,0.323\n20,0.638\n30,0.955\n60,1.916\n10,0.316\n"), "read");
}

TEST(Summaries, ATotalMayCountDroppedRowsOrNot) {
  const std::string rows = "x,y\n1,2.5\n2,4.1\n3,NA\n4,7.9\n5,10.3\n";
  EXPECT_THAT(rows_or_error(rows + "15,24.8\n"), summary_at(7));
  EXPECT_THAT(rows_or_error(rows + "12,24.8\n"), summary_at(7));
  EXPECT_EQ(rows_or_error(rows + "14,24.8\n"), "read");
}

/// Rows of whole numbers, and their sums as the end of a row.
std::array<std::string, 2> group(const std::string& label, unsigned rows) {
  std::mt19937 random(rows);
  std::string text;
  unsigned long x_sum = 0, y_sum = 0;
  for (unsigned i = 0; i < rows; ++i) {
    const unsigned long x = random() % 1000, y = random() % 1000;
    text += label + ',' + std::to_string(x) + ',' + std::to_string(y) + '\n';
    x_sum += x;
    y_sum += y;
  }
  return {text, ',' + std::to_string(x_sum) + ',' + std::to_string(y_sum) + '\n'};
}

TEST(Summaries, AreFoundInLongTables) {
  const auto [east, east_sums] = group("East", 3000);
  const auto [west, west_sums] = group("West", 2000);
  const std::string header = "region,x,y\n";
  EXPECT_THAT(rows_or_error(header + east + "Razem" + east_sums + "n,3000,3000\n"),
              summary_at(3002));
  EXPECT_THAT(rows_or_error(header + "World" + east_sums + east), summary_at(2));
  EXPECT_THAT(
      rows_or_error(header + east + "East Total" + east_sums + west + "West Total" + west_sums),
      summary_at(5003));
  EXPECT_EQ(rows_or_error(header + east + west + "West Total,700,900\n"), "read");
}

TEST(Summaries, AWordThatMostlyDisagreesIsACategory) {
  std::string text = "grade,x,y\n";
  for (const char* row : {"2,3", "5,1", "4,4"})
    text += "Good,1,2\nPoor,3,4\nAverage," + std::string(row) + '\n';
  EXPECT_EQ(rows_or_error(text + "Average,7,7\nGood,9,1\n"), "read");
}

TEST(Summaries, TheCompilerFindsThemToo) {
  static constexpr table::Layout subtotal(
      {"n,x,y\nEast,1,2.5\nEast,2,4.1\nEast Total,3,6.6\nWest,3,6.2\n"}, {});
  constexpr table::Defect defect = table::summary_at_top(subtotal);
  EXPECT_EQ(defect.line, 4U);
  static constexpr char twin[] = "n,x,y\nEast,1,2.5\nEast,2,4.1\nEast End,3,6.7\nWest,3,6.2\n";
  EXPECT_EQ(lsqed::read_table<twin>().y.size(), 4U);
}

}  // namespace
}  // namespace lsqed::runtime
