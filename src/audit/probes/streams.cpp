#include "audit/probes/streams.hpp"

#include <algorithm>
#include <utility>

#include "audit/probes/domain.hpp"

namespace lsqed::audit {
namespace {

Request window_on(Sample<double> table, std::size_t size) {
  return {.op = Operation::window, .x = table.x, .y = std::move(table.y), .size = size};
}

/// Ordinary rows as near to zero as the range allows, and the largest value that is in it.
std::pair<Sample<double>, double> quiet_stream(Random& random, std::size_t rows,
                                               const Standard& standard) {
  Sample<double> table = ordinary_table(random, rows, 1);
  if (!standard.limits.range) return {table, standard.single() ? 1e5 : 1e9};
  constexpr double reach = 12;  // No value of an ordinary table is larger.
  const auto [low, high] = *standard.limits.range;
  const double unit = std::min(std::max(1.0, 2 * standard.data_step()), (high - low) / (2 * reach));
  const double centre = std::min(std::max(0.0, low + reach * unit), high - reach * unit);
  for (Values& row : table.x) row[0] = centre + unit * row[0];
  for (double& y : table.y) y = centre + unit * y;
  return {table, -low > high ? low : high};
}

}  // namespace

std::size_t any_window_size(Random& random, std::size_t rows, std::size_t features) {
  const std::size_t least = features + 2;
  if (rows <= least || random.one_in(10)) return rows + random.count(0, 2);
  return random.count(least, rows - 1);
}

std::vector<std::size_t> any_parts(Random& random, std::size_t rows) {
  constexpr std::size_t most_parts = 100;
  const std::size_t count =
      random.pick<std::size_t>({1, 2, 2, 2, 3, 3, 5, std::min(rows, most_parts)});
  std::vector<std::size_t> parts(std::min(count, rows), 1);
  std::size_t left = rows - parts.size();
  const bool even = random.one_in(4);
  for (std::size_t k = 0; k + 1 < parts.size(); ++k) {
    const std::size_t more = even ? left / (parts.size() - k) : random.count(0, left);
    parts[k] += more;
    left -= more;
  }
  parts.back() += left;
  for (std::size_t empty = random.pick<std::size_t>({0, 0, 0, 1, 1, 2}); empty > 0; --empty) {
    const std::size_t anywhere = random.count(0, parts.size());
    const std::size_t place = random.pick<std::size_t>({0, anywhere, parts.size()});
    parts.insert(parts.begin() + static_cast<std::ptrdiff_t>(place), 0);
  }
  return parts;
}

std::vector<Request> long_windows(Random& random, const Standard& standard) {
  // Long enough for code that starts its sums afresh every thousand rows or so to have done that.
  constexpr std::size_t long_run = 2500;
  constexpr std::size_t past_sixteen_bits = 66'001;
  const Limits& limits = standard.limits;
  std::vector<Request> requests;
  for (const std::size_t wanted : {4, 16, 50}) {
    const std::size_t size = std::min(wanted, limits.max_rows);
    for (const auto& [in_x, in_y] : {std::pair{false, false}, {true, false}, {false, true}}) {
      auto [table, large] = quiet_stream(random, long_run, standard);
      const std::size_t row = random.count(size, 2 * size);
      if (in_x) table.x[row][0] = large;
      if (in_y) table.y[row] = large;
      requests.push_back(window_on(std::move(table), size));
    }
  }
  const std::size_t small = std::min<std::size_t>(7, limits.max_rows);
  requests.push_back(window_on(quiet_stream(random, past_sixteen_bits, standard).first, small));

  if (limits.max_rows == dynamic) return requests;
  const std::size_t rows = std::min(3 * limits.max_rows + 1, most_values / 2);
  const Sample<double> sliding =
      moved_into_range(ordinary_table(random, rows, 1), random, standard);
  requests.push_back(window_on(sliding, limits.max_rows));
  for (std::size_t corner = 0; corner < corner_count && limits.range; ++corner) {
    const Sample<double> once = corner_table(corner, limits.max_rows, 1, standard);
    Sample<double> twice = once;
    twice.x.append_range(once.x);
    twice.y.append_range(once.y);
    requests.push_back(window_on(std::move(twice), limits.max_rows));
  }
  return requests;
}

}  // namespace lsqed::audit
