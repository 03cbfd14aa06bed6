#pragma once

#include <optional>

#include <lsqed/runtime/fit.hpp>

#include "cli/problem.hpp"

namespace lsqed::cli {

/// The minimum as fit and study report it. The exact one is found only when something needs it.
class ReportedSolution {
 public:
  explicit ReportedSolution(const Problem& problem);

  const runtime::Fit& fit() const { return fit_; }
  const runtime::Minimum& exact();

  Grid::Row coefficients();
  std::string cost();

  /// Which columns are dependent, for a minimum that is not unique.
  std::string flatness() const;

  /// The coefficients and the cost as fractions.
  Grid fractions_grid();
  Json::Members fractions_members();

  /// "w", "b", "cost", "unique", "rank" and "dependent".
  Json::Members members() const;

 private:
  const Problem& problem_;
  runtime::Fit fit_;
  Vector<double> theta_;
  std::optional<runtime::Minimum> exact_;
};

}  // namespace lsqed::cli
