#include "runtime/refine/rounded.hpp"

#include <cmath>
#include <cstddef>
#include <utility>

#include "runtime/refine/refinement.hpp"
#include "runtime/table/default_arithmetic.hpp"

namespace lsqed::runtime::refine {
namespace {

using Rounded = Parameters<double, dynamic>;

/// By trying it, since setting the mode takes longer than a small fit and reading it is not enough:
/// x86 has two, which can differ.
bool rounds_to_nearest() {
  const volatile double tiny = 0x1p-60;
  return 1 + tiny == 1 && 1 - tiny == 1;
}

/// Collects value(k) for each parameter, unless one has none.
std::optional<Rounded> each_parameter(const Refinement& refinement, auto value) {
  Rounded result{Vector<double>(refinement.features())};
  for (std::size_t k = 0; k < refinement.size(); ++k) {
    const std::optional<double> entry = value(k);
    if (!entry) return std::nullopt;
    (k < refinement.features() ? result.w[k] : result.b) = *entry;
  }
  return result;
}

/// Rounds figure(k) · unit(k) for each parameter.
std::optional<Rounded> round_each(const Refinement& refinement, auto figure) {
  return each_parameter(refinement,
                        [&](std::size_t k) { return nearest(figure(k), refinement.unit(k)); });
}

/// A guess at a number that is zero or short: its bits down to those that are in doubt.
double without_doubtful_bits(const Bounded& a) {
  const double grid = std::scalbn(8, static_cast<int>(std::fmin(std::logb(a.radius), 0)));
  return std::round(a.value.high / grid) * grid;
}

/// No bound settles a zero, and a perfect fit has many. But parameters that leave no residual are
/// a minimiser, and the refinement has shown that there is only one.
std::optional<Rounded> perfect_parameters(const kernel::PanelLoops& loops, const FitInput& rows,
                                          const Refinement& refinement) {
  auto guess = each_parameter(refinement, [&](std::size_t k) {
    const double value = without_doubtful_bits(refinement.parameter(k)) * refinement.unit(k);
    return value == 0 ? 0 : value;  // Never −0.
  });
  return guess && fits_every_row(loops, rows, guess->w, guess->b) ? guess : std::nullopt;
}

/// What `settle` gives, after as many long passes as can help it, or what `of_perfect` makes of
/// parameters that leave no residual.
template <class Result>
std::optional<Result> refined(const FitInput& rows, const Model& model, Gram kind, auto settle,
                              auto of_perfect) {
  constexpr int most_passes = 5;
  const kernel::PanelLoops* const loops = kernel::best_panel_loops();
  const std::size_t size = parameter_count(rows.features(), model.intercept());
  if (loops == nullptr || size == 0) return std::nullopt;

  std::optional<DefaultArithmetic> arithmetic;
  if (!rounds_to_nearest()) arithmetic.emplace();
  const std::optional<TotalWeight> weight = total_weight(*loops, rows);
  const std::size_t least_rows = model.ridge().sign() == 0 ? size : 1;
  if (!weight || weight->rows < least_rows) return std::nullopt;
  Refinement refinement(*loops, rows, model, kind);
  if (!refinement.is_possible()) return std::nullopt;

  Residuals residuals = Residuals::two_doubles;
  const auto attempt = [&]() -> std::optional<Result> {
    if (auto result = settle(refinement, *weight)) return result;
    if (!refinement.could_be_perfect()) return std::nullopt;
    residuals = Residuals::three_doubles;
    auto theta = perfect_parameters(*loops, rows, refinement);
    return theta ? of_perfect(std::move(*theta), refinement, *weight) : std::nullopt;
  };
  if (kind == Gram::long_sums) {
    refinement.improve_from_sums();
    if (auto result = attempt()) return result;
  }
  bool can_gain = true;
  for (int pass = 0; can_gain && pass < most_passes; ++pass) {
    can_gain = refinement.improve_from_rows(residuals);
    if (auto result = attempt()) return result;
    residuals = Residuals::three_doubles;
  }
  return std::nullopt;
}

std::optional<Rounded> round_parameters(const Refinement& refinement) {
  return round_each(refinement, [&](std::size_t k) { return refinement.parameter(k); });
}

Fit unique_fit(Rounded theta, std::size_t rows, std::size_t rank) {
  Fit result;
  result.w = std::move(theta.w);
  result.b = theta.b;
  result.rows = rows;
  result.rank = rank;
  return result;
}

std::optional<Fit> perfect_fit(Rounded theta, const Refinement& refinement,
                               const TotalWeight& weight) {
  if (!is_positive(refinement.total_squares())) return std::nullopt;
  Fit result = unique_fit(std::move(theta), weight.rows, refinement.size());
  result.r_squared = 1;
  if (result.rows == result.rank) return result;
  result.residual_sd = 0;
  result.standard_errors = Rounded{Vector<double>(refinement.features())};
  return result;
}

std::optional<Fit> round_fit(const Refinement& refinement, const TotalWeight& weight,
                             bool penalised) {
  const double unit = refinement.y_unit();
  const Bounded squares = refinement.penalised_squares();
  auto theta = round_parameters(refinement);
  const auto cost = nearest(squares / weight.sum, square(unit) / 2);
  const Bounded unexplained = (squares - refinement.penalty()) / refinement.total_squares();
  const auto r_squared = nearest(exactly(1) - unexplained, 1);
  if (!theta || !cost || !r_squared) return std::nullopt;

  Fit result = unique_fit(std::move(*theta), weight.rows, refinement.size());
  result.cost = *cost;
  result.r_squared = r_squared;
  if (penalised) return result;

  // The cost is not zero, so there are more rows than parameters.
  const Bounded variance = squares / exactly(static_cast<double>(result.rows - result.rank));
  result.residual_sd = nearest(sqrt(variance), unit);
  result.standard_errors = round_each(
      refinement, [&](std::size_t k) { return sqrt(variance * refinement.inverse_diagonal(k)); });
  if (!result.residual_sd || !result.standard_errors) return std::nullopt;
  return result;
}

}  // namespace

std::optional<Coefficients> coefficients(const FitInput& rows, const Model& model) {
  // With so few columns, long sums cost less than the pass that they usually save.
  const Gram kind = rows.features() <= 4 ? Gram::long_sums : Gram::plain;
  const auto settle = [](const Refinement& refinement, const TotalWeight& /*weight*/) {
    return round_parameters(refinement);
  };
  const auto as_they_are = [](Rounded theta, const auto&... /*others*/) {
    return std::optional(std::move(theta));
  };
  auto theta = refined<Rounded>(rows, model, kind, settle, as_they_are);
  if (!theta) return std::nullopt;
  return Coefficients{std::move(theta->w), theta->b, true};
}

std::optional<Fit> fit(const FitInput& rows, const Model& model) {
  const auto settle = [&](const Refinement& refinement, const TotalWeight& weight) {
    return round_fit(refinement, weight, model.ridge().sign() != 0);
  };
  return refined<Fit>(rows, model, Gram::long_sums, settle, perfect_fit);
}

}  // namespace lsqed::runtime::refine
