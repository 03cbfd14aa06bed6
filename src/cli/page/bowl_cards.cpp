#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>

#include "cli/page/path.hpp"

namespace lsqed::cli {
namespace {

/// Half the width and height of a view that holds the path, or the beginning of one that escapes.
/// Neither side is less than `balance` of the length that would make J rise equally along both.
ChartPoint reach(const Plane& plane, const Path& path, Wide balance) {
  ChartPoint most{0, 0};
  for (const auto* stops : {&path.taken, &path.ahead})
    for (const Stop& stop : *stops)
      if (stop.excess_cost <= 9 * path.taken.front().excess_cost)
        most = {std::max(most.x, std::abs(stop.at.x)), std::max(most.y, std::abs(stop.at.y))};
  Wide rise = std::max(most.x * std::sqrt(plane.a), most.y * std::sqrt(plane.c));
  if (rise == 0) rise = 1;
  const auto side = [&](Wide needed, Wide curvature) {
    if (curvature > 0) needed = std::max(needed, balance * rise / std::sqrt(curvature));
    return needed > 0 ? 1.15L * needed : 1;
  };
  return {side(most.x, plane.a), side(most.y, plane.c)};
}

Wide highest_corner(const Plane& plane, ChartPoint half) {
  return std::max(plane.excess(half), plane.excess({half.x, -half.y}));
}

/// Where J − J* is `level`. A flat direction is drawn as a very long axis.
std::vector<ChartPoint> contour(const Plane& plane, ChartPoint half, Wide level) {
  const Wide a = plane.a * half.x * half.x, c = plane.c * half.y * half.y;
  const Wide h = plane.h * half.x * half.y;
  const Wide steep = (a + c) / 2 + std::hypot((a - c) / 2, h);
  const Wide gentle = std::max(a + c - steep, steep / 20'000);
  const auto axis = std::polar<Wide>(1, std::atan2(2 * h, a - c) / 2);
  const Wide across = std::sqrt(2 * level / steep), along = std::sqrt(2 * level / gentle);
  std::vector<ChartPoint> points;
  for (int i = 0; i < 72; ++i) {
    const double turn = std::numbers::pi * i / 36;
    const auto p = axis * std::complex<Wide>(across * std::cos(turn), along * std::sin(turn));
    points.push_back({half.x * p.real(), half.y * p.imag()});
  }
  return points;
}

std::vector<ChartPoint> places(const std::vector<Stop>& stops) {
  std::vector<ChartPoint> points;
  points.reserve(stops.size());
  for (const Stop& stop : stops) points.push_back(stop.at);
  return points;
}

/// A view of the bowl from above one side, in coordinates that run from −1 to 1.
class Camera {
 public:
  Camera(const Plane& plane, ChartPoint half)
      : plane_(plane),
        half_(half),
        top_(std::max(highest_corner(plane, half), std::numeric_limits<Wide>::min())),
        // Looking nearly along the valley keeps its near wall out of the way.
        sine_(plane.h < 0 ? -0.48L : 0.48L) {}

  Wide height(ChartPoint p) const { return plane_.excess({p.x * half_.x, p.y * half_.y}) / top_; }
  Wide depth(ChartPoint p) const { return p.y * cosine - p.x * sine_; }

  ChartPoint pixel(ChartPoint p, Wide z) const {
    const Wide across = p.x * cosine + p.y * sine_;
    return {Drawing::width / 2 + 122 * across, 210 - 42 * depth(p) - 148 * z};
  }
  ChartPoint pixel(ChartPoint p) const { return pixel(p, height(p)); }

  /// The straight steps between points, laid on the surface as far as that reaches.
  std::vector<ChartPoint> draped(const std::vector<ChartPoint>& points) const {
    std::vector<ChartPoint> result;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const ChartPoint from = points[i == 0 ? 0 : i - 1], to = points[i];
      const ChartPoint move{(to.x - from.x) / half_.x, (to.y - from.y) / half_.y};
      const int parts = std::hypot(move.x, move.y) < 0.05L ? 1 : 12;
      for (int part = 1; part <= parts; ++part) {
        const ChartPoint p{from.x / half_.x + move.x * part / parts,
                           from.y / half_.y + move.y * part / parts};
        if (std::abs(p.x) > 1 || std::abs(p.y) > 1) return result;
        result.push_back(pixel(p));
      }
    }
    return result;
  }

 private:
  static constexpr Wide cosine = 0.877L;

  const Plane& plane_;
  ChartPoint half_;
  Wide top_;
  Wide sine_;
};

}  // namespace

std::string contour_card(const Plane& plane, const Path& path, std::string_view caption) {
  const ChartPoint half = reach(plane, path, 0.4L);
  Chart chart({plane.u.title, -half.x, half.x, plane.u.origin},
              {plane.v.title, -half.y, half.y, plane.v.origin});
  const Wide top = highest_corner(plane, half);
  for (int ring = 12; ring > 0 && top > 0; --ring)
    chart.area(contour(plane, half, top * std::pow(ring / 12.0L, 3)), "ring");
  chart.line(places(path.ahead), "rest");
  chart.line(places(path.taken), "path");
  for (const Stop& stop : path.taken)
    if (stop.step <= 12) chart.dot(stop.at, "stop", 2);
  chart.dot({0, 0}, "best", 5);
  chart.dot(path.taken.front().at, "start");
  chart.dot(path.taken.back().at, "stop", 2.5);
  return card("Contours and the path", chart.svg("Contours of J with the descent path"), caption);
}

std::string surface_card(const Plane& plane, const Path& path) {
  const Camera camera(plane, reach(plane, path, 1));
  Drawing drawing;
  const auto ground = [&](Wide x, Wide y) { return camera.pixel({x, y}, 0); };
  drawing.area({ground(-1, -1), ground(1, -1), ground(1, 1), ground(-1, 1)}, "ground");
  for (const ChartPoint p :
       {ChartPoint{-1, -1}, ChartPoint{1, -1}, ChartPoint{1, 1}, ChartPoint{-1, 1}})
    drawing.line({ground(p.x, p.y), camera.pixel(p)}, "grid");

  constexpr int cells = 18;
  constexpr Wide r = 1.0L / cells;
  std::vector<ChartPoint> centres;
  for (int i = 0; i < cells; ++i)
    for (int j = 0; j < cells; ++j) centres.push_back({(2 * i + 1) * r - 1, (2 * j + 1) * r - 1});
  std::ranges::sort(centres, std::greater(), [&](ChartPoint p) { return camera.depth(p); });
  for (const auto [x, y] : centres)
    drawing.area({camera.pixel({x - r, y - r}), camera.pixel({x + r, y - r}),
                  camera.pixel({x + r, y + r}), camera.pixel({x - r, y + r})},
                 "tile", 0.5L - 0.45L * std::sqrt(std::abs(camera.height({x, y}))));

  const std::vector<ChartPoint> taken = camera.draped(places(path.taken));
  drawing.line(camera.draped(places(path.ahead)), "rest");
  drawing.line(taken, "path");
  drawing.dot(camera.pixel({0, 0}), "best", 5);
  if (!taken.empty()) drawing.dot(taken.front(), "start", 4);
  const std::string upright = plane.shear.sign() == 0 ? plane.v.title : "sheared";
  drawing.label(ground(0, -1.42L), plane.u.title, "title");
  drawing.label(ground(plane.h < 0 ? -1.25L : 1.25L, -0.2L), upright, "title");
  return card(
      "The bowl", drawing.svg("J as a surface"),
      fmt::format("J over {} and {}, with the path of descent.", plane.u.title, plane.v.title));
}

}  // namespace lsqed::cli
