#include <lsqed/runtime/moments.hpp>

namespace lsqed::runtime {
namespace {

template <Binary T>
Moments moments_by_rows(MatrixView<T> x, MatrixView<T> y) {
  if (x.rows != y.rows) fail("lsqed: x and y have different lengths");
  Moments result(x.columns);
  Vector<T> row(x.columns);
  for (std::size_t i = 0; i < x.rows; ++i) {
    for (std::size_t j = 0; j < x.columns; ++j) row[j] = x(i, j);
    result.add(row, y(i, 0));
  }
  return result;
}

}  // namespace

Moments moments(MatrixView<double> x, MatrixView<double> y) { return moments_by_rows(x, y); }
Moments moments(MatrixView<float> x, MatrixView<float> y) { return moments_by_rows(x, y); }

}  // namespace lsqed::runtime
