#include "cli/page/chart.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "cli/figures.hpp"
#include "runtime/text/escape.hpp"

namespace lsqed::cli {
namespace {

constexpr ChartPoint corner{68, 8};
constexpr ChartPoint size{Drawing::width - corner.x - 16, Drawing::height - corner.y - 44};

/// To a tenth of a pixel. Browsers lose lines that end very far outside the image.
double on_page(Wide pixels) {
  if (std::isnan(pixels)) return -1e5;
  return std::round(10 * static_cast<double>(std::clamp<Wide>(pixels, -1e5, 1e5))) / 10;
}

std::string listed(const std::vector<ChartPoint>& points) {
  std::string result;
  for (const ChartPoint& p : points)
    result += fmt::format(FMT_COMPILE("{},{} "), on_page(p.x), on_page(p.y));
  return result;
}

struct Ticks {
  std::string title;
  std::vector<std::pair<Wide, std::string>> marks;
};

/// 1, 2 or 5 times a power of ten, for three to six ticks.
Wide round_step(Wide range) {
  const Wide unit = std::pow(10.0L, std::floor(std::log10(range / 6)));
  for (const int factor : {1, 2, 5})
    if (range < 6 * factor * unit) return factor * unit;
  return 10 * unit;
}

std::string tick_text(Axis::Scale scale, Wide value) {
  if (scale == Axis::Scale::linear) return fmt::format("{:.6g}", value == 0 ? 0 : value);
  if (std::abs(value) < 4) return fmt::format("{:.6g}", std::pow(10.0L, value));
  return fmt::format("1e{}", static_cast<int>(value));
}

Ticks ticks(const Axis& axis) {
  Ticks result{axis.title, {}};
  Wide step = round_step(axis.high - axis.low);
  if (axis.scale != Axis::Scale::linear) step = std::max<Wide>(step, 1);
  Wide origin = approximate(axis.origin);
  if (std::abs(origin) > 1e4 * step) {
    result.title =
        fmt::format("{} {} {}", axis.title, origin < 0 ? "+" : "−", figure(magnitude(axis.origin)));
    origin = 0;
  }
  const Wide first = std::ceil((origin + axis.low) / step);
  for (int i = 0; i < 8 && (first + i) * step <= origin + axis.high; ++i) {
    const Wide value = (first + i) * step;
    if (axis.scale != Axis::Scale::steps)
      result.marks.emplace_back(value - origin, tick_text(axis.scale, value));
    else if (value == 0)
      result.marks.emplace_back(0, "0");
    else
      result.marks.emplace_back(value + std::log10(1 + std::pow(10.0L, -value)),
                                tick_text(axis.scale, value));
  }
  return result;
}

/// With a margin, and some width even if all its values are one.
Axis padded(Axis axis) {
  Wide margin = (axis.high - axis.low) / 25;
  if (!(margin > 0)) margin = std::max<Wide>(std::abs(approximate(axis.origin) + axis.low) / 2, 1);
  axis.low -= margin;
  axis.high += margin;
  return axis;
}

}  // namespace

Wide approximate(const BigRational& value) {
  const auto exact = fraction<BigInteger>(value);
  const auto order = binary_order(exact);
  return std::ldexp(Wide{nearest<double>(exact, -order)},
                    static_cast<int>(std::clamp<std::int64_t>(order, -16'000, 16'000)));
}

void Drawing::line(const std::vector<ChartPoint>& points, std::string_view style) {
  shapes_ += fmt::format("<polyline class='{}' points='{}'/>\n", style, listed(points));
}

void Drawing::area(const std::vector<ChartPoint>& points, std::string_view style, Wide opacity) {
  const std::string shade =
      opacity < 1 ? fmt::format(" fill-opacity='{}%'", std::lround(100 * opacity)) : "";
  shapes_ += fmt::format("<polygon class='{}'{} points='{}'/>\n", style, shade, listed(points));
}

void Drawing::dot(ChartPoint at, std::string_view style, Wide radius) {
  shapes_ += fmt::format("<circle class='{}' cx='{}' cy='{}' r='{}'/>\n", style, on_page(at.x),
                         on_page(at.y), on_page(radius));
}

void Drawing::label(ChartPoint at, std::string_view text, std::string_view style, int angle) {
  shapes_ += fmt::format("<text class='{}' transform='translate({} {}) rotate({})'>{}</text>\n",
                         style, on_page(at.x), on_page(at.y), angle, text::html_text(text));
}

void Drawing::clip(const Drawing& inner, ChartPoint from, ChartPoint extent) {
  shapes_ += fmt::format(
      "<svg x='{0}' y='{1}' width='{2}' height='{3}' viewBox='{0} {1} {2} {3}'>\n{4}</svg>\n",
      from.x, from.y, extent.x, extent.y, inner.shapes_);
}

std::string Drawing::svg(std::string_view description) const {
  return fmt::format("<svg viewBox='0 0 {} {}' role='img' aria-label='{}'>\n{}</svg>\n", width,
                     height, text::html_text(description), shapes_);
}

Chart::Chart(Axis x, Axis y) : x_(padded(std::move(x))), y_(padded(std::move(y))) {}

ChartPoint Chart::pixel(ChartPoint at) const {
  return {corner.x + size.x * ((at.x - x_.low) / (x_.high - x_.low)),
          corner.y + size.y * ((y_.high - at.y) / (y_.high - y_.low))};
}

std::vector<ChartPoint> Chart::pixels(std::vector<ChartPoint> points) const {
  for (ChartPoint& point : points) point = pixel(point);
  return points;
}

void Chart::line(const std::vector<ChartPoint>& points, std::string_view style) {
  inside_.line(pixels(points), style);
}

void Chart::area(const std::vector<ChartPoint>& points, std::string_view style) {
  inside_.area(pixels(points), style);
}

void Chart::dot(ChartPoint at, std::string_view style, Wide radius) {
  inside_.dot(pixel(at), style, radius);
}

void Chart::label(ChartPoint at, std::string_view text, Wide lift) {
  const ChartPoint p = pixel(at);
  inside_.label({p.x, p.y - lift + (lift < 0 ? 9 : 0)}, text, "note");
}

std::string Chart::svg(std::string_view description) const {
  Drawing whole;
  const ChartPoint far{corner.x + size.x, corner.y + size.y};
  const Ticks across = ticks(x_), up = ticks(y_);
  for (const auto& [value, text] : across.marks) {
    const Wide x = pixel({value, y_.low}).x;
    whole.line({{x, corner.y}, {x, far.y}}, "grid");
    whole.label({x, far.y + 16}, text, "tick");
  }
  for (const auto& [value, text] : up.marks) {
    const Wide y = pixel({x_.low, value}).y;
    whole.line({{corner.x, y}, {far.x, y}}, "grid");
    whole.label({corner.x - 6, y + 4}, text, "tick end");
  }
  whole.line({corner, {corner.x, far.y}, far}, "axis");
  whole.label({corner.x + size.x / 2, far.y + 36}, across.title, "title");
  whole.label({12, corner.y + size.y / 2}, up.title, "title", -90);
  whole.clip(inside_, corner, size);
  return whole.svg(description);
}

std::string card(std::string_view title, const std::string& svg, std::string_view caption) {
  return fmt::format("<figure><h3>{}</h3>\n{}<figcaption>{}</figcaption></figure>\n",
                     text::html_text(title), svg, text::html_text(caption));
}

}  // namespace lsqed::cli
