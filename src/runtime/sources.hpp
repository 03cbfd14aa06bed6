// The caller's columns, as the kernel takes them.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>

#include <lsqed/runtime/moments.hpp>

#include "runtime/kernel/residue_gram.hpp"
#include "runtime/kernel/source.hpp"
#include "runtime/shares.hpp"

namespace lsqed::runtime {

using Sources = boost::container::small_vector<kernel::SourceColumn, 16>;

/// The columns of x, then y, and then the weights if there are any.
inline Sources sources(const Columns& x, const Response& y) {
  if (x.rows() != y.values.rows()) fail("lsqed: x and y have different lengths");
  if (y.values.columns() != 1) fail("lsqed: y must have one column");
  Sources all;
  all.reserve(x.columns() + 2);
  const auto take = [&](const auto& view) {
    for (std::size_t j = 0; j < view.columns; ++j)
      all.push_back({view.rows == 0 ? view.data : &view(0, j), view.row_stride});
  };
  x.for_each_view(take);
  y.values.for_each_view(take);
  if (y.weights) {
    if (y.weights->rows() != x.rows()) fail("lsqed: y and its weights have different lengths");
    if (y.weights->columns() != 1) fail("lsqed: the weights must have one column");
    y.weights->for_each_view(take);
  }
  return all;
}

inline unsigned thread_count(Threads wanted, const Columns& x) {
  if (wanted.count != 0) return wanted.count;
  return threads_for(x.rows() * kernel::triangle(x.columns() + 1, 0));
}

}  // namespace lsqed::runtime
