#include <lsqed/runtime/fit.hpp>

#include <optional>
#include <utility>

#include "runtime/kernel/estimate.hpp"
#include "runtime/solve/certified.hpp"
#include "runtime/solve/exact.hpp"
#include "runtime/sources.hpp"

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
std::optional<Coefficients> by_estimate(MatrixView<T> x, MatrixView<T> y, Intercept intercept,
                                        Threads threads) {
  const auto columns = sources(x, y);
  const auto sums =
      kernel::Estimate::of({columns.data(), columns.size()}, x.rows, thread_count(threads, x));
  return sums ? solve::certified_coefficients(*sums, x.columns, intercept) : std::nullopt;
}

/// An estimate that settles nothing is wasted, so on long data a sample of the rows goes first.
template <Binary T>
bool is_worth_estimating(MatrixView<T> x, MatrixView<T> y, Intercept intercept) {
  constexpr std::size_t sample_rows = 512;
  if (x.rows < 64 * sample_rows || x.rows != y.rows) return x.columns <= 16;
  for (MatrixView<T>* const view : {&x, &y}) {
    view->row_stride *= static_cast<std::ptrdiff_t>(view->rows / sample_rows);
    view->rows = sample_rows;
  }
  return by_estimate(x, y, intercept, {1}).has_value();
}

template <Binary T>
Coefficients coefficients_of(MatrixView<T> x, MatrixView<T> y, Intercept intercept,
                             Threads threads) {
  if (is_worth_estimating(x, y, intercept)) {
    if (auto result = by_estimate(x, y, intercept, threads)) return std::move(*result);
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
