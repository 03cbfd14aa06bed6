#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <lsqed/exact/concepts.hpp>

namespace lsqed::runtime {

/// The numbers that the run-time library reads, each of them exactly.
template <class T>
concept Entry = Binary<T> || std::same_as<T, std::int32_t> || std::same_as<T, std::int64_t>;

/// Somebody else's matrix, read in place. Strides count elements and may be negative.
template <Entry T>
struct MatrixView {
  const T* data = nullptr;
  std::size_t rows = 0;
  std::size_t columns = 1;
  std::ptrdiff_t row_stride = 1;     ///< From one row to the next.
  std::ptrdiff_t column_stride = 0;  ///< From one column to the next.

  const T& operator()(std::size_t row, std::size_t column) const {
    return data[static_cast<std::ptrdiff_t>(row) * row_stride +
                static_cast<std::ptrdiff_t>(column) * column_stride];
  }
};

template <Entry T>
MatrixView<T> column(const T* data, std::size_t rows, std::ptrdiff_t stride = 1) {
  return {data, rows, 1, stride, 0};
}

template <Entry T>
MatrixView<T> row_major(const T* data, std::size_t rows, std::size_t columns) {
  return {data, rows, columns, static_cast<std::ptrdiff_t>(columns), 1};
}

template <Entry T>
MatrixView<T> column_major(const T* data, std::size_t rows, std::size_t columns) {
  return {data, rows, columns, 1, static_cast<std::ptrdiff_t>(rows)};
}

/// y, and the weight of each row.
template <Entry T>
struct WeightedView {
  MatrixView<T> values;
  MatrixView<T> weights;
};

template <Entry T>
WeightedView<T> weighted(MatrixView<T> y, MatrixView<T> weights) {
  return {y, weights};
}

}  // namespace lsqed::runtime
