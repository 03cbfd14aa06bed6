#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <lsqed/data/table/ambiguities.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/recent.hpp>
#include <lsqed/data/table/skipped.hpp>
#include <lsqed/runtime/table.hpp>

#include "runtime/table/plain_rows.hpp"
#include "runtime/table/row_sums.hpp"
#include "runtime/table/sample.hpp"
#include "runtime/table/worst_rows.hpp"

namespace lsqed::runtime {

struct RowText {
  std::string text;
  std::size_t line = 0;
};

/// All that is kept of some consecutive lines of a table. Lines count from their own start.
struct Tally {
  TableSums sums;
  std::optional<Moments> as_doubles;
  RowSample sample;
  WorstRows worst;
  table::Ambiguities ambiguities{};
  table::Defect defect{};
  table::Skipped skipped{};
  table::Recent<RowText> last_rows{};
  std::size_t lines = 0;
  std::string_view unread{};  ///< From the start of the row that has the defect.

  void append(Tally later);

  /// What is wrong with a table that has been read to its end.
  table::Defect final_problem(const table::Layout& layout, const TableOptions& options) const;
};

/// Turns pieces of text into tallies. Each thread has its own.
class Tallier {
 public:
  Tallier(const table::Layout& layout, const TableOptions& options);

  /// Reads up to the end or the first defect. `text` is at `offset` in the file, and is taken to
  /// begin with a row. Unless `lines_before` it are known, no line is skipped for being listed.
  Tally operator()(std::string_view text, std::uint64_t offset, std::uint64_t sample_bar,
                   std::size_t lines_before = table::no_line);

 private:
  const table::Layout* layout_;
  const TableOptions* options_;
  PlainRows plain_;
  RowSums sums_;
  std::optional<RowSums> double_sums_;
  std::optional<Residuals> residuals_;
};

}  // namespace lsqed::runtime
