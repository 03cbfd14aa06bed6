#include <cstddef>
#include <iostream>
#include <vector>

#include <lsqed/runtime/fit.hpp>

int main() {
  namespace rt = lsqed::runtime;
  const std::vector<std::vector<double>> x{{1, 5}, {2, 3}, {4, 4}, {7, 1}};
  const std::vector<double> y{12, 9, 13, 10};

  const rt::Fit fit = rt::fit(x, y);
  std::cout << "w = " << fit.w[0] << ", " << fit.w[1] << "; b = " << fit.b << '\n';

  rt::Accumulator window(2);  // Two features.
  for (std::size_t i = 0; i < y.size(); ++i) {
    window.add(x[i], y[i]);
    if (i >= 3) window.remove(x[i - 3], y[i - 3]);
  }
  const rt::Fit recent = rt::fit(window.moments());
  return fit.w[0] == 1 && fit.w[1] == 2 && fit.b == 1 && recent.w == fit.w ? 0 : 1;
}
