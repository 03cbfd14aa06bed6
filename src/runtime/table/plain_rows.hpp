#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <lsqed/data/table/rows.hpp>

#include "runtime/table/decimal_sums.hpp"
#include "runtime/table/sample.hpp"
#include "runtime/table/scan.hpp"

namespace lsqed::runtime {

/// A short cut through the rows that make up nearly all of a large file: those of the usual width,
/// on one line, with no quote inside a field, whose chosen fields are numbers that fit their
/// columns' units. It judges nothing. At any other row it stops, and leaves that one to the
/// RowReader.
///
/// Rows are taken in batches and then column by column, so that no field waits for the one before.
class PlainRows {
 public:
  explicit PlainRows(const table::Layout& layout);

  /// Adds the plain rows that come next, short of one that the sample wants, and moves the reader
  /// past them. The reader has just read a row of a text that begins at `offset` in the file.
  void add(table::RowReader& reader, DecimalSums& sums, const RowSample& sample, const char* begin,
           std::uint64_t offset);

 private:
  std::size_t add_batch(table::RowReader& reader, DecimalSums& sums, const RowSample& sample,
                        std::uint64_t offset);

  const table::Layout* layout_;
  std::vector<std::size_t> passed_;  ///< The columns that were not chosen.
  Scan scan_ = best_scan();
  std::vector<std::int32_t> ends_;

  // Where plain rows are few, batches are short and tries are rare.
  std::size_t batch_rows_ = 1;
  std::size_t pause_ = 0;
  std::size_t paused_ = 0;
};

}  // namespace lsqed::runtime
