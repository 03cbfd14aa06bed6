#include "cli/solution.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include <lsqed/exact/text.hpp>

#include "cli/figures.hpp"
#include "runtime/solve/exact.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {

ReportedSolution::ReportedSolution(const Problem& problem)
    : problem_(problem), fit_(runtime::fit(problem.quadratic())), theta_(fit_.w) {
  if (problem.has_intercept()) theta_.push_back(fit_.b);
}

const runtime::Minimum& ReportedSolution::exact() {
  if (!exact_) exact_ = runtime::minimum(problem_.quadratic());
  return *exact_;
}

// Only the exact value tells a zero from an underflow, or says how large an overflow is.
Grid::Row ReportedSolution::coefficients() {
  const bool ordinary = std::ranges::all_of(theta_, [](double v) { return std::isnormal(v); });
  if (ordinary) return figures(theta_);
  // The flat directions of too few rows cost more than the fit did, and could be refused.
  const bool has_few_rows = !fit_.unique && fit_.rank == fit_.rows;
  return figures(has_few_rows ? runtime::solve::least_norm_minimiser(problem_.quadratic())
                              : exact().theta);
}

std::string ReportedSolution::cost() {
  if (!fit_.unique && fit_.rank == fit_.rows) return "0";  // The fit passes through every row.
  return std::isnormal(fit_.cost) ? figure(fit_.cost) : figure(exact().cost);
}

std::string ReportedSolution::flatness() const {
  Grid::Row names;
  for (const std::size_t k : fit_.dependent)
    names.push_back(k == problem_.features() ? "the intercept" : problem_.column(k));
  std::string cause = fmt::format("{} are linearly dependent", in_words(names));
  if (names.size() == problem_.size() - fit_.rank)
    cause = fmt::format("{} {} all zeros", in_words(names), names.size() == 1 ? "is" : "are");
  else if (fit_.rank == fit_.rows)
    cause = fmt::format("{} cannot determine {}", text::counted(fit_.rows, "row"),
                        text::counted(problem_.size(), "coefficient"));
  return fmt::format(
      "The minimum is not unique: {} (rank {} of {}). Of all the minimisers, this one has the "
      "least norm.",
      cause, fit_.rank, problem_.size());
}

Grid ReportedSolution::fractions_grid() {
  Grid grid = problem_.coefficients({}, {fractions(exact().theta)});
  grid.header.clear();
  grid.rows.push_back({"J", "cost", to_string(exact().cost)});
  return grid;
}

Json::Members ReportedSolution::fractions_members() {
  return problem_.w_and_b(fractions(exact().theta), "0") +
         Json::Members{{"cost", to_string(exact().cost)}};
}

Json::Members ReportedSolution::members() const {
  Grid::Row dependent;
  for (const std::size_t k : fit_.dependent)
    dependent.push_back(k == problem_.features() ? "intercept" : problem_.table().features[k]);
  return problem_.w_and_b(theta_, 0) + Json::Members{{"cost", fit_.cost},
                                                     {"unique", fit_.unique},
                                                     {"rank", fit_.rank},
                                                     {"dependent", Json::list(dependent)}};
}

}  // namespace lsqed::cli
