#include "peers.hpp"

#include <cblas.h>
#include <gsl/gsl_fit.h>
#include <lapacke.h>

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <boost/math/statistics/linear_regression.hpp>
#include <span>

namespace peers {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

[[maybe_unused]] const bool on_one_thread = (openblas_set_num_threads(1), true);

int rows(const Data& data) { return static_cast<int>(data.rows); }
int columns(const Data& data) { return static_cast<int>(data.features) + 1; }

Eigen::Map<const MatrixXd> z(const Data& data) {
  return {data.z.data(), rows(data), columns(data)};
}
Eigen::Map<const VectorXd> y(const Data& data) { return {data.y.data(), rows(data)}; }

/// QR destroys its input, so it works on a copy.
struct Copy {
  MatrixXd z;
  VectorXd y;
};

Copy& copy_of(const Data& data) {
  static Copy copy;
  copy.z = z(data);
  copy.y = y(data);
  return copy;
}

/// Boost.Math 1.74 asks a container for these.
struct Column : std::span<const double> {
  using std::span<const double>::span;
  auto cbegin() const { return begin(); }
  auto cend() const { return end(); }
};

}  // namespace

const char* openblas_version() { return openblas_get_config(); }

double boost_math(const Data& data) {
  return boost::math::statistics::simple_ordinary_least_squares(Column(data.z.data(), data.rows),
                                                                Column(data.y.data(), data.rows))
      .second;
}

double gsl_fit_linear(const Data& data) {
  double b = 0, w = 0, covariance[3], squares = 0;
  ::gsl_fit_linear(data.z.data(), 1, data.y.data(), 1, data.rows, &b, &w, &covariance[0],
                   &covariance[1], &covariance[2], &squares);
  return w;
}

double eigen_qr(const Data& data) {
  auto& [a, b] = copy_of(data);
  const Eigen::HouseholderQR<Eigen::Ref<MatrixXd>> qr(a);
  b.applyOnTheLeft(qr.householderQ().adjoint());
  const int n = columns(data);
  return a.topRows(n).triangularView<Eigen::Upper>().solve(b.head(n)).eval()[0];
}

double lapack_dgels(const Data& data) {
  auto& [a, b] = copy_of(data);
  static VectorXd work(1 << 16);
  LAPACKE_dgels_work(LAPACK_COL_MAJOR, 'N', rows(data), columns(data), 1, a.data(), rows(data),
                     b.data(), rows(data), work.data(), static_cast<int>(work.size()));
  return b[0];
}

double eigen_normal_equations(const Data& data) {
  MatrixXd gram = MatrixXd::Zero(columns(data), columns(data));
  gram.selfadjointView<Eigen::Lower>().rankUpdate(z(data).transpose());
  return gram.llt().solve(z(data).transpose() * y(data)).eval()[0];
}

double openblas_normal_equations(const Data& data) {
  const int m = rows(data), n = columns(data);
  MatrixXd gram(n, n);
  VectorXd c(n);
  cblas_dsyrk(CblasColMajor, CblasLower, CblasTrans, n, m, 1, data.z.data(), m, 0, gram.data(), n);
  cblas_dgemv(CblasColMajor, CblasTrans, m, n, 1, data.z.data(), m, data.y.data(), 1, 0, c.data(),
              1);
  LAPACKE_dposv_work(LAPACK_COL_MAJOR, 'L', n, 1, gram.data(), n, c.data(), n);
  return c[0];
}

double eigen_descent(const Data& data, double alpha, std::size_t steps) {
  VectorXd theta = VectorXd::Zero(columns(data)), residual(rows(data));
  for (std::size_t step = 0; step < steps; ++step) {
    residual.noalias() = z(data) * theta - y(data);
    theta -= alpha / rows(data) * (z(data).transpose() * residual);
  }
  return theta[0];
}

}  // namespace peers
