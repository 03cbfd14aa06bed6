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
Coefficients coefficients_of(MatrixView<T> x, MatrixView<T> y, const Model& model,
                             Threads threads) {
  if (model.ridge().sign() == 0 && is_worth_estimating(x, y, model.intercept())) {
    if (auto result = by_estimate(x, y, model.intercept(), threads)) return std::move(*result);
  }
  Fit all = fit({moments(x, y, threads), model});
  return {std::move(all.w), all.b, all.unique};
}

}  // namespace

Fit fit(Quadratic quadratic) {
  for (std::size_t precision = 128; is_worth_trying(quadratic.sums(), precision); precision *= 2) {
    if (auto result = solve::certified_fit(quadratic, precision)) return std::move(*result);
  }
  return rounded_fit<double>(
      solve::exact_equations(std::move(quadratic), solve::InverseDiagonal::wanted),
      solve::least_norm_minimum);
}

Fit fit(const Moments& data, const Model& model) { return fit(Quadratic(data, model)); }

Minimum minimum(Quadratic quadratic) {
  return solve::least_norm_minimum(
      solve::exact_equations(std::move(quadratic), solve::InverseDiagonal::not_needed));
}

Minimum minimum(const Moments& data, const Model& model) { return minimum(Quadratic(data, model)); }

Coefficients coefficients(MatrixView<double> x, MatrixView<double> y, const Model& model,
                          Threads threads) {
  return coefficients_of(x, y, model, threads);
}

Coefficients coefficients(MatrixView<float> x, MatrixView<float> y, const Model& model,
                          Threads threads) {
  return coefficients_of(x, y, model, threads);
}

}  // namespace lsqed::runtime
