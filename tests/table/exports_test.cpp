#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include <lsqed/data/table.hpp>
#include <lsqed/runtime/fit.hpp>
#include <lsqed/runtime/table.hpp>

// What instruments, databases and agencies put around their rows, and the options that overrule
// each guess. Beside each form that is read stands the damaged row that resembles it.

namespace lsqed::runtime {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

const std::string rows = "1,2\n3,5\n4,4\n";
const std::string spaced_rows = "1 2\n3 5\n4 4\n";

/// The count of rows and the lines that were skipped, or the refusal. No piece size may change it.
std::string outcome(const std::string& text, TableOptions options = {}) {
  const auto in_pieces = [&](std::size_t bytes) -> std::string {
    constexpr std::array reasons{"title", "units", "rule", "note", "row_note", "listed"};
    options.piece_bytes = bytes;
    try {
      const Table table = parse_table(text, options);
      std::string words = std::to_string(table.moments.rows()) + " rows";
      for (const SkippedLines& lines : table.skipped) {
        words += std::string(", ") + reasons.at(static_cast<std::size_t>(lines.reason)) + ' ' +
                 std::to_string(lines.first);
        if (lines.count > 1) words += '-' + std::to_string(lines.last);
      }
      return words;
    } catch (const TableError& error) {
      return error.what();
    }
  };
  std::string whole = in_pieces(1 << 20);
  EXPECT_EQ(in_pieces(1), whole);
  EXPECT_EQ(in_pieces(text.size() / 3 + 1), whole);
  return whole;
}

auto refused_at(int line) {
  return testing::ContainsRegex("^line " + std::to_string(line) + "[:,]");
}

BigRational slope(const std::string& text, const TableOptions& options = {}) {
  return minimum(parse_table(text, options).moments).theta[0];
}

TEST(Exports, UnitsAreKnownByWhatTheySay) {
  for (const char* units : {"s,m", "(s),(furlongs)", "[-],[kg/m3]", "°C,%", ",degC", "1/s,m/s^2",
                            "µV,Deg C", "hours,widgets", R"("kPa","mm")", "\nms,mA"}) {
    const int line = units[0] == '\n' ? 3 : 2;
    EXPECT_EQ(outcome("x,y\n" + std::string(units) + '\n' + rows),
              "3 rows, units " + std::to_string(line));
  }
  EXPECT_EQ(outcome("hours,marks\n\n(h),(points)\n" + rows), "3 rows, units 3");
  EXPECT_EQ(outcome("x\ty\n5s\t14n\n1\t2\n3\t5\n"), "2 rows, units 2");
  EXPECT_EQ(outcome("#day wind\n#dy m/s\n" + spaced_rows, {.x = "day", .y = "wind"}), "3 rows");
}

TEST(Exports, ABadRowIsNeverUnits) {
  for (const char* row :
       {"ERR,ERR", "one,two", "s,2", "5 s,3 m", "5s,3m", "l.5,m", "l2,m", "NA,m", "M,M", "(3),(4)",
        "#REF!,m", "inf,inf", "-,-", "(error),(error)", "$5,$6"})
    EXPECT_THAT(outcome("x,y\n" + std::string(row) + '\n' + rows), refused_at(2)) << row;
  EXPECT_THAT(outcome("id,x,y\nAnn,A,C\nBob,1,2\nCy,3,5\n"), refused_at(2));
  EXPECT_THAT(outcome("x,y\nm,m\n" + rows, {.missing = {"m"}}), HasSubstr("missing"));
  EXPECT_THAT(outcome("x,y\n1,2\ns,m\n" + rows), refused_at(3));
}

TEST(Exports, RulesAreSkipped) {
  EXPECT_EQ(outcome("| x | y |\n|:-:|--:|\n| 1 | 2 |\n| 3 | 5 |\n"), "2 rows, rule 2");
  EXPECT_EQ(outcome("| x | y |\n| - | - |\n| 1 | 2 |\n| 3 | 5 |\n"), "2 rows, rule 2");
  EXPECT_EQ(outcome(" x | y \n---+---\n 1 | 2\n 3 | 5\n(2 rows)\n\n"), "2 rows, rule 2, note 5");
  const std::string markdown = "| a | b | c |\n|---|---|---|\n| 1 | 2 | 3 |\n";
  EXPECT_EQ(parse_table(markdown, {.x = "1", .y = "3"}).y_column, "c");
  EXPECT_THAT(outcome(markdown + "| 4 | ? | 6 |\n", {.x = "a", .y = "b"}),
              StartsWith("line 4, column 2 (b)"));
  const std::string box = "+---+---+\n";
  EXPECT_EQ(outcome(box + "| x | y |\n" + box + "| 1 | 2 |\n" + box + "| 3 | 5 |\n" + box +
                    "2 rows in set (0.00 sec)\n"),
            "2 rows, rule 1-7, note 8");
  EXPECT_EQ(outcome("=== ===\nx   y\n=== ===\n" + spaced_rows + "=== ===\n"), "3 rows, rule 1-7");
  EXPECT_THAT(outcome("x,y\n---,---\n" + rows), HasSubstr("missing"));
  EXPECT_THAT(outcome("x y\n1 2\n--- ---\n3 5\n"), HasSubstr("missing"));
}

TEST(Exports, NotesMayCloseATable) {
  for (const char* note : {"Source: NOAA", "Source: NOAA,", "Site closed", "* provisional", "END",
                           "Exported 2024-01-05 by Ann", "\"Values, as ever, are rough\",",
                           "Rows from 2001 on are only estimates."})
    EXPECT_EQ(outcome("x,y\n" + rows + note + '\n'), "3 rows, note 5") << note;
  EXPECT_EQ(outcome("x y\n" + spaced_rows + "\n[3 rows x 2 columns]\nNote: all are rough\n"),
            "3 rows, note 6-7");
}

TEST(Exports, ABadRowIsNeverANote) {
  for (const char* row : {"5", "oops", "abc,def", "5,oops", "sensor error,5", "7;8", "7 8", "5 kg",
                          "not measured,", "Note: 5,6", "NA,NA", "five six,seven eight",
                          "sensor error", "5 or so by the old gauge.", "reading: 5", "***"})
    EXPECT_THAT(outcome("x,y\n" + rows + row + '\n'), refused_at(5)) << row;
  for (const char* row : {"New York,,", "New York", "Bank of England;7;8", "Source,7,"})
    EXPECT_THAT(outcome("n,x,y\na,1,2\nb,3,5\n" + std::string(row) + '\n'), refused_at(4)) << row;
  EXPECT_THAT(outcome("n x y\na 1 2\nb 3 5\nRio de Janeiro 7 8\n"), refused_at(4));
  EXPECT_THAT(outcome("x,y\n" + rows + "Site closed\n" + rows), HasSubstr("--skip 5"));
}

TEST(Exports, ARowMayEndInANote) {
  EXPECT_EQ(outcome("x y\n" + spaced_rows + "5 6 Provisional\n7 7 # read twice\n"),
            "5 rows, row_note 5-6");
  // With no name over the row numbers, the last column would pass for notes.
  for (const char* text :
       {"x y kind\n1 1.5 2 apple\n2 2.5 7 pear\n", "x,y,kind\n7,1.5,2,apple\n9,2.5,7,pear\n"})
    EXPECT_THROW(parse_table(text), TableError) << text;
  EXPECT_EQ(outcome("x,y\n" + rows + "5,6,(estimated)\n"), "4 rows, row_note 5");
  for (const char* end : {"7", "k", "mV", "volts", "million", "NA", "e3", "#REF!", "Total"})
    EXPECT_THAT(outcome("x y\n" + spaced_rows + "5 6 " + end + '\n'), refused_at(5)) << end;
  EXPECT_THAT(outcome("n age x y\na 9 1 2\nb 8 3 5\nAnn Lee 30 4 four\n"), refused_at(4));
  EXPECT_THAT(outcome("n x y city\na 1 2 York\nb 3 5 Hull\nSite 7 4 4 Leeds\n"), refused_at(4));
}

TEST(Exports, AHeaderMayLeaveOutTheRowLabels) {
  const TableOptions named{.x = "a", .y = "b"};
  for (const char* text :
       {"a b\n1 1.5 3\n2 2.5 5\n", "a\tb\n0\t1.5\t3\n1\t2.5\t5\n",
        "       a  b\nAnn  1.5  3\nBob  2.5  5\n", "      a  b\n17  1.5  3\n4   2.5  5\n"}) {
    EXPECT_TRUE(slope(text, named) == 2) << text;
    EXPECT_EQ(parse_table(text, named).index_columns.size(), 1U) << text;
  }
  for (const char* text :
       {"a b\n7 1.5 3\n9 2.5 5\n", "a,b\n1,1,5\n2,2,5\n", "a b\n1 1 200\n2 1 450\n",
        "                  a b\n2020-01-01 10:00:00 3\n2020-01-02 09:00:00 5\n"})
    EXPECT_THROW(parse_table(text, named), TableError) << text;
}

TEST(Exports, RowsMayLeaveOffALastColumn) {
  EXPECT_EQ(parse_table("a\tb\tWhy\n1\t2\n3\t5\n").absent_column, "Why");
  EXPECT_EQ(outcome("a,b,Comment\n1,2,5 V applied\n" + rows), "4 rows, row_note 2");
  EXPECT_EQ(outcome("x y notes\n" + spaced_rows), "3 rows");
  EXPECT_THAT(outcome("Length,cm,x,y\n1,2,3\n4,5,6\n"), refused_at(2));
  EXPECT_THAT(outcome("x,y,Comment\n" + rows + rows + "1,234,5\n"), refused_at(8));
  EXPECT_THAT(outcome("x,y,Comment\n" + rows + "5\n"), refused_at(5));
}

TEST(Exports, TotalIsACategoryOnlyWhereNoSumIsLikeIt) {
  const std::string header = "kind,x,y\n";
  EXPECT_EQ(parse_table(header + "Partial,1,2\nTotal,2,3\nAnnular,3,5\nTotal,4,5\n").total_rows,
            2U);
  const std::array<std::string, 9> summaries{
      "a,1,2\nb,3,5\nTotal,2,3\n",  // Alone at the end.
      "m,2020,5\nf,2020,6\nTotal,2020,11\nm,2021,7\nf,2021,6\nTotal,2021,13\n",  // Of y alone.
      "Total,2020,11\nTotal,2021,13\nm,2020,5\nm,2021,7\nf,2020,6\nf,2021,6\n",  // In a block.
      "m,1,5.1\nf,1,6.3\nTotal,1,11.5\nm,2,7.2\nf,2,6.1\nTotal,2,13.2\n",        // Rounded.
      "m,1,5\nf,1,-6\nTotal,1,-1\nm,2,-7\nf,2,9\nTotal,2,2\n",                   // Of both signs.
      "m,1,5\nf,1,7\nTotal,1,6.1\nm,2,7\nf,2,4\nTotal,2,5.3\n",                  // Rates.
      "Total,1,6.1\nm,1,5\nf,1,7\nTotal,2,5.3\nm,2,7\nf,2,4\n",  // Above their groups.
      "a,1,2\nTotal,1,2\nb,3,5\nTotal,3,5\n",                    // Of one row each.
      "a,1,2\nSubtotal,2,3\nb,3,5\nc,1,1\n"};
  for (const std::string& text : summaries) {
    EXPECT_THAT(outcome(header + text), HasSubstr("totals row")) << text;
    EXPECT_THAT(outcome(header + text, {.keep_totals = true}), testing::EndsWith(" rows")) << text;
  }
}

TEST(Exports, AverageIsARatingOnlyFarFromTheMean) {
  const std::string top = "kind,x,y\nGood,1,2\nPoor,2,3\nGood,3,5\n";
  EXPECT_EQ(outcome(top + "Average,4,6\n"), "4 rows");
  for (const char* row : {"Average,2,3.3\n", "Average,2.2,3.6\n", "Average,6,3.33\n", "Mean,4,6\n"})
    EXPECT_THAT(outcome(top + row), refused_at(5)) << row;
}

TEST(Exports, DatesAndTimesAreCounted) {
  const auto value = [](const std::string& field, const TableOptions& options = {}) {
    const Moments sums = parse_table("x,y\n" + field + ",1\n", options).moments;
    return sums.sum(0, sums.ones());
  };
  EXPECT_TRUE(value("1970-01-01") == 0);
  EXPECT_TRUE(value("2020-02-29") == 18'321);
  EXPECT_TRUE(value("2020/03/01", {.as = ReadAs::binary64}) == 18'322);
  EXPECT_TRUE(value("0001-01-01") == -719'162);
  EXPECT_TRUE(value("1970-01-02", {.seconds = true}) == 86'400);
  EXPECT_TRUE(value("2023-11-14T22:13:20Z") == 1'700'000'000);
  EXPECT_TRUE(value("2023-11-14 23:43:20+01:30") == 1'700'000'000);
  EXPECT_TRUE(value("2023-11-14T17:13:20-0500") == 1'700'000'000);
  EXPECT_TRUE(value("1969-12-31 23:59:59.75") == BigRational(-1, 4));
  EXPECT_TRUE(value("1970-01-01 24:00") == 86'400);
  EXPECT_TRUE(value("01:00:01.5") == BigRational(7203, 2));
  EXPECT_TRUE(value("Yes") == 1 && value("FALSE") == 0);
  EXPECT_TRUE(slope("a\tb\n2020-01-01 10:00:00\t1\n2020-01-01 10:00:01\t3\n") == 2);
  EXPECT_THAT(outcome("time\n2020-01-01 10:00:00\n2020-01-02 11:00:00\n"),
              HasSubstr("two columns"));
  EXPECT_THAT(outcome("a,b\n3 Jan 2020 10:00,1\n4 Jan 2020 10:00,2\n"), HasSubstr("year first"));
  EXPECT_TRUE(slope("x,y\n2020-01-01,0\n2020-01-01 00:00:10,20\n") == 2);
  EXPECT_TRUE(slope("x,y\n\"2020-01-01\",\"false\"\n\"2020-01-03\",\"true\"\n") ==
              BigRational(1, 2));
}

TEST(Exports, AColumnKeepsToOneNotation) {
  std::string days = "x,y\n";
  for (int day = 10; day < 22; ++day) days += "2020-01-" + std::to_string(day) + ",1\n";
  for (const char* date : {"2019-02-29", "2020-13-01", "2020-1-5", "03/04/2020", "20200105", "true",
                           "2020-01-05x", "2020-01-05 25:00", "2020-01-05T10:00Z"})
    EXPECT_THAT(outcome(days + date + ",1\n" + days.substr(4)), refused_at(14)) << date;
  EXPECT_THAT(outcome("x,y\n2020-01-01T10:00Z,1\n2020-01-01T11:00,2\n"), HasSubstr("zone"));
  EXPECT_THAT(outcome("x,y\n03/04/2020,1\n04/04/2020,2\n"), HasSubstr("year first"));
  EXPECT_THAT(outcome("x,y\n12:30,1\n12:40,2\n"), HasSubstr("needs its seconds"));
  EXPECT_THAT(outcome("x,y\nyes,1\nno,2\nmaybe,3\n"),
              StartsWith("line 4, column 1 (x): \"maybe\""));
  EXPECT_THAT(outcome("x,y\n" + rows + "TRUE,3\n"), refused_at(5));
}

TEST(Exports, EachGuessCanBeOverruled) {
  EXPECT_EQ(outcome("a:b\n1:2\n3:5\n", {.separator = ':'}), "2 rows");
  EXPECT_TRUE(slope("1;2,1,3\n5;7,2,5\n", {.x = "2", .y = "3", .separator = ','}) == 2);
  EXPECT_EQ(outcome("Messwert\n1,5\n2,25\n", {.separator = ','}), "2 rows, title 1");
  EXPECT_EQ(outcome("9,9\n2019,2020\n" + rows, {.header = 2}), "3 rows, title 1");
  EXPECT_EQ(parse_table("# Mean of,Sum of.\n" + rows, {.header = 1}).y_column, "Sum of.");
  EXPECT_THAT(outcome("a,b\n" + rows, {.header = table::no_header}), refused_at(1));
  EXPECT_THAT(outcome(rows, {.header = 9}), HasSubstr("past the end"));
  EXPECT_EQ(outcome("x,y\nfoo,bar\n" + rows + "Total,\"11\n1,2\n?", {.skip = "6-, 2"}),
            "3 rows, listed 2-8");
  for (const char* lines : {"0", "5-2", "-3", "2,,3", "x", "99999999999999999999999"})
    EXPECT_THAT(outcome(rows, {.skip = lines}), HasSubstr("not a list of lines")) << lines;
  EXPECT_THAT(outcome(rows, {.separator = '"'}), HasSubstr("separator must be"));
}

TEST(Exports, AListedLineIsSkippedInAnyPiece) {
  std::string all = "x,y\n", kept = all;
  for (int line = 2; line <= 3000; ++line) {
    const std::string row = std::to_string(line) + ',' + std::to_string(line * line % 97) + '\n';
    all += row;
    if (line != 700 && (line < 1500 || line > 1600) && line < 2990) kept += row;
  }
  for (const std::size_t bytes : std::array<std::size_t, 3>{50, 4000, 1 << 20}) {
    const TableOptions options{.threads = 3, .piece_bytes = bytes, .skip = "700,1500-1600,2990-"};
    EXPECT_TRUE(parse_table(all, options).moments == parse_table(kept).moments) << bytes;
  }
}

TEST(Exports, TheCompilerTakesTheSameOptions) {
  static constexpr char text[] =
      "log\nwhen:kg\nd:kg\n2020-01-01:80\n2020-01-02:-9\n?\n2020-01-04:77\n";
  static constexpr table::Source source{
      text, {.separator = ':', .header = 2, .skip = "6", .missing = "-9", .drop_missing = true}};
  constexpr auto data = lsqed::read_table<source, "when", "kg">();
  static_assert(data.y.size() == 2 && data.x[1].significand == 18'265);
  EXPECT_EQ(data.y[1].significand, 77U);
}

}  // namespace
}  // namespace lsqed::runtime
