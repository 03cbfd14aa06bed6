#include <algorithm>
#include <iterator>
#include <memory>

#include "cli/commands.hpp"
#include "cli/figures.hpp"
#include "cli/residuals.hpp"
#include "cli/solution.hpp"

namespace lsqed::cli {
namespace {

struct FitArguments : ProblemArguments {
  bool exact = false;
};

std::vector<std::optional<double>> standard_errors(const Problem& problem,
                                                   const runtime::Fit& fit) {
  std::vector<std::optional<double>> errors(problem.size());
  for (std::size_t k = 0; k < errors.size() && fit.standard_errors; ++k)
    errors[k] = k < problem.features() ? fit.standard_errors->w[k] : fit.standard_errors->b;
  return errors;
}

/// A root has no fraction to fall back on when it is too small for a double.
std::string root_figure(double value, ReportedSolution& solution) {
  return value == 0 && solution.exact().cost.sign() != 0 ? "underflows" : figure(value);
}

CommandReport fit_report(const Problem& problem, ReportedSolution& solution, bool exact) {
  const runtime::Fit& fit = solution.fit();
  Grid::Row titles{"estimate"};
  std::vector<Grid::Row> lists{solution.coefficients()};
  if (fit.standard_errors) {
    titles.emplace_back("standard error");
    lists.emplace_back();
    for (const auto& error : standard_errors(problem, fit))
      lists.back().push_back(root_figure(*error, solution));
  }
  const char* const no_sd = problem.quadratic().penalised()
                                ? "undefined under a penalty, as are the standard errors"
                                : "undefined: no degree of freedom is left";
  const Grid summary{
      {},
      {{"cost J", solution.cost()},
       {"residual SD", fit.residual_sd ? root_figure(*fit.residual_sd, solution) : no_sd},
       {problem.has_intercept() ? "R²" : "R², uncentred",
        fit.r_squared ? figure(*fit.r_squared) : "undefined: y does not vary"}}};
  CommandReport report{problem.coefficients(titles, lists), summary};
  if (!fit.unique) report.emplace_back(solution.flatness());
  if (exact) report.insert(report.end(), {Heading{"As fractions"}, solution.fractions_grid()});
  return report;
}

Json::Members fit_members(const Problem& problem, ReportedSolution& solution, bool exact) {
  const runtime::Fit& fit = solution.fit();
  Json::Members members =
      solution.members() +
      Json::Members{
          {"standard_errors", Json::object(problem.w_and_b(standard_errors(problem, fit), {}))},
          {"residual_sd", fit.residual_sd},
          {"r_squared", fit.r_squared}};
  if (exact) members.emplace_back("exact", Json::object(solution.fractions_members()));
  return members;
}

ExitStatus run(const FitArguments& arguments) {
  Problem problem(arguments);
  ReportedSolution solution(problem);
  std::vector<runtime::Residual> worst;
  if (arguments.residuals) worst = problem.worst_rows(solution.exact().theta);
  if (arguments.json) {
    Json::Members members = fit_members(problem, solution, arguments.exact);
    if (arguments.residuals) members.emplace_back("worst", worst_list(worst));
    problem.answer(members);
  } else {
    CommandReport report = fit_report(problem, solution, arguments.exact);
    if (arguments.residuals) report.append_range(worst_report(problem, worst));
    problem.answer(report);
  }
  return solution.fit().unique ? ExitStatus::holds : ExitStatus::negative;
}

}  // namespace

Command fit_command() {
  const auto arguments = std::make_shared<FitArguments>();
  return {
      "fit", "The exact least-squares answer",
      R"(Examples:
  lsqed fit points.txt
  lsqed fit marks.csv --x hours --y mark --exact
  lsqed fit co2.csv --x year --y ppm --residuals
  lsqed fit wine.csv --x all --y quality --json
  lsqed fit bath.csv --x volts --y celsius --sigma error --ridge 0.5
  zcat log.csv.gz | lsqed fit - --x 1 --y 3 --degree 2

Exit status: 0 a unique minimum; 1 many minimisers; 2 could not run.)",
      arguments->around({{"--exact", "", "Also give the answer as fractions", &arguments->exact},
                         {"--residuals", "", "Also list the ten worst rows, by line of the file",
                          &arguments->residuals}}),
      [arguments] { return run(*arguments); }};
}

}  // namespace lsqed::cli
