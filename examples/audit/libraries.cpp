// Audits the fit of one C or C++ library: libraries NAME [SEED]

#include <gsl/gsl_errno.h>
#include <gsl/gsl_fit.h>
#include <gsl/gsl_multifit.h>

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <boost/math/statistics/linear_regression.hpp>
#include <iostream>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

#include <lsqed/audit/subject.hpp>

namespace {

namespace audit = lsqed::audit;
using audit::Answer;
using audit::Rows;
using audit::Values;

/// The rows (x, 1), end to end.
Values design(const Rows& x) {
  Values z;
  for (const Values& row : x) {
    z.insert(z.end(), row.begin(), row.end());
    z.push_back(1);
  }
  return z;
}

Answer answer(const double* theta, std::size_t features) {
  return {Values(theta, theta + features), theta[features]};
}

using Solver = Eigen::VectorXd (*)(const Eigen::MatrixXd& z, const Eigen::VectorXd& y);

audit::Responder eigen(Solver solve) {
  return responder(audit::MultiSubject<>{.fit = [=](const Rows& x, const Values& y) {
    const Values z = design(x);
    const Eigen::MatrixXd matrix =
        Eigen::MatrixXd::Map(z.data(), std::ssize(x[0]) + 1, std::ssize(y)).transpose();
    return answer(solve(matrix, Eigen::VectorXd::Map(y.data(), std::ssize(y))).data(), x[0].size());
  }});
}

Answer gsl_line(const Values& x, const Values& y, const audit::Extras<>& extras) {
  double b = 0, w = 0, unused[4]{};
  if (extras.weights.empty())
    gsl_fit_linear(x.data(), 1, y.data(), 1, x.size(), &b, &w, &unused[0], &unused[1], &unused[2],
                   &unused[3]);
  else
    gsl_fit_wlinear(x.data(), 1, extras.weights.data(), 1, y.data(), 1, x.size(), &b, &w,
                    &unused[0], &unused[1], &unused[2], &unused[3]);
  return {w, b};
}

Answer gsl_plane(const Rows& x, const Values& y, const audit::Extras<>& extras) {
  const std::size_t n = x[0].size() + 1;
  const Values z = design(x);
  Values theta(n), covariance(n * n);
  const auto z_view = gsl_matrix_const_view_array(z.data(), y.size(), n);
  const auto y_view = gsl_vector_const_view_array(y.data(), y.size());
  auto theta_view = gsl_vector_view_array(theta.data(), n);
  auto covariance_view = gsl_matrix_view_array(covariance.data(), n, n);
  if (y.size() < n) throw std::domain_error("fewer rows than parameters");
  const std::unique_ptr<gsl_multifit_linear_workspace, void (*)(gsl_multifit_linear_workspace*)>
      work(gsl_multifit_linear_alloc(y.size(), n), gsl_multifit_linear_free);
  double squares = 0;
  int status = GSL_SUCCESS;
  if (extras.weights.empty()) {
    status = gsl_multifit_linear(&z_view.matrix, &y_view.vector, &theta_view.vector,
                                 &covariance_view.matrix, &squares, work.get());
  } else {
    const auto weights_view = gsl_vector_const_view_array(extras.weights.data(), y.size());
    status =
        gsl_multifit_wlinear(&z_view.matrix, &weights_view.vector, &y_view.vector,
                             &theta_view.vector, &covariance_view.matrix, &squares, work.get());
  }
  if (status != GSL_SUCCESS) throw std::runtime_error(gsl_strerror(status));
  return answer(theta.data(), n - 1);
}

Answer boost_line(const Values& x, const Values& y) {
  const auto [b, w] = boost::math::statistics::simple_ordinary_least_squares(x, y);
  return {w, b};
}

}  // namespace

int main(int argc, char** argv) {
  gsl_set_error_handler_off();
  using Z = const Eigen::MatrixXd&;
  using Y = const Eigen::VectorXd&;
  const std::map<std::string, audit::Responder> libraries{
      {"eigen-qr", eigen([](Z z, Y y) -> Eigen::VectorXd {
         if (z.rows() < z.cols()) throw std::domain_error("fewer rows than parameters");
         return z.householderQr().solve(y);
       })},
      {"eigen-pivoted-qr",
       eigen([](Z z, Y y) -> Eigen::VectorXd { return z.colPivHouseholderQr().solve(y); })},
      {"eigen-normal-equations", eigen([](Z z, Y y) -> Eigen::VectorXd {
         const Eigen::MatrixXd gram = z.transpose() * z;
         return gram.ldlt().solve(z.transpose() * y);
       })},
      {"gsl-fit", responder(audit::Subject<>{.fit = gsl_line})},
      {"gsl-multifit", responder(audit::MultiSubject<>{.fit = gsl_plane})},
      {"gsl-fit-weighted", responder(audit::Subject<>{.fit = gsl_line})},
      {"gsl-multifit-weighted", responder(audit::MultiSubject<>{.fit = gsl_plane})},
      {"boost-math", responder(audit::Subject<>{.fit = boost_line})},
  };
  if (argc < 2 || !libraries.contains(argv[1])) {
    for (const auto& library : libraries) std::cerr << "usage: libraries " << library.first << '\n';
    return 2;
  }
  const std::string name = argv[1];
  const audit::Report report =
      run(libraries.at(name), {.seed = argc > 2 ? std::stoull(argv[2]) : 1,
                               .precision = audit::Precision::binary64,
                               .with = {.weights = name.ends_with("-weighted")}});
  std::cout << to_text(report);
  return report.verdict == audit::Verdict::pass ? 0 : 1;
}
