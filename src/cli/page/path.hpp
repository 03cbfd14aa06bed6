#pragma once

#include <vector>

#include "cli/page/chart.hpp"
#include "cli/page/page.hpp"

namespace lsqed::cli {

/// The plane of two parameters through the minimum, where J − J* = ½ (a u² + 2 h u v + c v²).
/// When the valley is too narrow to see, v is sheared so that the valley lies along u.
struct Plane {
  Plane(const Problem& problem, const runtime::Hessian& hessian,
        const Vector<BigRational>& minimiser);

  Wide excess(ChartPoint p) const {
    return (a * p.x * p.x + 2 * h * p.x * p.y + c * p.y * p.y) / 2;
  }

  std::vector<std::size_t> parameters;
  BigRational shear;
  Axis u, v;
  Wide a, h, c;
};

struct Stop {
  Wide step;
  Wide excess_cost;
  ChartPoint at;
};

/// The first steps one by one, and then ever fewer of them.
struct Path {
  Path(const DrawnRun& run, const Plane& plane);

  std::vector<Stop> taken;
  std::vector<Stop> ahead;  ///< From the last one taken until the run converges.
  bool escapes = false;     ///< It was cut short, far from the minimum.
};

std::string surface_card(const Plane& plane, const Path& path);
std::string contour_card(const Plane& plane, const Path& path, std::string_view caption);

}  // namespace lsqed::cli
