#include "cli/residuals.hpp"

#include <string>

#include "cli/figures.hpp"

namespace lsqed::cli {

CommandReport worst_report(const Problem& problem, const std::vector<runtime::Residual>& worst) {
  const bool weighted = !problem.table().weight_column.empty();
  Grid grid{{"line", "observed", "fitted", "residual"}, {}};
  if (weighted) grid.header.emplace_back("weight");
  for (const runtime::Residual& row : worst) {
    grid.rows.push_back({std::to_string(row.line), figure(row.y), figure(row.y - row.residual),
                         figure(row.residual)});
    if (weighted) grid.rows.back().push_back(rounded(row.weight, 6));
  }
  return {Heading{weighted ? "Worst rows, by weight × residual²" : "Worst rows"}, grid};
}

Json worst_list(const std::vector<runtime::Residual>& worst) {
  return Json::list(worst, [](const runtime::Residual& row) {
    return Json::object({{"line", row.line}, {"residual", row.residual}});
  });
}

}  // namespace lsqed::cli
