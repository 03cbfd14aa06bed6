#include <lsqed/runtime/fit.hpp>

#include <utility>

#include "kernel/estimate.hpp"
#include "solve/certified.hpp"
#include "solve/exact.hpp"
#include "sources.hpp"

namespace lsqed::runtime {
namespace {

/// Whether an attempt at this precision costs much less than the exact solution. The one grows
/// with the square of its limbs, and the other with the length of the determinant.
bool is_worth_trying(const Moments& data, std::size_t precision) {
  std::size_t determinant_bits = 0;
  for (std::size_t k = 0; k < data.target(); ++k)
    determinant_bits += data.scaled()(k, k).bit_length();
  return data.features() > 3 && square(precision / 64) <= determinant_bits / 128;
}

template <Binary T>
Coefficients coefficients_of(MatrixView<T> x, MatrixView<T> y, Intercept intercept,
                             Threads threads) {
  // With more features the estimate saves less, and settles all of them less often.
  if (x.columns <= 32) {
    const auto columns = sources(x, y);
    const auto sums =
        kernel::Estimate::of({columns.data(), columns.size()}, x.rows, thread_count(threads, x));
    if (auto result =
            sums ? solve::certified_coefficients(*sums, x.columns, intercept) : std::nullopt)
      return std::move(*result);
  }
  Fit all = fit(moments(x, y, threads), intercept);
  return {std::move(all.w), all.b, all.unique};
}

}  // namespace

Fit fit(const Moments& data, Intercept intercept) {
  for (std::size_t precision = 128; is_worth_trying(data, precision); precision *= 2) {
    if (auto result = solve::certified_fit(data, intercept, precision)) return std::move(*result);
  }
  return rounded_fit<double>(
      solve::exact_equations(data, intercept, solve::InverseDiagonal::wanted),
      solve::least_norm_minimum);
}

Minimum minimum(const Moments& data, Intercept intercept) {
  return solve::least_norm_minimum(
      solve::exact_equations(data, intercept, solve::InverseDiagonal::not_needed));
}

Coefficients coefficients(MatrixView<double> x, MatrixView<double> y, Intercept intercept,
                          Threads threads) {
  return coefficients_of(x, y, intercept, threads);
}

Coefficients coefficients(MatrixView<float> x, MatrixView<float> y, Intercept intercept,
                          Threads threads) {
  return coefficients_of(x, y, intercept, threads);
}

}  // namespace lsqed::runtime
