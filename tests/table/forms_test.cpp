#include <gtest/gtest.h>

#include <array>
#include <string>
#include <vector>

#include <lsqed/exact/decimal.hpp>
#include <lsqed/runtime/table.hpp>

// One table, as people save and type it.

namespace lsqed::runtime {
namespace {

Moments expected() {
  Moments sums(1);
  sums.add(decimal("1.5"), decimal("10"));
  sums.add(decimal("-2.25"), decimal("0.125"));
  sums.add(decimal("300"), decimal("-7.5"));
  return sums;
}

struct Form {
  const char* name;
  std::string text;
  std::string x{}, y{};
};

class Forms : public testing::TestWithParam<Form> {};

TEST_P(Forms, GiveTheSameMoments) {
  const Form& form = GetParam();
  for (const std::size_t piece_bytes : std::array<std::size_t, 3>{1, 7, 1 << 20})
    EXPECT_TRUE(
        parse_table(form.text, {.x = form.x, .y = form.y, .piece_bytes = piece_bytes}).moments ==
        expected());
}

std::vector<Form> forms() {
  const std::string rows = "1.5,10\n-2.25,0.125\n300,-7.5\n";
  return {
      {"Plain", "x,y\n" + rows},
      {"NoHeader", rows},
      {"NoLastLineEnd", "1.5,10\n-2.25,0.125\n300,-7.5"},
      {"Windows", "x,y\r\n1.5,10\r\n-2.25,0.125\r\n300,-7.5\r\n"},
      {"OldMac", "x,y\r1.5,10\r-2.25,0.125\r300,-7.5\r"},
      {"ByteOrderMark", "\xEF\xBB\xBF" + rows},
      {"ByteOrderMarkAndNames", "\xEF\xBB\xBF\"a\",b\n" + rows, "A", "B"},
      {"Semicolons", "x;y\n1.5;10\n-2.25;0.125\n300;-7.5\n"},
      {"DecimalCommas", "1,5;10\n-2,25;0,125\n300;-7,5\n"},
      {"DecimalCommasAndTabs", "x\ty\n1,5\t10\n-2,25\t0,125\n300\t-7,5\n"},
      {"DecimalCommasAndSpaces", "1,5 10\n-2,25 0,125\n300 -7,5\n"},
      {"DecimalCommasInQuotes", "x,y\n\"1,5\",10\n\"-2,25\",\"0,125\"\n300,\"-7,5\"\n"},
      {"AlignedWithSpaces", "    x      y\n  1.5     10\n-2.25 \t0.125 \n  300   -7.5\n"},
      {"SpacesAfterCommas", "x, y\n1.5, 10\n-2.25, 0.125\n300 , -7.5\n"},
      {"Bars", "x|y\n1.5|10\n-2.25|0.125\n300|-7.5\n"},
      {"AllQuoted", "\"x\",\"y\"\n\"1.5\",\"10\"\n\"-2.25\",\" 0.125\"\n\"300\",\"-7.5\"\n"},
      {"Exponents",
       "15e-1,1E+1\n-.225e1,+125e-3\n3.e2,\xE2\x88\x92"
       "7.50\n"},
      {"LongDecimals",
       "1.500000000000000000000000,10\n-2.25,0.125\n000000000000000000000300,-7.5\n"},
      {"YThenX", "Y,X\n10,1.5\n0.125,-2.25\n-7.5,300\n"},
      {"YThenXInAComment", "# y x\n10 1.5\n0.125 -2.25\n-7.5 300\n"},
      {"CommentsAndBlanks",
       "# it's \"made up\n\nx,y\n\n1.5,10\n  \n# 4,5\n-2.25,0.125\n,\n300,-7.5\n\n"},
      {"CodeFence", "```csv\nx,y\n" + rows + "```\n"},
      {"Title", "Marks for 2024\nhours,marks\n" + rows},
      {"TitleInJson", "{\"run\": 7}\nhours,marks\n" + rows},
      {"TitleInBrackets", "[Data]\nhours,marks\n" + rows},
      {"TitleWithAComma", "Marks, spring term\nhours,marks\n" + rows},
      {"TitleAndNoHeader", "Marks for the spring\n" + rows},
      {"TitleWithACommaAboveSpaces", "Marks, spring term\n1.5 10\n-2.25 0.125\n300 -7.5\n"},
      {"PaddedTitle", "Marks,\n,\nhours,marks\n" + rows},
      {"TitleOfTwoWordsAboveXY", "Spring marks\nx y\n1.5 10\n-2.25 0.125\n300 -7.5\n"},
      {"ExportDetails", "Exported,2024-01-05\nRows,3\n\nhours,marks\n" + rows},
      {"ExcelSeparatorLine", "sep=;\nx;y\n1,5;10\n-2,25;0,125\n300;-7,5\n"},
      {"GroupNames", "input,output\nhours,marks\n" + rows, "hours", "marks"},
      {"EmptyMargins", ",a,b,,\n,1.5,10,,\n,-2.25,0.125,,\n,300,-7.5,,\n,,,,\n"},
      {"TrailingSeparators", "a,b\n1.5,10,\n-2.25,0.125,\n300,-7.5,\n"},
      {"TextColumns",
       "who,b,note,a\nAnn,10,\"x, \"\"y\"\"\n4,5,6,7\",1.5\n5\" nail,0.125,,-2.25\n\"Cy\" "
       "Lee,-7.5,NA,300\n",
       "a", "2"},
      {"TextWithSemicolons", "a,b,note\n1.5,10,p;q\n-2.25,0.125,r\n300,-7.5,s t\n", "a", "b"},
      {"XAndYAmongOthers", "set,x,y\nI,1.5,10\nI,-2.25,0.125\nII,300,-7.5\n"},
      {"OnlyYChosen", "b,a\n10,1.5\n0.125,-2.25\n-7.5,300\n", "", "b"},
      {"AllButY", "b,a\n10,1.5\n0.125,-2.25\n-7.5,300\n", "all", "1"},
      {"NamesInOtherAlphabets", "Длина,Größe É\n" + rows, "ДЛИНА", "größe é"},
      {"NameWithAComma", "\"a, cm\",b\n" + rows, "a, cm", "b"},
      {"YearsForNames", "land,2019,2020\nA,1.5,10\nB,-2.25,0.125\nC,300,-7.5\n", "2019", "2020"},
      {"PandasDefaultNames", ",0,1\n0,1.5,10\n1,-2.25,0.125\n2,300,-7.5\n", "2", "3"},
      {"RRowNames", "\"a\" \"b\"\n\"1\" 1.5 10\n\"2\" -2.25 0.125\n\"3\" 300 -7.5\n", "a", "b"},
      {"QuotedLists",
       "n,ids,a,b\nA,\"3;7;9;1\",1.5,10\nB,\"1|4|8|2\",-2.25,0.125\nC,\"2\t5\t6\t3\",300,-7.5\n",
       "3", "4"},
      {"QuotedListsAndNoHeader",
       "A,\"3;7;9;1\",1.5,10\nB,\"1;4;8;2\",-2.25,0.125\nC,\"2;5;6;3\",300,-7.5\n", "3", "4"},
      {"QuotedListsBetweenBlanks",
       "\"3,7,9,1\" 1.5 10\n\"1,4,8,2\" -2.25 0.125\n\"2,5,6,3\" 300 -7.5\n", "2", "3"},
      {"BareLists", "n,ids,a,b\nA,3;7;9;1,1.5,10\nB,4,-2.25,0.125\nC,2;5;6;3,300,-7.5\n", "3", "4"},
      {"NamesInACommentAboveARule", "# b a\n# ------\n10 1.5\n0.125 -2.25\n-7.5 300\n", "a", "b"},
      {"YThenXAboveANote", "# y x\n# by Ann, in May\n10 1.5\n0.125 -2.25\n-7.5 300\n"},
      {"SettingsInComments", "#rate,100\n#NOTE! mind the gap\n" + rows},
      {"ErrorInAnUnusedColumn", "n,a,b\np,1.5,10\n#BEZUG!,-2.25,0.125\nq,300,-7.5\n", "a", "b"},
      {"PandasIndex", ",a,b\n7,1.5,10\n0,-2.25,0.125\n3,300,-7.5\n", "all", "b"},
      {"PandasIndexSavedTwice", ",Unnamed: 0,a,b\n0,0,1.5,10\n1,1,-2.25,0.125\n2,2,300,-7.5\n",
       "all", "b"},
      {"RRowNamesAndAll", "\"a\" \"b\"\n\"p\" 1.5 10\n\"q\" -2.25 0.125\n\"r\" 300 -7.5\n", "all",
       "b"},
      {"IndexAsTheOnlyFeature", ",b\n" + rows, "all", "b"},
      {"AverageAsACategory", "a,b,grade\n1.5,10,Average\n-2.25,0.125,Good\n300,-7.5,Average\n", "a",
       "b"},
  };
}

INSTANTIATE_TEST_SUITE_P(Table, Forms, testing::ValuesIn(forms()),
                         [](const auto& form) { return form.param.name; });

TEST(Table, CountsTheRowsThatItDrops) {
  TableOptions options;
  options.drop_missing = true;
  const Table table =
      parse_table("NA,NA\n1.5,10\n4,\n#N/A,3\n-2.25,0.125\n?,1\n300,-7.5\n", options);
  EXPECT_TRUE(table.moments == expected());
  EXPECT_EQ(table.dropped_rows, 4U);
}

TEST(Table, CountsTheRowsThatAreCommentedOut) {
  const Table table = parse_table("a,b\n1.5,10\n#4,5\n# 6,7\n# a note, 8\n-2.25,0.125\n300,-7.5\n");
  EXPECT_TRUE(table.moments == expected());
  EXPECT_EQ(table.commented_rows, 2U);
}

TEST(Table, ACodeIsMissingHoweverItIsWritten) {
  const std::string text =
      "nd;ND\n1,5;10\n4;-999\n-999,00;3\n#NV;1\n-2,25;0,125\n5;\"-9,99e2\"\n"
      "6;-999,00000000000000000000\n300;-7,5\n";
  TableOptions options{.missing = {"-999", "ND", "#NV", "999", "-99.9"}};
  EXPECT_THROW(parse_table(text, options), TableError);
  options.drop_missing = true;
  const Table table = parse_table(text, options);
  EXPECT_TRUE(table.moments == expected());
  EXPECT_EQ(table.dropped_rows, 6U);
}

TEST(Table, NamesNeverComeFromProse) {
  for (const char* top :
       {"# mean of readings\n# day level\n", "# mean daily readings\n# day level\n",
        "# mean of readings\n", "Mean of readings\n", "# kind: mean matrix\n",
        "# Hourly mean readings.\n", "# mean from run\n"}) {
    const std::string text = top + std::string("1 10 5\n2 30 6\n4 20 9\n");
    EXPECT_THROW(parse_table(text, {.x = "1", .y = "mean"}), TableError) << top;
    EXPECT_EQ(parse_table(text, {.x = "1", .y = "2"}).y_column, "column 2") << top;
  }
  EXPECT_EQ(parse_table("# type: matrix\n# rows: 2\n# columns: 2\n 1 2.5\n 2 4\n").y_column,
            "column 2");
  for (const char* top : {"# Data from run\n", "Data from run\n", "# Second calibration run\n"})
    EXPECT_EQ(parse_table(top + std::string("1 10 5\n2 30 6\n"), {.x = "1", .y = "2"}).y_column,
              "column 2")
        << top;
  EXPECT_EQ(parse_table("# Year temp rain\n1 10 5\n2 30 6\n", {.x = "1", .y = "rain"}).y_column,
            "rain");
  EXPECT_EQ(parse_table("# Source: Ann, Leeds\n1,2.5\n2,4\n").y_column, "column 2");
  EXPECT_EQ(parse_table("# log of readings\n# day mean\n1 2.5\n2 4\n").y_column, "mean");
  EXPECT_EQ(parse_table("# number of rooms,price\n1,2.5\n2,4\n").y_column, "price");
}

TEST(Table, WholeNumbersBetweenCommasAreTwoColumnsWhereThatIsSaid) {
  const std::string rows = "1,5\n2,25\n3,75\n";
  for (const char* top : {"", "a,b\n", "# Messwert\n", "sep=,\n"})
    EXPECT_EQ(parse_table(top + rows).moments.rows(), 3U) << top;
  EXPECT_EQ(parse_table("Messwert\n" + rows, {.x = "1", .y = "2"}).moments.rows(), 3U);
}

TEST(Table, NamesWhatItRead) {
  const Table table =
      parse_table("\"a \"\"b\"\"\",,c\n1,2,3\n4,5,7\n", {.x = "1,2", .y = "C", .degree = 2});
  EXPECT_EQ(table.features,
            (std::vector<std::string>{"a \"b\"", "a \"b\"^2", "column 2", "column 2^2"}));
  EXPECT_EQ(table.y_column, "c");
}

TEST(Table, ANamedDecimalMarkSettlesTheDoubt) {
  TableOptions options;
  options.decimal_mark = ',';
  const Moments sums = parse_table("1,250;2\n3;4\n", options).moments;
  EXPECT_TRUE(sums.sum(0, sums.ones()) == BigRational(17, 4));
  EXPECT_THROW(parse_table("1.250;2\n3;4\n", options), TableError);
}

TEST(Table, KeepsALastRowThatIsASumByChance) {
  EXPECT_EQ(parse_table("1,2\n2,4\n3,6\n4,8\n10,20\n").moments.rows(), 5U);
  EXPECT_EQ(parse_table("1,3\n2,1\n3,4\n6,8\n").moments.rows(), 4U);
}

}  // namespace
}  // namespace lsqed::runtime
