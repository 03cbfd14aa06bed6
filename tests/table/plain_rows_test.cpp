#include <gtest/gtest.h>

#include <array>
#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <lsqed/runtime/table.hpp>

// The short cut through plain rows against the reader alone, which is all that runs on pieces of
// a line each.

namespace lsqed::runtime {
namespace {

using Reading = std::tuple<std::optional<Moments>, std::size_t, std::vector<double>, std::string>;

Reading read(const std::string& text, TableOptions options, std::size_t piece_bytes) {
  options.threads = 1;
  options.piece_bytes = piece_bytes;
  try {
    const Table table = parse_table(text, options);
    std::vector<double> sample;
    sample.reserve(table.sample.size());
    for (const SampleRow& row : table.sample) sample.push_back(row.y);
    return {table.moments, table.dropped_rows, sample, ""};
  } catch (const TableError& error) {
    return {std::nullopt, 0, {}, error.what()};
  }
}

struct Style {
  char separator, point;
  const char* line_end;
  const char* label = "ann";
  std::string_view quote{};  ///< Around each x.
};

constexpr std::array<Style, 8> styles{{{',', '.', "\n"},
                                       {',', '.', "\r\n"},
                                       {';', ',', "\r\n"},
                                       {'\t', '.', "\n"},
                                       {' ', '.', "\n"},
                                       {',', '.', "\r\n", "\"Lee, Ann\""},
                                       {',', '.', "\n", "\"\"", "\""},
                                       {' ', '.', "\n", "\"a b\"", "\""}}};

/// 120 rows of (name, x, note, y), with `odd` in place of one field of the eightieth.
std::string table_with(const Style& style, unsigned digits, const std::string& odd,
                       unsigned column) {
  std::mt19937_64 random(digits);
  const auto number = [&] {
    std::string text;
    for (auto count = digits - random() % 2; count != 0; --count)
      text += static_cast<char>('0' + random() % 10);
    if (const auto places = random() % 3; places != 0 && places < text.size())
      text.insert(text.size() - places, 1, style.point);
    return random() % 2 == 0 ? text : '-' + text;
  };
  std::string text;
  for (int row = 0; row <= 120; ++row) {
    std::array<std::string, 4> fields{"name", "x", "note", "y"};
    if (row != 0) fields = {style.label, number(), "7", number()};
    if (row != 0) fields[1].insert(0, style.quote).append(style.quote);
    if (row == 80) fields[column] = odd;
    for (const std::string& field : fields) (text += field) += style.separator;
    text.replace(text.size() - 1, 1, style.line_end);
  }
  return text;
}

TEST(PlainRows, NumbersOfEveryLengthAreReadAlike) {
  for (const Style& style : styles) {
    for (unsigned digits = 2; digits <= 22; ++digits) {
      const std::string text = table_with(style, digits, "bob", 0);
      const TableOptions options{
          .x = digits % 2 == 0 ? "x" : "x,y,note", .y = "y", .sample_rows = digits % 3};
      const Reading whole = read(text, options, 1 << 20);
      ASSERT_EQ(std::get<std::string>(whole), "");
      EXPECT_TRUE(whole == read(text, options, 1)) << text;
    }
  }
}

TEST(PlainRows, AnOddFieldIsReadOrRefusedAlike) {
  const std::vector<std::string> oddities{"",
                                          " ",
                                          "-",
                                          ".",
                                          ",",
                                          "-.",
                                          "1.",
                                          "1,",
                                          " 1, ",
                                          ".5",
                                          "-.5",
                                          "+1",
                                          "--1",
                                          "1-",
                                          "1.2.3",
                                          "1e2",
                                          "1e",
                                          "1e9999",
                                          "1.234",
                                          "1,234",
                                          "0.5",
                                          "0,5",
                                          "0.000",
                                          " 1.234",
                                          " 7 ",
                                          "7\t8",
                                          "\"7\"",
                                          "\"7\"8",
                                          "7\"8\"",
                                          R"("7""")",
                                          "\"7\" ",
                                          " \"7\"",
                                          "\"\"",
                                          "\" Total\"",
                                          "\"1,5\"",
                                          "\"1.234\"",
                                          "\"a\nb\"",
                                          "\"",
                                          "#",
                                          "#7",
                                          "```",
                                          "Total",
                                          "Mean",
                                          "NA",
                                          "7\r",
                                          "7\r8",
                                          "\u22127",
                                          "1;2",
                                          "1:",
                                          "/",
                                          "1e-30",
                                          "00000000000000000000000000000000007",
                                          "99999999999999999999"};
  std::size_t refused = 0, accepted = 0;
  for (const Style& style : styles) {
    for (const std::string& odd : oddities) {
      for (unsigned column = 0; column < 4; ++column) {
        const std::string text = table_with(style, 6, odd, column);
        const TableOptions options{
            .x = "x", .y = "y", .drop_missing = column == 3, .missing = {"100", "-0.5"}};
        const Reading whole = read(text, options, 1 << 20);
        ++(std::get<0>(whole) ? accepted : refused);
        EXPECT_TRUE(whole == read(text, options, 1))
            << '"' << odd << "\" in column " << column << " of rows split by '" << style.separator
            << "'";
      }
    }
  }
  EXPECT_GT(refused, 100U);
  EXPECT_GT(accepted, 100U);
}

}  // namespace
}  // namespace lsqed::runtime
