// Sliding windows and merges.

#include <algorithm>
#include <cstdint>
#include <functional>

#include "subjects.hpp"
#include "textbook.hpp"

namespace lsqed::audit::test {
namespace {

/// Welford's running fit.
struct Running {
  double n = 0, x = 0, y = 0, xx = 0, xy = 0;

  /// A count of −1 takes the row out.
  void add(double row_x, double row_y, double count = 1) {
    n += count;
    const double gap = row_x - x;
    x += count * gap / n;
    y += count * (row_y - y) / n;
    xx += count * gap * (row_x - x);
    xy += count * gap * (row_y - y);
  }

  Line fit() const { return {xy / xx, y - xy / xx * x}; }
};

Line fit_of_last(V x, V y, std::size_t size) {
  const auto kept = static_cast<std::ptrdiff_t>(std::min(size, x.size()));
  return line_fit<double>({x.end() - kept, x.end()}, {y.end() - kept, y.end()});
}

Line late_off_by_one(const List<float>& x, const List<float>& y, std::size_t size) {
  return fit_of_last({x.begin(), x.end()}, {y.begin(), y.end()}, x.size() > 1000 ? size + 1 : size);
}

Line by_first_weight(V x, V y, std::size_t size, const Extras<>& extras) {
  const auto [w, b] = fit_of_last(x, y, size);
  return {w, b + extras.weights.front()};
}

Line downdated(V x, V y, std::size_t size) {
  Running running;
  for (std::size_t i = 0; i < x.size(); ++i) {
    running.add(x[i], y[i]);
    if (i >= size) running.add(x[i - size], y[i - size], -1);
  }
  return running.fit();
}

/// Raw sums, which in integers are exact.
template <class T>
Subject<T> raw_window(bool removes_xy = true) {
  return {.window = [=](const List<T>& xs, const List<T>& ys, std::size_t size) {
    using Sum = std::conditional_t<Binary<T>, double, std::int64_t>;
    Sum n = 0, x = 0, y = 0, xx = 0, xy = 0;
    const auto add = [&](std::size_t i, Sum count) {
      n += count;
      x += count * xs[i];
      y += count * ys[i];
      xx += count * xs[i] * xs[i];
      if (count > 0 || removes_xy) xy += count * xs[i] * ys[i];
    };
    for (std::size_t i = 0; i < xs.size(); ++i) {
      add(i, 1);
      if (i >= size) add(i - size, -1);
    }
    const auto denominator = static_cast<double>(n * xx - x * x);
    return Line{static_cast<double>(n * xy - x * y) / denominator,
                static_cast<double>(y * xx - x * xy) / denominator};
  }};
}

/// `between` and `share` are the factors of the centred sums and of the means, from the two counts.
using Factor = std::function<double(double a, double b)>;

Subject<> merging(const Factor& between, const Factor& share, bool skips_empty = true) {
  return {.merge = [=](V x, V y, const std::vector<std::size_t>& parts) {
    Running all;
    std::size_t row = 0;
    for (const std::size_t rows : parts) {
      Running part;
      for (const std::size_t end = row + rows; row < end; ++row) part.add(x[row], y[row]);
      if (skips_empty && (part.n == 0 || all.n == 0)) {
        if (all.n == 0) all = part;
        continue;
      }
      const double gap_x = part.x - all.x;
      const double gap_y = part.y - all.y;
      all = {all.n + part.n, all.x + share(all.n, part.n) * gap_x,
             all.y + share(all.n, part.n) * gap_y,
             all.xx + part.xx + between(all.n, part.n) * gap_x * gap_x,
             all.xy + part.xy + between(all.n, part.n) * gap_x * gap_y};
    }
    return all.fit();
  }};
}

Line mean_of_fits(V x, V y, const std::vector<std::size_t>& parts) {
  Line mean;
  std::size_t row = 0;
  for (const std::size_t rows : parts) {
    Running part;
    for (const std::size_t end = row + rows; row < end; ++row) part.add(x[row], y[row]);
    if (rows == 1) throw Unsupported{};
    if (rows == 0) continue;
    mean.first += part.fit().first * part.n / count(x);
    mean.second += part.fit().second * part.n / count(x);
  }
  return mean;
}

}  // namespace

const std::vector<Case>& stream_subjects() {
  constexpr Verdict pass = Verdict::pass;
  constexpr Verdict wrong = Verdict::wrong;
  const Options window{.ops = {Operation::window}};
  const Options whole_window{
      .ops = {Operation::window},
      .limits = {.range = Range{-1024, 1023}, .integers = true, .max_rows = 64}};
  const Options weighted_window{.with = {.weights = true}, .ops = {Operation::window}};
  const Options merge{.ops = {Operation::merge}};
  const Factor between = [](double a, double b) { return a * b / (a + b); };
  const Factor share = [](double a, double b) { return b / (a + b); };
  const auto of_size = [](std::size_t (*size)(std::size_t)) {
    return Subject<>{.window = [=](V x, V y, std::size_t k) { return fit_of_last(x, y, size(k)); }};
  };
  static const std::vector<Case> cases{
      {"refitted", Subject<>{.window = fit_of_last}, pass, "", window},
      {"exact_sums", raw_window<std::int16_t>(), pass, "", whole_window},
      {"downdated", Subject<>{.window = downdated}, Verdict::fragile, "window-drift", window},
      {"forgets_xy", raw_window<std::int16_t>(false), wrong, "removal-forgets-sum", whole_window},
      {"forgets_xy_in_double", raw_window<double>(false), wrong, "removal-forgets-sum", window},
      {"one_row_short", of_size([](std::size_t k) { return k - 1; }), wrong, "window-size", window},
      {"never_removes", of_size([](std::size_t) { return dynamic; }), wrong, "window-never-removes",
       window},
      {"one_row_long_later_in_float",
       Subject<float>{.window = late_off_by_one},
       wrong,
       "",
       {.precision = Precision::binary32, .ops = {Operation::window}}},
      {"weights_ignored", Subject<>{.window = fit_of_last}, wrong, "weights-ignored",
       weighted_window},
      {"weights_made_up", Subject<>{.window = by_first_weight}, wrong, "", weighted_window},
      {"merged", merging(between, share), pass, "", merge},
      {"no_between_term", merging([](double, double) { return 0; }, share), wrong,
       "merge-lacks-between", merge},
      {"between_term_undivided", merging(std::multiplies{}, share), wrong, "merge-between-factor",
       merge},
      {"means_halfway", merging(between, [](double, double) { return 0.5; }), wrong,
       "merge-unweighted-means", merge},
      {"empty_part", merging(between, share, false), wrong, "merge-empty-part", merge},
      {"mean_of_fits", Subject<>{.merge = mean_of_fits}, wrong, "merge-averages-fits", merge},
  };
  return cases;
}

}  // namespace lsqed::audit::test
