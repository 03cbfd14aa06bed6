#include "audit/probes/domain.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace lsqed::audit {
namespace {

struct TableSize {
  std::size_t features;
  std::size_t rows;
};

/// In rising order. The longer ones have a few rows past a power of two, where blocks end.
constexpr TableSize few_shapes[] = {{1, 1},  {1, 2},   {1, 3},    {1, 5},      {1, 7}, {1, 19},
                                    {1, 67}, {1, 259}, {1, 1027}, {1, 65'539}, {2, 5}, {2, 7},
                                    {2, 19}, {3, 5},   {3, 7},    {3, 67},     {8, 11}};

/// A column keeps at least so many steps between its ends, and so some of its texture.
constexpr double fewest_levels = 8;

/// Any part of the range: the whole, or one of any width at an end, about zero or in between.
Range part_of(const Range& range, double step, Random& random) {
  constexpr double most_halvings = 12;
  const double whole = range.high - range.low;
  if (random.one_in(3)) return range;
  const double narrowed = whole * std::exp2(-random.between(0, most_halvings));
  const double width = std::min(std::max(narrowed, fewest_levels * step), whole);
  const double last = range.high - width;
  const double anywhere = random.between(range.low, last);
  const double about_zero = std::min(std::max(-width / 2, range.low), last);
  const double low = random.pick({range.low, last, anywhere, about_zero, about_zero});
  return {low, low + width};
}

void move_into(const Range& range, double step, Random& random, const std::vector<double*>& cells) {
  const auto [least, greatest] = std::ranges::minmax(cells, {}, [](const double* v) { return *v; });
  const Range now{*least, *greatest};
  const double spread = now.high - now.low;
  const bool inside = range.low <= now.low && now.high <= range.high;
  if (inside && (spread == 0 || spread >= step) && random.one_in(3)) return;
  const Range part = part_of(range, step, random);
  for (double* const cell : cells) {
    const double position = spread == 0 ? 1 : (*cell - now.low) / spread;
    *cell = part.low + position * (part.high - part.low);
  }
}

/// A value of a range: an end, the next one in from it, or the one a third of the way up.
enum class Level { low, near_low, third, near_high, high };

using Pattern = Level (*)(std::size_t row, std::size_t feature);

template <Level Most, Level One>
Level all_but_one(std::size_t row, std::size_t feature) {
  return row == feature ? One : Most;
}

template <Level First, Level Second>
Level in_turn(std::size_t row, std::size_t feature) {
  return row / (feature + 1) % 2 == 0 ? First : Second;
}

using enum Level;

/// For x and y. Values at one end make the sums largest, values at both ends the variances, and a
/// step in x across the whole range of y the slope. One row differs, so that the fit is unique.
constexpr std::array<std::pair<Pattern, Pattern>, corner_count> corners{{
    {all_but_one<high, near_high>, all_but_one<high, near_high>},
    {all_but_one<high, near_high>, all_but_one<low, high>},
    {all_but_one<low, near_low>, all_but_one<low, near_low>},
    {all_but_one<low, near_low>, all_but_one<high, low>},
    {all_but_one<high, low>, all_but_one<high, low>},
    {all_but_one<high, low>, all_but_one<low, high>},
    {all_but_one<low, high>, all_but_one<low, high>},
    {all_but_one<low, high>, all_but_one<high, low>},
    {all_but_one<high, low>, in_turn<high, low>},
    {in_turn<high, low>, in_turn<high, low>},
    {in_turn<high, low>, in_turn<low, high>},
    // At a slope of ±1, a numerator and a denominator that both overflow would still cancel.
    {in_turn<high, low>, in_turn<third, low>},
    {in_turn<high, low>, in_turn<third, high>},
}};

}  // namespace

Sample<double> cut_to_shape(Sample<double> table, const Limits& limits) {
  const TableSize most{std::min(table.x[0].size(), limits.max_features),
                       std::min(table.y.size(), limits.max_rows)};
  TableSize shape = most;
  for (const TableSize& usual : few_shapes)
    if (limits.few_shapes && usual.features <= most.features && usual.rows <= most.rows)
      shape = usual;
  table.x.resize(shape.rows);
  table.y.resize(shape.rows);
  for (Values& row : table.x) row.resize(shape.features);
  return table;
}

Sample<double> moved_into_range(Sample<double> table, Random& random, const Standard& standard) {
  if (!standard.limits.range) return table;
  const std::size_t features = table.x[0].size();
  for (std::size_t j = 0; j <= features; ++j) {
    std::vector<double*> cells;
    cells.reserve(table.y.size());
    for (std::size_t i = 0; i < table.y.size(); ++i)
      cells.push_back(j < features ? &table.x[i][j] : &table.y[i]);
    move_into(*standard.limits.range, standard.data_step(), random, cells);
  }
  return table;
}

Sample<double> corner_table(std::size_t corner, std::size_t rows, std::size_t features,
                            const Standard& standard) {
  constexpr double steps_of_real_range = 4096;
  const Range range = standard.limits.range.value_or(Range{});
  const double declared = standard.data_step();
  const double step = declared > 0 ? declared : (range.high - range.low) / steps_of_real_range;
  const double third_up = range.low + step * std::round((range.high - range.low) / (3 * step));
  const std::array values{range.low, range.low + step, third_up, range.high - step, range.high};
  const auto [x_level, y_level] = corners[corner];
  Sample<double> table{Rows(rows, Values(features)), Values(rows)};
  for (std::size_t i = 0; i < rows; ++i) {
    for (std::size_t j = 0; j < features; ++j)
      table.x[i][j] = values[static_cast<std::size_t>(x_level(i, j))];
    table.y[i] = values[static_cast<std::size_t>(y_level(i, 0))];
  }
  return table;
}

std::vector<Sample<double>> corner_tables(Random& random, const Standard& standard) {
  const Limits& limits = standard.limits;
  constexpr std::size_t usual_rows = 4099;
  constexpr std::size_t usual_features = 2;
  constexpr std::size_t values_of_wide_table = 100'000;
  const std::size_t rows = limits.max_rows == dynamic ? usual_rows : limits.max_rows;
  const std::size_t widest = limits.max_features == dynamic ? usual_features : limits.max_features;
  std::vector<Sample<double>> tables;
  for (const std::size_t features : std::set<std::size_t>{1, widest}) {
    const std::size_t most = features == 1 ? rows : std::min(rows, values_of_wide_table / features);
    // A limit is where a buffer ends.
    if ((features == 1 ? limits.max_rows : limits.max_features) != dynamic)
      tables.push_back(ordinary_table(random, most, features));
    if (!limits.range) continue;
    for (const std::size_t count : std::set{std::min(features + 2, most), most})
      for (std::size_t corner = 0; corner < corner_count; ++corner)
        tables.push_back(corner_table(corner, count, features, standard));
  }
  return tables;
}

bool suits_iteration(const Probe& probe, const Standard& standard) {
  constexpr Wide condition_per_column = 5;  // With one feature, L/μ is then at most 100.
  constexpr Wide largest_x = 4;
  constexpr Range usual_y{0.1, 100};
  if (!standard.tolerance.digits || probe.request.about().scales()) return true;
  const ExactReference& reference = *probe.reference;
  const Solution& best = reference.solution();
  if (!best.unique) return false;
  const std::size_t features = probe.request.features();
  const Wide limit = condition_per_column * static_cast<Wide>(features + 1);

  // Code that names its range answers for any offset and scale in it, so only collinearity counts.
  if (standard.limits.range) {
    const bool centred = probe.request.intercept != Intercept::none;
    Wide collinearity = 0;
    for (std::size_t j = 0; j < features; ++j) {
      const Wide variance = square(reference.rms(j)) - (centred ? square(reference.mean(j)) : 0);
      collinearity += best.response[j] * root(std::max<Wide>(variance, 0));
    }
    return collinearity <= limit;
  }
  for (std::size_t j = 0; j < features; ++j)
    if (reference.rms(j) > largest_x) return false;
  const Wide y = reference.rms(features + 1);
  return best.raw_condition <= limit && usual_y.low <= y && y <= usual_y.high;
}

}  // namespace lsqed::audit
