#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <lsqed/data/table/doubts.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/runtime/table.hpp>

#include "runtime/table/plain_rows.hpp"
#include "runtime/table/row_sums.hpp"
#include "runtime/table/sample.hpp"

namespace lsqed::runtime {

/// All that is kept of some consecutive lines of a table. Lines count from their own start.
struct Tally {
  Moments moments;
  std::optional<Moments> as_doubles;
  Sample sample;
  table::Doubts doubts{};
  table::Problem problem{};
  std::vector<Decimal> first_row{}, last_row{};  ///< Their text is gone.
  std::size_t dropped = 0;
  std::size_t lines = 0;
  std::string_view unread{};  ///< From the start of the row that has the problem.

  void append(Tally later);
};

/// Turns pieces of text into tallies. Each thread has its own.
class Tallier {
 public:
  Tallier(const table::Layout& layout, const TableOptions& options);

  /// Reads up to the end or the first problem. `text` is at `offset` in the file, and is taken to
  /// begin with a row.
  Tally operator()(std::string_view text, std::uint64_t offset, std::uint64_t sample_bar);

 private:
  std::vector<Decimal> read_again(const char* row, const char* end) const;

  const table::Layout* layout_;
  const TableOptions* options_;
  PlainRows plain_;
  RowSums sums_;
  std::optional<RowSums> double_sums_;
};

}  // namespace lsqed::runtime
