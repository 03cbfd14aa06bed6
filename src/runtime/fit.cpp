#include <lsqed/runtime/fit.hpp>

#include <optional>
#include <utility>

#include "runtime/kernel/estimate.hpp"
#include "runtime/refine/rounded.hpp"
#include "runtime/solve/certified.hpp"
#include "runtime/solve/exact.hpp"

namespace lsqed::runtime {
namespace {

/// None where the exact sums must decide.
std::optional<Coefficients> quick_coefficients(const refine::FitInput& rows, const Model& model) {
  const bool is_line = rows.features() == 1 && model.intercept() != Intercept::none;
  if (is_line && model.ridge().sign() == 0 && !rows.weights && !rows.is_shifted()) {
    const auto sums = kernel::Estimate::of({rows.sources.data(), 2}, rows.count, rows.threads);
    if (auto line = sums ? solve::certified_line(*sums) : std::nullopt) return line;
  }
  return refine::coefficients(rows, model);
}

}  // namespace

Fit fit(Quadratic quadratic) {
  for (const std::size_t precision : solve::precisions_to_try(quadratic)) {
    if (auto result = solve::certified_fit(quadratic, precision)) return std::move(*result);
  }
  return solve::exact_fit(std::move(quadratic));
}

Fit fit(const Moments& data, const Model& model) { return fit(Quadratic(data, model)); }

Minimum minimum(Quadratic quadratic) { return solve::exact_minimum(std::move(quadratic)); }

Minimum minimum(const Moments& data, const Model& model) { return minimum(Quadratic(data, model)); }

Fit fit(const Columns& x, const Response& y, const Model& model, Threads threads) {
  if (auto result = refine::fit({x, y, model, threads}, model)) return std::move(*result);
  return fit({moments(x, y, threads), model});
}

Coefficients coefficients(const Columns& x, const Response& y, const Model& model,
                          Threads threads) {
  if (auto result = quick_coefficients({x, y, model, threads}, model)) return std::move(*result);
  Fit all = fit({moments(x, y, threads), model});
  return {std::move(all.w), all.b, all.unique};
}

}  // namespace lsqed::runtime
