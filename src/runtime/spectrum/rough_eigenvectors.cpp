#include <Eigen/Eigenvalues>
#include <cmath>

#include "runtime/spectrum/eigenvectors.hpp"

namespace lsqed::runtime {
namespace {

Eigen::MatrixXd to_doubles(const FixedMatrix& a, std::size_t bits) {
  const auto n = static_cast<Eigen::Index>(a.size());
  Eigen::MatrixXd result(n, n);
  double* entry = result.data();
  for (const FixedVector& row : a)
    for (const mpz_class& value : row) {
      long exponent = 0;
      const double mantissa = mpz_get_d_2exp(&exponent, value.get_mpz_t());
      *entry = std::ldexp(mantissa, static_cast<int>(exponent - static_cast<long>(bits)));
      ++entry;
    }
  return result;
}

}  // namespace

Basis rough_eigenvectors(const FixedMatrix& a, std::size_t bits) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(to_doubles(a, bits));
  Basis basis{FixedMatrix(a.size(), FixedVector(a.size())), 62};
  if (solver.info() != Eigen::Success) return basis;
  const double* entry = solver.eigenvectors().data();
  for (FixedVector& row : basis.rows)
    for (mpz_class& value : row) {
      value = std::ldexp(*entry, static_cast<int>(basis.bits));
      ++entry;
    }
  return basis;
}

bool nearly_orthonormal(const Basis& basis) {
  // Rounding moves this norm by about n²·2^−52, far less than the 1/8 left for it.
  const Eigen::MatrixXd q = to_doubles(basis.rows, basis.bits);
  const auto identity = Eigen::MatrixXd::Identity(q.rows(), q.cols());
  return (q.transpose().lazyProduct(q) - identity).norm() < 0.125;
}

}  // namespace lsqed::runtime
