#pragma once

#include <cstddef>
#include <initializer_list>
#include <span>
#include <stdexcept>
#include <vector>

namespace lsqed::audit {

using Values = std::vector<double>;
using Rows = std::vector<Values>;

/// Rows of one width, in one block. An audit copies long tables often, and would otherwise spend
/// much of its time on allocating their rows.
class PackedRows {
 public:
  PackedRows() = default;
  PackedRows(std::initializer_list<Values> rows) : PackedRows(Rows(rows)) {}
  PackedRows(const Rows& rows) {
    if (!rows.empty()) values_.reserve(rows.size() * rows.front().size());
    for (const Values& row : rows) push_back(row);
  }

  std::size_t size() const { return size_; }
  std::size_t width() const { return width_; }
  bool empty() const { return size_ == 0; }

  std::span<double> values() { return values_; }
  std::span<const double> values() const { return values_; }
  std::span<double> operator[](std::size_t i) { return values().subspan(i * width_, width_); }
  std::span<const double> operator[](std::size_t i) const {
    return values().subspan(i * width_, width_);
  }

  /// Those from `first` on.
  Rows unpacked(std::size_t first = 0) const {
    Rows rows;
    rows.reserve(size_ - first);
    for (std::size_t i = first; i < size_; ++i)
      rows.emplace_back((*this)[i].begin(), (*this)[i].end());
    return rows;
  }

  void push_back(std::span<const double> row) {
    if (empty()) width_ = row.size();
    if (row.size() != width_)
      throw std::invalid_argument("an audit needs the same number of features in every row");
    values_.insert(values_.end(), row.begin(), row.end());
    ++size_;
  }

  void erase_rows(std::size_t first, std::size_t count) {
    const auto begin = values_.begin() + static_cast<std::ptrdiff_t>(first * width_);
    values_.erase(begin, begin + static_cast<std::ptrdiff_t>(count * width_));
    size_ -= count;
  }

  void erase_column(std::size_t column) {
    if (empty()) return;
    Values kept;
    for (std::size_t k = 0; k < values_.size(); ++k)
      if (k % width_ != column) kept.push_back(values_[k]);
    values_.swap(kept);
    --width_;
  }

  friend bool operator==(const PackedRows& a, const PackedRows& b) {
    return a.size_ == b.size_ && a.values_ == b.values_;
  }

 private:
  Values values_;
  std::size_t size_ = 0;
  std::size_t width_ = 0;
};

}  // namespace lsqed::audit
