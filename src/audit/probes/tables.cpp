#include "audit/probes/tables.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <utility>

#include "runtime/reference/shapes.hpp"

namespace lsqed::audit {
namespace {

using Texture = double (*)(double);

/// Each turns ordinary numbers into a kind that code may treat specially.
constexpr std::array<Texture, 9> textures{
    [](double v) { return v; },
    [](double v) { return std::round(3 * v); },
    [](double v) { return std::round(10 * v) / 10; },
    [](double v) { return std::abs(v) + 0.25; },
    [](double v) { return -std::abs(v) - 0.25; },
    [](double v) { return std::abs(v) < 1 ? 0 : v; },
    [](double v) { return v > 0 ? 1.0 : 0.0; },
    [](double v) { return std::round(v) * 0.7; },
    [](double v) { return std::round(50 + 15 * v); },
};

void change_x(Sample<double>& table, const std::function<double(double)>& change) {
  for (Values& row : table.x) std::ranges::transform(row, row.begin(), change);
}

void change_y(Sample<double>& table, const std::function<double(double)>& change) {
  std::ranges::transform(table.y, table.y.begin(), change);
}

/// Puts y on a plane through the data, give or take `noise`.
void place_on_plane(Random& random, Sample<double>& table, double noise) {
  Values w(table.x[0].size());
  for (double& weight : w) weight = random.pick({-2.0, -1.0, 0.5, 1.0, 2.0, 3.0});
  const double b = random.pick({-3.0, 0.0, 1.0, 2.5});
  for (std::size_t i = 0; i < table.y.size(); ++i) {
    table.y[i] = b + noise * random.between(-1, 1);
    for (std::size_t j = 0; j < w.size(); ++j) table.y[i] += w[j] * table.x[i][j];
  }
}

class Generator {
 public:
  Generator(Random& random, Precision precision)
      : random_(&random), single_(precision == Precision::binary32) {}

  std::vector<Sample<double>> all() && {
    add_row_counts();
    add_feature_counts();
    add_textures();
    add_arrangements();
    add_scales();
    add_offsets();
    add_dependent_columns();
    add_special_columns();
    add_kinds();
    add_unequal_columns();
    return std::move(tables_);
  }

 private:
  Sample<double>& add(std::size_t rows, std::size_t features) {
    return tables_.emplace_back(ordinary_table(*random_, rows, features));
  }

  /// A few rows more than it takes to determine the fit.
  Sample<double>& add_small(std::size_t features) {
    return add(features + random_->count(2, 9), features);
  }

  /// Enough rows that no feature is nearly spanned by chance.
  Sample<double>& add_with_spare_rows(std::size_t features) {
    return add(random_->count(10, 24), features);
  }

  /// One row in a thousand could be lost in rounding, so the likeliest to be dropped stand out.
  void add_long(std::size_t rows, std::size_t features) {
    Sample<double>& table = add(rows, features);
    table.y.front() -= std::sqrt(static_cast<double>(rows));
    table.y.back() += 3 * std::sqrt(static_cast<double>(rows));
  }

  void add_kind(Kind kind, std::size_t features) {
    const std::size_t rows = features + random_->count(3, 9);
    if (!single_) {
      tables_.push_back(runtime::make_sample<double>(*random_, kind, rows, features));
      return;
    }
    const Sample<float> sample = runtime::make_sample<float>(*random_, kind, rows, features);
    Sample<double>& table =
        tables_.emplace_back(Sample<double>{{}, {sample.y.begin(), sample.y.end()}});
    for (const std::vector<float>& row : sample.x) table.x.emplace_back(row.begin(), row.end());
  }

  /// The property tests' kinds of data. Those that right code may overflow on are left out.
  void add_kinds() {
    for (const Kind kind : {Kind::ordinary, Kind::offset, Kind::perfect_fit, Kind::dependent})
      add_kind(kind, random_->count(1, 3));
  }

