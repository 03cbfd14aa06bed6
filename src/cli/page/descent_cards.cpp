#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/figures.hpp"
#include "cli/page/cards.hpp"
#include "cli/page/path.hpp"

namespace lsqed::cli {
namespace {

constexpr int single_steps = 40;

/// Even numbers after the single steps, so that a zigzag does not turn into noise.
std::vector<BigInteger> steps_to_draw(const BigInteger& last) {
  const Wide growth =
      std::exp2(std::clamp<Wide>(static_cast<Wide>(last.bit_length()) - 5, 8, 80'000) / 80);
  const BigRational factor(static_cast<double>(growth));
  std::vector<BigInteger> steps;
  for (BigInteger step = 0; step < last;) {
    steps.push_back(step);
    const BigInteger further = step * factor.numerator() / factor.denominator() / 2 * 2;
    step = step < single_steps ? step + 1 : std::max(step + 2, further);
  }
  steps.push_back(last);
  return steps;
}

std::string cost_card(const Path& path, const DrawnRun& run) {
  const Wide start = path.taken.front().excess_cost;
  if (start == 0)
    return card("Cost against step", "", "The start is a minimiser, so nothing moves.");
  const Wide floor = std::log10(start) - 40;
  Axis x{"step", 0, 1, 0, Axis::Scale::steps};
  Axis y{"J − J*", std::log10(start) - 1, std::log10(start), 0, Axis::Scale::decades};
  const auto points = [&](const std::vector<Stop>& stops) {
    std::vector<ChartPoint> result;
    for (const Stop& stop : stops) {
      result.push_back(
          {std::log10(1 + stop.step), std::max(std::log10(stop.excess_cost), floor - 9)});
      x.high = std::max(x.high, result.back().x);
      y.low = std::max(std::min(y.low, result.back().y), floor);
      y.high = std::max(y.high, result.back().y);
    }
    return result;
  };
  const std::vector<ChartPoint> taken = points(path.taken), ahead = points(path.ahead);
  Chart chart(x, y);
  chart.line(ahead, "rest");
  chart.line(taken, "path bold");
  chart.dot(taken.front(), "start");
  chart.dot(taken.back(), "stop");
  std::string caption = fmt::format("The cost above the minimum, over {} at a rate of {}.",
                                    step_count(run.steps), rounded(run.alpha, 7));
  if (path.escapes) caption += " It grows without bound, and only the beginning is drawn.";
  if (!ahead.empty()) caption += " Dashes show the rest of the way.";
  return card("Cost against step", chart.svg("Cost against step"), caption);
}

}  // namespace

Plane::Plane(const Problem& problem, const runtime::Hessian& hessian,
             const Vector<BigRational>& minimiser) {
  const std::size_t q =
      problem.has_intercept() ? problem.features() : std::min<size_t>(1, problem.size() - 1);
  parameters = {0, q};
  const BigRational product = hessian(0, 0) * hessian(q, q);
  const BigRational determinant = product - square(hessian(0, q));
  if (determinant.sign() > 0 && 50 * determinant < product) shear = hessian(0, q) / hessian(q, q);
  a = approximate(hessian(0, 0) - shear * hessian(0, q));
  h = approximate(hessian(0, q) - shear * hessian(q, q));
  c = approximate(hessian(q, q));
  u = {problem.symbol(0), 0, 0, minimiser[0]};
  v = {problem.symbol(q), 0, 0, minimiser[q] + shear * minimiser[0]};
  if (shear.sign() != 0)
    v.title += fmt::format(" {} {} {}", shear.sign() < 0 ? "−" : "+", rounded(magnitude(shear), 12),
                           u.title);
}

Path::Path(const DrawnRun& run, const Plane& plane) {
  const auto stops = [&](const std::vector<BigInteger>& steps) {
    std::vector<Stop> result;
    for (const runtime::PathPoint& seen : run.forecast.path(steps, plane.parameters)) {
      const BigRational v = seen.error[1] + plane.shear * seen.error[0];
      result.push_back({approximate(BigRational(steps[result.size()])),
                        approximate(seen.excess_cost),
                        {approximate(seen.error[0]), approximate(v)}});
    }
    return result;
  };
  for (const Stop& stop : stops(steps_to_draw(run.steps))) {
    taken.push_back(stop);
    escapes = stop.excess_cost > 1e30L * taken.front().excess_cost;
    if (escapes) return;
  }
  if (!run.steps_needed || *run.steps_needed <= run.steps) return;
  std::vector<BigInteger> later = steps_to_draw(*run.steps_needed);
  std::erase_if(later, [&](const BigInteger& step) { return step <= run.steps; });
  ahead = stops(later);
  ahead.insert(ahead.begin(), taken.back());
}

std::string descent_cards(const Problem& problem, const runtime::Hessian& hessian,
                          const DrawnRun& run) {
  const Plane plane(problem, hessian, run.forecast.destination());
  const Path path(run, plane);
  if (problem.size() == 1) return cost_card(path, run);
  std::string caption = "Descent from the hollow dot. The green one is the minimum.";
  if (plane.shear.sign() != 0)
    caption += " The valley is too narrow to see as it is, so the upright axis is sheared.";
  if (problem.size() > 2) caption += " The contours hold the other parameters at the minimum.";
  return surface_card(plane, path) + contour_card(plane, path, caption) + cost_card(path, run);
}

}  // namespace lsqed::cli
