// The inexact solvers that lsqed is timed against, each on one thread and with its working memory
// already warm. Each returns its first weight, so that the answers can be compared.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

struct Data {
  std::size_t rows;
  std::size_t features;
  std::vector<double> z;  ///< [x, 1], by columns.
  std::vector<double> y;
  std::vector<double> weights{};            ///< Only where a workload has them.
  std::vector<std::int64_t> nanoseconds{};  ///< Likewise: the first x, as integers.
  std::vector<double> by_rows{};            ///< Likewise: x again.
};

namespace peers {

const char* openblas_version();

double boost_math(const Data& data);
double gsl_fit_linear(const Data& data);
double eigen_qr(const Data& data);
double lapack_dgels(const Data& data);
double eigen_normal_equations(const Data& data);
double openblas_normal_equations(const Data& data);
double eigen_descent(const Data& data, double alpha, std::size_t steps);

}  // namespace peers