  /// Each feature matters as much as the others, in units of its own: up to a ratio at which a
  /// rank threshold of a few roundings still tells the small column from zero.
  void add_unequal_columns() {
    const Values ratios = single_ ? Values{1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 2e6}
                                  : Values{1e2, 1e4, 1e6, 1e7, 1e8, 1e10, 1e11, 1e12, 1e13};
    for (const double ratio : ratios) {
      for (const double largest : {ratio, std::sqrt(ratio)}) {
        Sample<double>& table = add_with_spare_rows(random_->count(2, 3));
        const std::size_t large = random_->count(0, 1);
        for (Values& row : table.x) {
          row[large] *= largest;
          row[1 - large] *= largest / ratio;
        }
      }
    }
  }

  void add_row_counts() {
    for (std::size_t rows = 1; rows <= 66; ++rows) add(rows, 1);
    for (const std::size_t rows : {100, 101, 127, 128,  129,  200,  255,  256,  257,  500,
                                   511, 512, 513, 1000, 1001, 1023, 1024, 1025, 2049, 4099})
      add_long(rows, 1);
    for (int i = 0; i < 4; ++i) add_long(random_->count(67, 400), 1);
  }

  void add_feature_counts() {
    for (std::size_t features = 2; features <= 8; ++features) {
      add(features - 1, features);
      add(features, features);
      add(features + 1, features);
      add_small(features);
      add(random_->pick<std::size_t>({16, 32}), features);
      add(2 * random_->count(8, 34) + 1, features);
      add_long(random_->count(127, 131), features);
    }
    const std::size_t many = random_->count(5, 8), few = random_->count(2, 3);
    add_long(random_->pick<std::size_t>({257, 259}), many);
    add_long(random_->pick<std::size_t>({1027, 1031}), few);
  }

  void add_textures() {
    for (const Texture texture : textures) {
      for (const std::size_t features : {std::size_t{1}, random_->count(2, 5)}) {
        Sample<double>& both = add(features + random_->count(4, 20), features);
        change_x(both, texture);
        change_y(both, texture);
      }
      Sample<double>& exact = add_small(1);
      change_x(exact, texture);
      place_on_plane(*random_, exact, 0);
      change_y(add_small(1), texture);
    }
  }

  void add_arrangements() {
    for (const std::size_t features : {std::size_t{1}, random_->count(2, 4)}) {
      std::ranges::sort(add_small(features).x);
      std::ranges::sort(add_small(features).x, std::greater{});
      change_y(add_small(features), [](double) { return 0; });
      change_y(add_small(features), [](double) { return 4.2; });
      add(random_->count(30, 60), features).y[7] = 1e4;
      add(random_->count(30, 60), features).x[11][0] = 40;
      place_on_plane(*random_, add_small(features), 1e-6);
      place_on_plane(*random_, add(random_->count(20, 60), features), 30);

      add_kind(Kind::repeated_rows, features);
      Sample<double>& with_zero_row = add_small(features);
      with_zero_row.x[1].assign(features, 0);
      with_zero_row.y[1] = 0;

      // The same x under another y, then the same ends around another middle, defeat a stale cache.
      Sample<double> twin = add_small(features);
      place_on_plane(*random_, twin, 1);
      tables_.push_back(twin);
      twin.x[1][0] += 1;
      tables_.push_back(twin);
    }
    tables_.push_back({{{-2}, {-1}, {0}, {1}, {2}}, {4, 1, 0, 1, 4}});
    tables_.push_back({{{-1}, {0}, {1}}, {-3, 1, 2}});
  }

  void add_scaled(std::size_t features, double x_scale, double y_scale) {
    Sample<double>& table = add_small(features);
    change_x(table, [=](double v) { return v * x_scale; });
    change_y(table, [=](double v) { return v * y_scale; });
  }

  void add_scales() {
    const Values sizes = single_ ? Values{1e1, 1e2, 1e3, 1e4, 1e5, 1e6}
                                 : Values{1e1, 1e2, 1e3, 1e4, 1e6, 1e9, 1e12, 1e15};
    for (const double size : sizes) {
      for (const double scale : {size, 1 / size}) {
        add_scaled(1, scale, 1);
        add_scaled(1, 1, scale);
        add_scaled(1, scale, scale);
        const std::size_t features = random_->count(2, 3);
        add_scaled(features, random_->pick({1.0, scale}), scale);
      }
    }
    add_scaled(1, 1e3, 1e-3);
    add_scaled(1, 1e-3, 1e3);
    // Whole numbers whose squares overflow 16, 32 and 64 bits.
    for (const double size : {2e2, 5e4, 7e4, single_ ? 1e6 : 4e9}) {
      Sample<double>& whole = add_small(1);
      change_x(whole, [=](double v) { return std::round(size * (1 + v / 4)); });
      change_y(whole, [](double v) { return std::round(10 * v); });
    }
  }

