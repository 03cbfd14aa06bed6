#include <fmt/format.h>

#include "cli/figures.hpp"
#include "cli/page/cards.hpp"
#include "cli/page/chart.hpp"

namespace lsqed::cli {

std::string slice_cards(const Problem& problem, std::size_t k, const Slice<BigRational>& slice,
                        const BigRational& span) {
  const std::string t = problem.symbol(k);
  const auto critical = slice.critical_point();
  const BigRational centre = critical.value_or(0);
  const BigRational least = slice.cost(centre);
  const Slice<Wide> centred{approximate(slice.curvature), 0, 0};
  const Wide reach = approximate(span);
  std::vector<ChartPoint> costs;
  for (int i = -30; i <= 30; ++i) costs.push_back({reach * i / 30, centred.cost(reach * i / 30)});
  const ChartPoint left{-reach, centred.slope(-reach)}, right{reach, centred.slope(reach)};
  const Axis along{t, left.x, right.x, centre};

  const std::string j = fmt::format("J({})", t), derivative = fmt::format("J′({})", t);
  Chart cost(along, {j, 0, costs.back().y, least});
  Chart slope(along, {derivative, left.y, right.y});
  slope.area({{left.x, 0}, left, {0, 0}}, "falling");
  slope.area({{right.x, 0}, right, {0, 0}}, "rising");
  slope.line({{left.x, 0}, {right.x, 0}}, "axis");
  cost.line(costs, "curve");
  slope.line({left, right}, "curve");

  std::string of_cost = "The column is all zeros, so J is level.";
  std::string of_slope = "The derivative is zero everywhere.";
  if (critical) {
    cost.dot({0, 0}, "best");
    cost.label({0, 0}, t + '*');
    slope.dot({0, 0}, "best");
    slope.label({0, 0}, t + '*');
    slope.label({left.x * 0.68L, 0}, "J falls", -8);
    slope.label({right.x * 0.68L, 0}, "J rises");
    of_cost =
        fmt::format("Least at {}* = {}, where J = {}.", t, rounded(centre, 7), rounded(least, 7));
    of_slope =
        fmt::format("It crosses zero once, with slope J″ = {}.", rounded(slice.curvature, 7));
  }
  const std::string name = fmt::format("{} for {}", j, problem.column(k));
  return card(k < problem.features() ? name : j, cost.svg(j), of_cost) +
         card(derivative, slope.svg(derivative), of_slope);
}

}  // namespace lsqed::cli
