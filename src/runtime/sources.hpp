// The caller's views, as the kernel takes them.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>

#include <lsqed/runtime/moments.hpp>

#include "runtime/kernel/block.hpp"
#include "runtime/shares.hpp"

namespace lsqed::runtime {

/// The columns of x, and then y.
template <Binary T>
auto sources(MatrixView<T> x, MatrixView<T> y) {
  if (x.rows != y.rows) fail("lsqed: x and y have different lengths");
  if (y.columns != 1) fail("lsqed: y must have one column");
  boost::container::small_vector<kernel::Source, 16> all(x.columns + 1, {y.data, y.row_stride});
  for (std::size_t j = 0; j < x.columns && x.rows != 0; ++j) all[j] = {&x(0, j), x.row_stride};
  return all;
}

/// The same, and then the weights.
template <Binary T>
auto sources(MatrixView<T> x, WeightedView<T> y) {
  if (y.weights.rows != y.values.rows) fail("lsqed: y and its weights have different lengths");
  if (y.weights.columns != 1) fail("lsqed: the weights must have one column");
  auto all = sources(x, y.values);
  all.push_back({y.weights.data, y.weights.row_stride});
  return all;
}

template <Binary T>
unsigned thread_count(Threads wanted, MatrixView<T> x) {
  if (wanted.count != 0) return wanted.count;
  return threads_for(x.rows * kernel::triangle(x.columns + 1, 0));
}

}  // namespace lsqed::runtime