  void add_offsets() {
    // In double, only from about 1e5 to 2e6 do raw sums lose enough digits to be fragile and keep
    // enough to be recognised.
    const Values offsets = single_ ? Values{10, 100, 1000, 2000, 4000, 1e4}
                                   : Values{10, 2000, 1e5, 3e5, 1e6, 1e7, 1.7e9, 1e12};
    for (const double offset : offsets) {
      const auto shift = [=](double v) { return v + offset; };
      change_x(add_small(1), shift);
      change_y(add_small(1), shift);
      Sample<double>& close = add_small(1);
      place_on_plane(*random_, close, 1e-3);
      change_x(close, shift);
      for (Values& row : add_small(random_->count(2, 3)).x) row[0] -= offset;
      Sample<double>& ticks = add(3, 1);
      ticks = {{{offset}, {offset + 1}, {offset + 2}}, {1, 3, 5}};
    }
  }

  void add_dependent_columns() {
    for (const double gap : {1e-1, 1e-2, single_ ? 3e-3 : 1e-4, single_ ? 1e-3 : 1e-6, 0.0}) {
      Sample<double>& table = add_small(random_->count(2, 3));
      for (Values& row : table.x) row[1] = row[0] + gap * row[1];
      place_on_plane(*random_, table, gap == 0 ? 1 : 0);
    }
    for (const double constant : {0.0, 2.0, 0.1})
      change_x(add(constant == 0.1 ? 3 : 4, 1), [=](double) { return constant; });
    tables_.push_back({{{2}}, {3}});
  }

  /// Columns that code may take for a bias, padding, an index or the target, in each position.
  void add_special_columns() {
    using Cell = double (*)(double index, double y);
    constexpr std::array<Cell, 6> kinds{
        [](double, double) { return 1.0; },     [](double, double) { return 0.0; },
        [](double, double) { return -2.5; },    [](double i, double) { return i; },
        [](double i, double) { return i + 1; }, [](double, double y) { return y; },
    };
    using Placement = std::pair<std::size_t, std::size_t>;
    for (const Cell cell : kinds) {
      for (const auto& [features, j] : {Placement{1, 0}, {2, 0}, {2, 1}, {3, 1}}) {
        Sample<double>& table = add_small(features);
        for (std::size_t i = 0; i < table.y.size(); ++i)
          table.x[i][j] = cell(static_cast<double>(i), table.y[i]);
      }
    }
    // One-hot columns for every category, and for all but one.
    for (const std::size_t categories : {3, 4}) {
      Sample<double>& table = add(9, 3);
      for (std::size_t i = 0; i < table.y.size(); ++i)
        for (std::size_t j = 0; j < 3; ++j) table.x[i][j] = i % categories == j ? 1 : 0;
    }
  }

  Random* random_;
  bool single_;
  std::vector<Sample<double>> tables_;
};

}  // namespace

Sample<double> ordinary_table(Random& random, std::size_t rows, std::size_t features) {
  Sample<double> table{Rows(rows, Values(features)), Values(rows)};
  for (Values& row : table.x)
    for (double& value : row) value = random.between(-2, 2.5);
  place_on_plane(random, table, 1.5);
  return table;
}

std::vector<Sample<double>> generate_tables(Random& random, Precision precision) {
  return Generator(random, precision).all();
}

Sample<double> VeryLongTable::draw(Random& random) const {
  Sample<double> table = ordinary_table(random, rows, features);
  // Eighths keep a request short. The drift makes every stretch of rows unlike the others.
  for (std::size_t i = 0; i < rows; ++i) {
    const double drift = i < narrow ? 2.0 * static_cast<double>(i) / narrow : -9;
    table.x[i][0] += drift / 2;
    table.y[i] += trend * drift;
  }
  const auto in_eighths = [](double value) { return std::round(8 * value) / 8; };
  change_x(table, in_eighths);
  change_y(table, in_eighths);
  return table;
}

}  // namespace lsqed::audit
