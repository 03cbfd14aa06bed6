#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <lsqed/data/table/format.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/runtime/moments.hpp>

namespace lsqed::runtime {

/// What a number in a table stands for.
enum class ReadAs {
  decimal,   ///< Itself, as written.
  binary64,  ///< The nearest double.
  binary32,  ///< The nearest float.
};

struct TableOptions {
  std::string x{};         ///< Names or numbers from 1, between commas; or "all"; or empty.
  std::string y{};         ///< A name, a number or empty.
  std::size_t degree = 1;  ///< Each x column gives its powers from 1 to this.
  bool drop_missing = false;
  ReadAs as = ReadAs::decimal;
  char decimal_mark = 0;                           ///< '.' or ',', or 0 to tell from the numbers.
  bool also_as_doubles = false;                    ///< Fills Table::as_doubles in the same pass.
  std::size_t sample_rows = 0;                     ///< How many rows Table::sample may hold.
  unsigned threads = 0;                            ///< 0 is one for each core.
  std::size_t piece_bytes = std::size_t{1} << 20;  ///< How much text a thread takes at a time.
  std::function<void(std::uint64_t bytes_read)> progress{};
  std::vector<std::string> missing{};   ///< Further codes for a missing value, such as "-999".
  std::string weights{};                ///< A column of weights, or empty.
  std::string sigma{};                  ///< Or one of uncertainties σ, for weights of 1/σ².
  std::size_t sample_values = dynamic;  ///< How many numbers Table::sample may stand for.
  char separator = 0;                   ///< This and the next four are as in table::Format.
  std::size_t header = 0;
  std::string skip{};
  bool keep_totals = false;
  bool seconds = false;
  std::size_t worst_rows = 0;          ///< How many rows Table::worst may hold.
  Vector<BigRational> coefficients{};  ///< For those: a weight for each feature, and then b.
};

/// A row, rounded to doubles.
struct SampleRow {
  std::vector<double> x;  ///< One value for each chosen column, before any powers.
  double y = 0;
  double weight = 1;
  std::size_t line = 0;
};

/// Lines that were passed over for one reason. Blank lines and comments are not counted.
struct SkippedLines {
  enum class Reason {
    title,     ///< Above the header, or above the data where there is none.
    units,     ///< Between the header and the data.
    rule,      ///< Drawn across the table.
    note,      ///< Below the data.
    row_note,  ///< Only the end of these was passed over, after their last column.
    listed,    ///< In TableOptions::skip.
  };

  Reason reason;
  std::size_t count, first, last;

  bool operator==(const SkippedLines&) const = default;
};

/// A column of dates, times or truth values.
struct ConvertedColumn {
  std::string name;
  table::Notation notation;
};

/// How far a row is from the model, exactly.
struct Residual {
  std::size_t line;  ///< Where the row starts in the file, from 1.
  BigRational y;
  BigRational residual;  ///< y less the prediction.
  BigRational weight;
};

/// Names are the user's bytes: escape them before they reach a terminal or a page.
struct Table {
  Moments moments;
  std::optional<Moments> as_doubles;
  std::vector<std::string> x_columns;  ///< The chosen columns: "age", or "column 1".
  std::vector<std::string> features;   ///< One for each weight: "age", "age^2".
  std::string y_column;
  std::size_t dropped_rows = 0;
  std::vector<SampleRow> sample;   ///< Every row if they fit, otherwise spread over the file.
  std::size_t commented_rows = 0;  ///< Rows of data that a # has made comments.
  std::vector<std::string> index_columns{};  ///< The unnamed index, if one was left out.
  std::string weight_column{};               ///< That of the weights or uncertainties, if any.
  std::size_t weightless_rows = 0;           ///< Of weight 0, which `moments` does not count.
  std::vector<SkippedLines> skipped{};
  std::vector<ConvertedColumn> converted{};
  std::string absent_column{};    ///< The name of a last column that the rows leave off, if any.
  std::size_t total_rows = 0;     ///< Rows labelled "Total" or the like that were read as data.
  std::vector<Residual> worst{};  ///< From the largest weight · residual² down.
};

/// The message gives the cause and, where they apply, the line, the column and the fix.
class TableError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Reads a file, or standard input for "-", in one pass and in bounded memory.
Table read_table(const std::string& path, const TableOptions& options = {});

/// Reads a table that is already in memory.
Table parse_table(std::string_view text, const TableOptions& options = {});

}  // namespace lsqed::runtime
