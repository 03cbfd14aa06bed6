#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include <lsqed/runtime/table.hpp>

// Tables that must be refused, with the place and the cause.

namespace lsqed::runtime {
namespace {

using namespace std::string_literals;

struct Refusal {
  const char* name;
  std::string text;
  std::string message;
  std::string x{}, y{};
};

class Refusals : public testing::TestWithParam<Refusal> {};

TEST_P(Refusals, NameTheCause) {
  const Refusal& refusal = GetParam();
  for (const std::size_t piece_bytes :
       std::array<std::size_t, 2>{refusal.text.size() / 9 + 1, 1 << 20})
    EXPECT_THAT(
        [&] {
          parse_table(refusal.text, {.x = refusal.x, .y = refusal.y, .piece_bytes = piece_bytes});
        },
        testing::ThrowsMessage<TableError>(testing::ContainsRegex(refusal.message)));
}

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

std::vector<Refusal> refusals() {
  const std::string rows = "1,2\n3,5\n4,4\n";
  return {
      {"Empty", "", "no rows"},
      {"HeaderAlone", "x,y\n", "no rows"},
      {"OneColumn", "x\n1\n2\n", "two columns"},
      {"Missing", "a,b\n1,2\n3,\n", "line 3, column 2 \\(b\\).*missing.*--drop-missing"},
      {"MissingInTheFirstRow", "NA,2\n" + rows, "line 1, column 1.*missing"},
      {"FirstRowAllMissing", "NA,NA\n" + rows, "line 1, column 1.*missing"},
      {"Malformed", "a,b\r\n1,2\r\n\r\n3,4x\r\n", "line 4, column 2.*\"4x\" is not a number"},
      {"Infinite", rows + "inf,3\n", "line 4, column 1.*finite"},
      {"SpreadsheetError", rows + "#DIV/0!,3\n", "line 4.*spreadsheet error"},
      {"CellTooNarrow", rows + "#####,3\n", "line 4.*spreadsheet error"},
      {"UnknownSpreadsheetError", "x,y\n1,2\n#ERROR!,3\n2,4\n", "line 3.*spreadsheet error"},
      {"ErrorInFrench", "x;y\n1;2\n#VALEUR!;3\n2;4\n", "line 3.*spreadsheet error"},
      {"ErrorWithNoMark", rows + "#NV,3\n", "line 4.*spreadsheet error"},
      {"ErrorOfADatabase", rows + "#Error,3\n", "line 4.*spreadsheet error"},
      {"ErrorInTheFirstRow", "#NV,3\n" + rows, "line 1.*spreadsheet error"},
      {"ErrorsInEveryField", "1 2\n#BEZUG! #BEZUG!\n3 5\n", "line 2.*spreadsheet error"},
      {"TwoHashes", rows + "##,3\n", "line 4.*spreadsheet error"},
      {"HashesBetweenBlanks", "1 2\n#### 3\n3 5\n", "line 2.*spreadsheet error"},
      {"OneColumnOfDecimalCommas", "Messwert\n1,5\n2,25\n3,75\n", "line 2.*ambiguous"},
      {"OneColumnOfThousands", "Net sales\n1,234.50\n12,500.25\n", "line 2.*ambiguous"},
      {"Accounting", rows + "5,(3)\n", "line 4.*minus sign"},
      {"Date", "a,b\n05.01.2024,1\n06.01.2024,2\n", "line 2, column 1.*date"},
      {"ShortRow", "a,b\n" + rows + "5\n", "line 5.*too few"},
      {"ShortFirstRow", "5\n" + rows, "line 1.*too few"},
      {"ShortInAnUnusedColumn", "a,b,c\n1,2,3\n4,5\n6,7,8\n", "line 3.*too few", "a", "b"},
      {"LongRow", "a,b\n" + rows + "1,234,5\n", "line 5.*too many"},
      {"DecimalCommasBetweenCommas", "a,b\n1,5,2,5\n2,5,3,5\n", "line 2.*too many.*decimal comma",
       "1", "2"},
      {"OtherSeparatorInTheFirstRow", "7;8\n" + rows, "line 1"},
      {"MistypedFirstRow", "1,2.O\n" + rows, "line 1.*header or a mistyped"},
      {"BothMistyped", "l.5,2.O\n" + rows, "line 1.*header or a mistyped"},
      {"WordInTheFirstRow", "one,2\n" + rows, "line 1.*header or a mistyped"},
      {"MistypedUnderTheHeader", "a,b\n1.O,2.O\n" + rows, "line 2, column 1"},
      {"Units", "time,distance\nshort,far\n" + rows, "line 2.*units row"},
      {"HeaderAgain", "a,b\n1,2\na,b\n" + rows + rows, "line 3.*second header"},
      {"WordsAfterTheFirstRow", "1,2\na,b\n" + rows + rows, "line 2"},
      {"Totals", "a,b\n" + rows + "Total,11\n", "line 5.*totals row"},
      {"TotalsLabelInAnUnusedColumn", "n,a,b\np,1,2\nq,3,5\nTOTAL:,4,7\n", "line 4.*totals row",
       "a", "b"},
      {"MeanInTheLastRow", "n,a,b\np,1,2\nq,3,6\nMean,2,4\n", "line 4.*totals row", "a", "b"},
      {"UnlabelledTotals", "1.5,2\n3,5.5\n4,4\n8.5,11.5\n", "line 4.*totals row"},
      {"CommaInThousands", "a,b\n\"1,234\",2\n950,3\n", "line 2, column 1.*\"1,234\" is ambiguous"},
      {"CommaInThousandsWithTabs", "a\tb\n1,234\t2.5\n950\t3\n", "line 2.*ambiguous"},
      {"PointInThousands", "a;b\n950;2,5\n1.234;3\n", "line 3.*\"1.234\" is ambiguous"},
      {"PointInThousandsAlone", "a;b\n950;2\n1.234;3\n", "line 3.*ambiguous"},
      {"BothMarks", "a;b\n1;2\n1.234,5;3\n", "line 3.*thousands separator"},
      {"SpaceInThousands", "a;b\n1;2\n1 234;3\n", "line 3.*thousands separator"},
      {"LabelOrComment", "id,a,b\nx1,1,2\n#2,3,4\nx3,5,7\n", "line 3.*comment or a row", "a", "b"},
      {"UnclosedQuote", "a,b,c\n1,2,ok\n3,4,\"oops\n5,6,ok\n", "line 3.*not closed", "a", "b"},
      {"StrayQuote", "a,b,c\n1,2,\"oops\n3,4,ok\n5,6,\"ok\"\n", "line 2.*swallows", "a", "b"},
      {"LinesInsideQuotesAreCounted", "a,b,c\n1,2,\"p\nq\r\nr\"\n3,z,s\n", "line 5, column 2", "a",
       "b"},
      {"Utf16", "\xFF\xFEx\0,\0y\0"s, "UTF-16"},
      {"Utf16WithNoMark", "x\0,\0y\0\n\0"s, "UTF-16"},
      {"Workbook", "PK\x03\x04....", "workbook"},
      {"Gzip", "\x1F\x8B\x08....", "compressed with gzip"},
      {"Bzip2", "BZh91AY&SY....", "compressed with bzip2"},
      {"Json", R"([{"x": 1, "y": 2}])", "is JSON"},
      {"IndentedJson", "{\n  \"x\": [\n    1,\n    2\n  ]\n}\n", "is JSON"},
      {"JsonLines", "{\"x\":1,\"y\":2}\n{\"x\":3,\"y\":5}\n", "is JSON"},
      {"JsonRows", "[[1,2,3,4],\n [5,6,7,8]]\n", "is JSON", "2", "3"},
      {"WebPage", "<!DOCTYPE html>\n<p>Not found\n", "is HTML"},
      {"Binary", "RIFF\1\2\0\0WAVE"s, "is binary"},
      {"EndlessComments", repeated("# " + std::string(1000, '-') + '\n', 4200) + rows, "4 MiB"},
      {"EndlessTitles", repeated("words\n", 1001) + rows, "line 1002.*1000 lines.*--skip"},
      {"JustOutOfRange", rows + "1e1000,1\n", "line 4.*must be below 1e1000"},
      {"ColumnsNotChosen", "a,b,c\n1,2,3\n", R"(--x and --y.*1 "a", 2 "b", 3 "c")"},
      {"NoSuchName", "a,b\n" + rows, "no column \"c\"", "c", "b"},
      {"NoSuchNumber", rows, "no column \"3\"", "1", "3"},
      {"NameTwice", "a,a,b\n1,2,3\n", "more than one column", "a", "b"},
      {"ControlCharacters", "a,b\n1,2\n3,\x1B[2J\n", "x1[bB]\\[2J"},
      {"HugeExponent", rows + "1e999999999999999999999,1\n", "line 4.*out of range"},
      {"TinyExponent", rows + "1e-1001,1\n", "line 4.*out of range"},
      {"TooManyDigits", rows + "0." + std::string(1001, '7') + ",1\n", "line 4.*1000 digits"},
      {"EndlessLine", rows + "1," + std::string(3 << 20, ' '), "line 4.*longer than the limit"},
      {"EndlessQuote", rows + "1,\"" + repeated("2,3\n", 1 << 20), "line 4.*not closed"},
      {"TooManyColumns", repeated("1,", 20'000) + "1\n", "16384 columns"},
      {"TooManyFeatures", repeated("1,", 300) + "1\n", "256 features", "all", "1"},
  };
}

INSTANTIATE_TEST_SUITE_P(Table, Refusals, testing::ValuesIn(refusals()),
                         [](const auto& refusal) { return refusal.param.name; });

TEST(Table, DroppingMissingValuesDropsNothingElse) {
  TableOptions options;
  options.drop_missing = true;
  for (const char* row : {"NA,oops\n", "7\n", "NA,1,2\n", "Total,NA\n"})
    EXPECT_THROW(parse_table("a,b\n1,2\n3,5\n"s + row, options), TableError) << row;
}

TEST(Table, RefusesAValueThatOverflowsItsType) {
  TableOptions options;
  options.as = ReadAs::binary32;
  EXPECT_THAT(
      [&] { parse_table("1,2\n3,1e39\n", options); },
      testing::ThrowsMessage<TableError>(testing::ContainsRegex("line 2, column 2.*for a float")));
}

TEST(Table, SaysWhyAFileCannotBeRead) {
  EXPECT_THAT([] { read_table("."); },
              testing::ThrowsMessage<TableError>(testing::HasSubstr("directory")));
}

}  // namespace
}  // namespace lsqed::runtime
