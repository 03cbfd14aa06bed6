#include <iostream>
#include <vector>

#include <lsqed/runtime/fit.hpp>

int main() {
  namespace rt = lsqed::runtime;
  const std::vector<double> x{1, 5, 2, 3, 4, 4, 7, 1}, y{12, 9, 13, 10};  // 4 rows, 2 features

  const rt::Moments sums = rt::moments(rt::row_major(x.data(), 4, 2), rt::column(y.data(), 4));
  const rt::Fit fit = rt::fit(sums);
  std::cout << "w = " << fit.w[0] << ", " << fit.w[1] << "; b = " << fit.b << '\n';
  return fit.w[0] == 1 && fit.w[1] == 2 && fit.b == 1 ? 0 : 1;
}
