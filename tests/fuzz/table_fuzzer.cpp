#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include <lsqed/runtime/table.hpp>

// A table is read or refused, and in the same way however it is cut into pieces. Small pieces
// leave no room for the short cut through plain rows, so that is checked too.

namespace {

using namespace lsqed::runtime;

struct Reading {
  std::optional<Moments> moments;
  std::size_t dropped = 0;
  std::size_t commented = 0;
  std::string refusal{};

  bool operator==(const Reading&) const = default;
};

Reading read(std::string_view text, const TableOptions& options) {
  try {
    const Table table = parse_table(text, options);
    return {table.moments, table.dropped_rows, table.commented_rows};
  } catch (const TableError& error) {
    return {std::nullopt, 0, 0, error.what()};
  }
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
  if (size == 0) return 0;
  const unsigned choice = data[0];
  std::string text(reinterpret_cast<const char*>(data + 1), size - 1);
  if (size % 2 == 0) text = with_rows_repeated(text);
  const char* const x[] = {"", "all", "1", "a,2"};
  TableOptions options{.x = x[choice % 4],
                       .y = choice % 4 == 0 ? "" : "2",
                       .degree = (choice & 4U) != 0 ? 2U : 1U,
                       .drop_missing = (choice & 8U) != 0,
                       .as = (choice & 16U) != 0 ? ReadAs::binary32 : ReadAs::decimal,
                       .sample_rows = size % 4 == 1 ? 2U : 0U,
                       .threads = 1,
                       .piece_bytes = 4096};
  if (size % 3 == 0) options.missing = {"-1", "#a"};
  const Reading whole = read(text, options);
  options.piece_bytes = 1 + 9 * (choice >> 5);
  if (read(text, options) != whole) std::abort();
  return 0;
}
