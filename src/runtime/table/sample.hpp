#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

#include <lsqed/runtime/table.hpp>

namespace lsqed::runtime {

/// An even sample of a stream of unknown length. Each row has a pseudo-random key, and those
/// under a bar are kept; the bar halves whenever too many are. Threads have no effect on it.
class RowSample {
 public:
  explicit RowSample(std::size_t capacity,
                     std::uint64_t bar = std::numeric_limits<std::uint64_t>::max())
      : capacity_(capacity), bar_(capacity == 0 ? 0 : bar) {}

  /// A well-mixed, odd key for the row at a place in the file.
  static std::uint64_t key(std::uint64_t offset) {
    offset = (offset ^ offset >> 31) * 0x9E3779B97F4A7C15;
    offset = (offset ^ offset >> 29) * 0xBF58476D1CE4E5B9;
    return (offset ^ offset >> 32) | 1;
  }

  std::uint64_t bar() const { return bar_; }
  bool wants(std::uint64_t key) const { return key <= bar_; }

  void add(std::uint64_t key, SampleRow row) {
    if (wants(key)) rows_.emplace_back(key, std::move(row));
    while (rows_.size() > capacity_) lower_bar(bar_ / 2);
  }

  void append(RowSample later, std::size_t lines_before) {
    if (later.bar_ < bar_) lower_bar(later.bar_);
    for (auto& [key, row] : later.rows_) {
      row.line += lines_before;
      add(key, std::move(row));
    }
  }

  std::vector<SampleRow> take() {
    std::vector<SampleRow> rows;
    rows.reserve(rows_.size());
    for (auto& keyed : rows_) rows.push_back(std::move(keyed.second));
    return rows;
  }

 private:
  void lower_bar(std::uint64_t bar) {
    bar_ = bar;
    std::erase_if(rows_, [&](const auto& keyed) { return !wants(keyed.first); });
  }

  std::size_t capacity_;
  std::uint64_t bar_;
  std::vector<std::pair<std::uint64_t, SampleRow>> rows_;
};

}  // namespace lsqed::runtime
