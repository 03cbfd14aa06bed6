#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "cli/page/cards.hpp"
#include "cli/page/chart.hpp"
#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

using SampleRows = std::vector<runtime::SampleRow>;

/// Predictions, with the bits that cancel between the terms of an ill-conditioned model.
class Predictor {
 public:
  Predictor(const Problem& problem, const Vector<BigRational>& theta, std::size_t bits)
      : degree_(problem.features() / problem.table().x_columns.size()), bits_(bits) {
    for (const BigRational& value : theta)
      theta_.emplace_back(mpf_class(value.numerator().mpz(), bits) / value.denominator().mpz(),
                          bits);
    if (!problem.has_intercept()) theta_.emplace_back(0, bits);
  }

  /// The prediction at x + offset, less `base`.
  Wide at(const std::vector<double>& x, double base, double offset = 0) const {
    mpf_class sum(theta_.back() - base, bits_), terms(0, bits_), value(0, bits_);
    for (std::size_t j = 0; j < x.size(); ++j) {
      value = x[j];
      value += offset;
      terms = 0;
      for (std::size_t p = degree_; p > 0; --p)
        terms = (terms + theta_[j * degree_ + p - 1]) * value;
      sum += terms;
    }
    long exponent = 0;
    const Wide mantissa = mpf_get_d_2exp(&exponent, sum.get_mpf_t());
    return std::scalbln(mantissa, exponent);
  }

  /// y less the prediction; or 0 where rounding the row to doubles could account for that.
  Wide residual(const runtime::SampleRow& row) const {
    const Wide excess = at(row.x, row.y);
    Wide noise = std::abs(row.y) * std::numeric_limits<double>::epsilon();
    for (std::size_t j = 0; j < row.x.size() && row.x.size() <= most_nudged; ++j) {
      std::vector<double> nudged = row.x;
      nudged[j] = std::nextafter(nudged[j], 0.0);
      noise += std::abs(at(nudged, row.y) - excess);
    }
    return std::abs(excess) <= noise ? 0 : -excess;
  }

 private:
  static constexpr std::size_t most_nudged = 16;  // The work grows with its square.

  std::vector<mpf_class> theta_;
  std::size_t degree_;
  std::size_t bits_;
};

bool all_finite(const auto& values) { return std::ranges::all_of(values, is_finite<double>); }

Axis axis_around(const std::string& title, double origin, const std::vector<ChartPoint>& points,
                 Wide ChartPoint::* coordinate) {
  const auto [low, high] = std::ranges::minmax(points, {}, coordinate);
  return {text::excerpt(title, 24), low.*coordinate, high.*coordinate, BigRational(origin)};
}

std::vector<ChartPoint> curve(const Predictor& model, double x0, double y0, Wide range) {
  std::vector<ChartPoint> points;
  for (int i = 0; i <= 120; ++i) {
    const auto offset = static_cast<double>(range * i / 120);
    if (is_finite(offset)) points.push_back({offset, model.at({x0}, y0, offset)});
  }
  return points;
}

/// A larger one for more weight.
void add_dots(Chart& chart, const std::vector<ChartPoint>& points, const SampleRows& rows,
              bool weighted, std::string_view style) {
  const double heaviest = std::ranges::max(rows, {}, &runtime::SampleRow::weight).weight;
  const Wide radius = points.size() > 200 ? 2 : 3;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const double size = weighted ? std::max(0.4, 1.6 * std::sqrt(rows[i].weight / heaviest)) : 1;
    chart.dot(points[i], style, radius * size);
  }
}

/// `points` are the rows as the plot of the data has them.
std::string residuals_card(const Problem& problem, const Predictor& best, const SampleRows& rows,
                           const Axis& x, std::vector<ChartPoint> points) {
  std::size_t worst = 0;
  Wide reach = 0;
  const auto size = [&](std::size_t i) {
    return std::sqrt(rows[i].weight) * std::abs(points[i].y);
  };
  for (std::size_t i = 0; i < rows.size(); ++i) {
    points[i].y = best.residual(rows[i]);
    reach = std::max(reach, std::abs(points[i].y));
    if (size(i) > size(worst)) worst = i;
  }
  Chart chart(x, {"residual", -reach, reach});
  chart.line({{x.low, 0}, {x.high, 0}}, "zero");
  add_dots(chart, points, rows, !problem.table().weight_column.empty(), "miss");
  std::string caption = "Observed less fitted. ";
  if (reach == 0) {
    caption += "These rows lie on the fit, to the precision of a double.";
  } else {
    chart.dot(points[worst], "stop");
    caption += fmt::format("The worst here, in orange, is on line {}.", rows[worst].line);
  }
  if (rows.size() < problem.moments().rows())
    caption += " lsqed fit --residuals searches every row.";
  return card("The residuals", chart.svg("The residuals"), caption);
}

}  // namespace

std::string data_cards(const Problem& problem, const DrawnRun& run) {
  const runtime::Table& table = problem.table();
  auto rows = table.sample;
  std::erase_if(rows, [](const auto& row) { return !is_finite(row.y) || !all_finite(row.x); });
  std::erase_if(rows, [](const auto& row) { return row.weight == 0 || !is_finite(row.weight); });
  if (rows.empty())
    return card("The data", "", "Its values are beyond the range of double, and are not drawn.");
  const auto& spectrum = run.forecast.spectrum();
  const BigRational condition = spectrum ? spectrum->condition.high : 1;
  const auto bits = static_cast<std::size_t>(128 + binary_order(fraction<BigInteger>(condition)));
  const Predictor best(problem, run.forecast.destination(), bits);

  const bool simple = table.x_columns.size() == 1;
  const double y0 = std::ranges::min(rows, {}, &runtime::SampleRow::y).y;
  const double x0 = simple ? std::ranges::min(rows, {}, &runtime::SampleRow::x).x[0] : y0;
  std::vector<ChartPoint> points;
  points.reserve(rows.size());
  for (const auto& row : rows)
    points.push_back({simple ? Wide{row.x[0]} - x0 : best.at(row.x, y0), Wide{row.y} - y0});
  const Axis x = axis_around(simple ? table.x_columns[0] : "fitted", x0, points, &ChartPoint::x);
  Chart chart(x, axis_around(table.y_column, y0, points, &ChartPoint::y));
  const bool weighted = !table.weight_column.empty();
  add_dots(chart, points, rows, weighted, "row");

  std::string caption = fmt::format("{} of {}", text::grouped(rows.size()),
                                    text::counted(problem.moments().rows(), "row"));
  if (rows.size() == problem.moments().rows()) caption = text::counted(rows.size(), "row");
  if (simple) {
    chart.line(curve(best, x0, y0, x.high), "curve");
    caption +=
        problem.quadratic().penalised() ? ", with the ridge fit." : ", with the least-squares fit.";
    if (run.end && all_finite(*run.end)) {
      chart.line(curve(Predictor(problem, as<BigRational>(*run.end), bits), x0, y0, x.high),
                 "rest");
      caption += " The dashed one is where descent stops.";
    }
  } else {
    chart.line({{x.low, x.low}, {x.high, x.high}}, "curve");
    caption += ", observed against fitted. A perfect fit would lie on the line.";
  }
  if (weighted) caption += " A larger dot has more weight.";
  return card("The data", chart.svg("The data and the fit"), caption) +
         residuals_card(problem, best, rows, x, points);
}

}  // namespace lsqed::cli
