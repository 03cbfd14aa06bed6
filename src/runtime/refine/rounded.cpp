#include "runtime/refine/rounded.hpp"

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

/// What `settle` gives, after as many long passes as can help it.
auto refined(const Rows& rows, const Model& model, Gram kind, auto settle)
    -> decltype(settle(std::declval<const Refinement&>())) {
  constexpr int most_passes = 5;
  const kernel::PanelLoops* const loops = kernel::best_panel_loops();
  const std::size_t size = parameter_count(rows.features(), model.intercept());
  const std::size_t least_rows = model.ridge().sign() == 0 ? size : 1;
  if (loops == nullptr || size == 0 || rows.count < least_rows) return std::nullopt;

  std::optional<DefaultArithmetic> arithmetic;
  if (!rounds_to_nearest()) arithmetic.emplace();
  Refinement refinement(*loops, rows, model, kind);
  if (!refinement.is_possible()) return std::nullopt;
  if (kind == Gram::long_sums) {
    refinement.improve_from_sums();
    if (auto result = settle(refinement)) return result;
  }
  bool can_gain = true;
  for (int pass = 0; can_gain && pass < most_passes; ++pass) {
    can_gain = refinement.improve_from_rows();
    if (auto result = settle(refinement)) return result;
  }
  return std::nullopt;
}

/// Rounds figure(k) · unit(k) for each parameter.
std::optional<Rounded> round_each(const Refinement& refinement, auto figure) {
  Rounded result{Vector<double>(refinement.features())};
  for (std::size_t k = 0; k < refinement.size(); ++k) {
    const std::optional<double> value = nearest(figure(k), refinement.unit(k));
    if (!value) return std::nullopt;
    (k < refinement.features() ? result.w[k] : result.b) = *value;
  }
  return result;
}

std::optional<Coefficients> round_coefficients(const Refinement& refinement) {
  auto theta = round_each(refinement, [&](std::size_t k) { return refinement.parameter(k); });
  if (!theta) return std::nullopt;
  return Coefficients{std::move(theta->w), theta->b, true};
}

std::optional<Fit> round_fit(const Refinement& refinement, std::size_t rows, bool penalised) {
  const auto count = [](std::size_t number) { return exactly(static_cast<double>(number)); };
  const double unit = refinement.y_unit();
  const Bounded squares = refinement.penalised_squares();
  auto theta = round_coefficients(refinement);
  const auto cost = nearest(squares / count(2 * rows), square(unit));
  const Bounded unexplained = (squares - refinement.penalty()) / refinement.total_squares();
  const auto r_squared = nearest(exactly(1) - unexplained, 1);
  if (!theta || !cost || !r_squared) return std::nullopt;

  Fit result;
  result.w = std::move(theta->w);
  result.b = theta->b;
  result.cost = *cost;
  result.rows = rows;
  result.rank = refinement.size();
  result.r_squared = r_squared;
  if (penalised) return result;

  // The cost is not zero, so there are more rows than parameters.
  const Bounded variance = squares / count(rows - result.rank);
  result.residual_sd = nearest(sqrt(variance), unit);
  result.standard_errors = round_each(
      refinement, [&](std::size_t k) { return sqrt(variance * refinement.inverse_diagonal(k)); });
  if (!result.residual_sd || !result.standard_errors) return std::nullopt;
  return result;
}

}  // namespace

std::optional<Coefficients> coefficients(const Rows& rows, const Model& model) {
  // With so few columns, long sums cost less than the pass that they usually save.
  const Gram kind = rows.features() <= 4 ? Gram::long_sums : Gram::plain;
  return refined(rows, model, kind, round_coefficients);
}

std::optional<Fit> fit(const Rows& rows, const Model& model) {
  return refined(rows, model, Gram::long_sums, [&](const Refinement& refinement) {
    return round_fit(refinement, rows.count, model.ridge().sign() != 0);
  });
}

}  // namespace lsqed::runtime::refine
