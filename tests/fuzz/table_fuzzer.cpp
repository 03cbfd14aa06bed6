#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <lsqed/runtime/table.hpp>

// A table is read or refused, and in the same way however it is cut into pieces. Small pieces
// leave no room for the short cut through plain rows, so that is checked too.

namespace {

using namespace lsqed::runtime;

struct Reading {
  std::optional<Moments> moments{};
  std::array<std::size_t, 3> counts{};  ///< Rows dropped, commented out and labelled as totals.
  std::vector<SkippedLines> skipped{};
  std::vector<std::tuple<std::size_t, lsqed::BigRational>> worst{};
  std::string refusal{};

  bool operator==(const Reading&) const = default;
};

Reading read(std::string_view text, const TableOptions& options) {
  try {
    const Table table = parse_table(text, options);
    Reading reading{
        table.moments, {table.dropped_rows, table.commented_rows, table.total_rows}, table.skipped};
    for (const Residual& row : table.worst) reading.worst.emplace_back(row.line, row.residual);
    return reading;
  } catch (const TableError& error) {
    return {.refusal = error.what()};
  }
}

/// Takes a byte off the end of the input, and picks with it. A line end picks the first item.
template <class T, std::size_t N>
T pick(std::string_view& input, const T (&items)[N]) {
  if (input.empty()) return items[0];
  const auto byte = static_cast<unsigned char>(input.back());
  input.remove_suffix(1);
  return items[(byte ^ unsigned{'\n'}) % N];
}

/// What follows the last NUL chooses the options, so that a plain table is a seed.
TableOptions options_from(std::string_view choices) {
  TableOptions options{.threads = 1};
  options.x = pick(choices, {"", "all", "1", "a,2", "x"});
  options.y = options.x.empty() ? "" : pick(choices, {"2", "3", "y"});
  options.drop_missing = pick(choices, {false, true});
  options.skip = pick(choices, {"", "1", "2,4-5", "6-", "9,20-22", "3-1"});
  options.separator = pick(choices, {'\0', ',', ' ', '\t', '|', ':', '\x1F'});
  options.header = pick<std::size_t>(choices, {0, 1, 2, 3, lsqed::table::no_header});
  options.keep_totals = pick(choices, {false, true});
  options.seconds = pick(choices, {false, true});
  if (pick(choices, {false, true})) options.missing = {"-1", "#a", "m", "1970-01-01"};
  options.decimal_mark = pick(choices, {'\0', '.', ','});
  options.degree = pick(choices, {1U, 2U});
  options.as = pick(choices, {ReadAs::decimal, ReadAs::binary32, ReadAs::binary64});
  options.sample_rows = pick(choices, {0U, 2U});
  options.weights = pick(choices, {"", "3"});
  if (options.weights.empty()) options.sigma = pick(choices, {"", "3"});
  options.worst_rows = pick(choices, {0U, 3U});
  for (std::size_t k = 0; k <= options.degree; ++k) options.coefficients.push_back({1, k + 2});
  return options;
}

/// Long enough for that short cut.
std::string with_rows_repeated(std::string text) {
  text += '\n';
  const std::string rows = text.substr(text.find('\n') + 1);
  while (!rows.empty() && text.size() < 250) text += rows;
  return text;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::size_t split = input.rfind('\0');
  std::string text(input.substr(0, split));
  if (size % 2 == 0) text = with_rows_repeated(text);
  TableOptions options =
      options_from(split == std::string_view::npos ? "" : input.substr(split + 1));
  options.piece_bytes = 4096;
  const Reading whole = read(text, options);
  options.piece_bytes = 1 + 9 * (size / 2 % 8);
  if (read(text, options) != whole) std::abort();
  return 0;
}
