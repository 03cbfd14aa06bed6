#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <lsqed/runtime/forecast.hpp>

#include "cli/problem.hpp"

namespace lsqed::cli {

/// The descent that a page shows.
struct DrawnRun {
  const runtime::Forecast& forecast;
  BigRational alpha;
  BigInteger steps;
  std::optional<BigInteger> steps_needed;  ///< When that is later, the rest of the way is dashed.
  std::optional<Vector<double>> end;       ///< θ after the steps, to draw beside the best fit.
};

/// One HTML file that needs no other and runs no script.
std::string page(std::string_view command, const Problem& problem, const DrawnRun& run,
                 const BigRational& span, const CommandReport& report);

}  // namespace lsqed::cli
