#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/recent.hpp>
#include <lsqed/data/table/statistics.hpp>
#include <lsqed/data/table/words.hpp>

// Whether a row sums up other rows. Every chosen column must agree, and the less a label says, the
// more the digits must rule out chance.

namespace lsqed::table {

/// The chosen columns of a row: x, then y.
struct Figures {
  Figure of[max_features + 1];
  std::size_t line;
  std::string_view label;  ///< The first field, where that column holds text.
  bool hinted;             ///< Whether any field has a word such as "Total".
  Label kind;              ///< Whether any is just such a word.
};

/// What a total must show beyond its sums.
struct EvidenceNeeded {
  std::size_t spare_digits = 0;
  double scatter = 0;  ///< How far, in units of y's last digit, some row is from y ∝ x.
};

/// The chosen columns of some rows.
class RowBlock {
  // First, as clang cannot evaluate a member template that is defined below its use.
  constexpr bool all(auto holds) const {
    for (std::size_t j = 0; j < columns_; ++j)
      if (!holds(j)) return false;
    return true;
  }

 public:
  Statistics of[max_features + 1]{};

  constexpr RowBlock(std::size_t columns, double tolerance)
      : columns_(columns), exact_{tolerance}, rounded_{tolerance, true} {}

  constexpr double rows() const { return of[0].count; }

  constexpr void add(const Figures& row, double times = 1) {
    for (std::size_t j = 0; j < columns_; ++j) of[j].add(row.of[j].value, times);
  }

  /// For a row whose label hints at it. With enough digits, it may be rounded, or have sums in
  /// some columns and means in others.
  constexpr bool confirms(const Figures& row) const {
    if (rows() < 2 || digits(row) == 0) return false;
    if (spare_digits(row) > columns_) {
      return all([&](std::size_t j) {
        return rounded_.is_sum(row.of[j], of[j]) || rounded_.is_mean(row.of[j], of[j]);
      });
    }
    return has_sums(row) || all([&](std::size_t j) { return exact_.is_mean(row.of[j], of[j]); });
  }

  /// Whether the row holds the sums. `others`, from `age` on, are some of the block's rows.
  constexpr bool has_total(const Figures& row, const Recent<Figures>& others, std::size_t age,
                           const EvidenceNeeded& needed) const {
    constexpr std::size_t least_rows = 3, least_digits = 4;
    if (rows() < least_rows || !has_sums(row)) return false;
    std::size_t filled = 0;
    bool independent = false;
    for (std::size_t k = age; k < others.size(); ++k) {
      filled += digits(others[k]) != 0 ? 1U : 0U;
      independent = independent || !proportional(row, others[k], needed.scatter);
    }
    return digits(row) >= least_digits && spare_digits(row) >= needed.spare_digits &&
           filled >= least_rows && independent && !continues(row, others[age], others[age + 1]);
  }

  constexpr bool has_mean(const Figures& row) const {
    return rows() >= 3 && all([&](std::size_t j) { return rounded_.is_mean(row.of[j], of[j]); });
  }

  /// Whether no rounding, weighting or stale formula would make the row a mean of these.
  constexpr bool is_far_from(const Figures& row) const {
    const bool central = all([&](std::size_t j) {
      return square(2 * (row.of[j].value - of[j].sum / rows())) * rows() <= of[j].scatter();
    });
    return !central && all([&](std::size_t j) {
      return !rounded_.is_mean(row.of[j], of[j]) && !rounded_.is_sum(row.of[j], of[j]);
    });
  }

  constexpr bool has_deviation(const Figures& row) const {
    return spare_digits(row) > columns_ &&
           all([&](std::size_t j) { return rounded_.is_deviation(row.of[j], of[j]); });
  }

  /// Data often lies at the mean, but not to more places than the rest of it has, nor to a
  /// ten-thousandth of its spread.
  constexpr bool is_finer(const Figures& row, const Recent<Figures>& others,
                          std::size_t age) const {
    constexpr double fine = 1e-4;
    return all([&](std::size_t j) {
      const Figure& figure = row.of[j];
      bool more_places = true;
      for (std::size_t k = age; k < others.size(); ++k)
        more_places = more_places && figure.unit < others[k].of[j].unit;
      const double resolution = figure.unit + exact_.slack(figure);
      const bool varies = of[j].scatter() > square(fine) * of[j].squares;
      return more_places || (varies && square(resolution / fine) * rows() < of[j].scatter());
    });
  }

  /// Whether each value is over four times its column's root mean square, as the sum of many is.
  constexpr bool is_dwarfed_by(const Figures& row) const {
    return all([&](std::size_t j) { return square(row.of[j].value / 4) * rows() > of[j].squares; });
  }

  /// Data that grows, as 1, 2, 3, 6, 12 does, goes on growing. After a total it falls back.
  constexpr bool falls_back(const Figures& row, const Figures& next) const {
    return !all(
        [&](std::size_t j) { return magnitude(next.of[j].value) > magnitude(row.of[j].value); });
  }

 private:
  constexpr bool has_sums(const Figures& row) const {
    return all([&](std::size_t j) { return exact_.is_sum(row.of[j], of[j]); });
  }

  /// The digits after the first of each value; columns of 0 and 1 agree by chance too easily.
  constexpr std::size_t spare_digits(const Figures& row) const { return digits(row, 1); }

  constexpr std::size_t digits(const Figures& row, int ignored = 0) const {
    int count = 0;
    for (std::size_t j = 0; j < columns_; ++j)
      count += row.of[j].digits > ignored ? row.of[j].digits - ignored : 0;
    return static_cast<std::size_t>(count);
  }

  constexpr bool close(double a, double b, double slack = 0) const {
    return magnitude(a - b) <= exact_.tolerance * magnitude(b) + slack;
  }

  /// Where y is a multiple of x, a total in one column is a total in the other for free.
  constexpr bool proportional(const Figures& a, const Figures& b, double scatter) const {
    const std::size_t y = columns_ - 1;
    return all([&](std::size_t j) {
      const double slack = scatter * a.of[y].unit * magnitude(a.of[j].value);
      return close(a.of[j].value * b.of[y].value, a.of[y].value * b.of[j].value, slack);
    });
  }

  /// Whether some column goes on as a series does: 10, 20, 30, or 15, 30, 60.
  constexpr bool continues(const Figures& row, const Figures& last, const Figures& before) const {
    return !all([&](std::size_t j) {
      const double a = before.of[j].value, b = last.of[j].value, c = row.of[j].value;
      return a == b || !(close(a + c, 2 * b) || close(a * c, b * b));
    });
  }

  std::size_t columns_;
  Agreement exact_, rounded_;
};

}  // namespace lsqed::table
