#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <lsqed/reference/precision.hpp>
#include <lsqed/runtime/big_integer.hpp>

namespace lsqed::cli {

// Charts work in Wide, which has the range for costs and coefficients that overflow a double.

Wide approximate(const BigRational& value);

struct ChartPoint {
  Wide x, y;
};

/// Values on an axis are offsets from an exact origin, so that timestamps stay apart.
struct Axis {
  enum class Scale { linear, decades, steps };  ///< v, log₁₀ v, or log₁₀ (1 + v).

  std::string title;
  Wide low, high;
  BigRational origin = 0;
  Scale scale = Scale::linear;
};

/// An SVG image, in pixels. `style` names a class of the page's style sheet.
class Drawing {
 public:
  static constexpr Wide width = 400, height = 290;

  void line(const std::vector<ChartPoint>& points, std::string_view style);
  void area(const std::vector<ChartPoint>& points, std::string_view style, Wide opacity = 1);
  void dot(ChartPoint at, std::string_view style, Wide radius);
  void label(ChartPoint at, std::string_view text, std::string_view style, int angle = 0);

  /// Adds the shapes of another drawing, cut off outside a rectangle.
  void clip(const Drawing& inner, ChartPoint from, ChartPoint extent);

  std::string svg(std::string_view description) const;

 private:
  std::string shapes_;
};

/// A drawing with axes, in their coordinates.
class Chart {
 public:
  Chart(Axis x, Axis y);

  void line(const std::vector<ChartPoint>& points, std::string_view style);
  void area(const std::vector<ChartPoint>& points, std::string_view style);
  void dot(ChartPoint at, std::string_view style, Wide radius = 4);

  /// Puts the text just above the point, or below it when `lift` is negative.
  void label(ChartPoint at, std::string_view text, Wide lift = 10);

  std::string svg(std::string_view description) const;

 private:
  ChartPoint pixel(ChartPoint at) const;
  std::vector<ChartPoint> pixels(std::vector<ChartPoint> points) const;

  Axis x_, y_;
  Drawing inside_;
};

/// An image with its title and a sentence or two under it.
std::string card(std::string_view title, const std::string& svg, std::string_view caption);

}  // namespace lsqed::cli
