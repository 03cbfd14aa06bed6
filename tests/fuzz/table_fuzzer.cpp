#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include <lsqed/runtime/table.hpp>

// A table is read or refused, and in the same way however it is cut into pieces.

namespace {

using namespace lsqed::runtime;

struct Reading {
  std::optional<Moments> moments;
  std::size_t dropped = 0;
  std::string refusal{};

  bool operator==(const Reading&) const = default;
};

Reading read(std::string_view text, const TableOptions& options) {
  try {
    const Table table = parse_table(text, options);
    return {table.moments, table.dropped_rows};
  } catch (const TableError& error) {
    return {std::nullopt, 0, error.what()};
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0) return 0;
  const unsigned choice = data[0];
  const std::string_view text(reinterpret_cast<const char*>(data + 1), size - 1);
  const char* const x[] = {"", "all", "1", "a,2"};
  TableOptions options{.x = x[choice % 4],
                       .y = choice % 4 == 0 ? "" : "2",
                       .degree = (choice & 4U) != 0 ? 2U : 1U,
                       .drop_missing = (choice & 8U) != 0,
                       .as = (choice & 16U) != 0 ? ReadAs::binary32 : ReadAs::decimal,
                       .sample_rows = 2,
                       .threads = 1};
  const Reading whole = read(text, options);
  options.piece_bytes = 1 + 5 * (choice >> 5);
  if (read(text, options) != whole) std::abort();
  return 0;
}
