#pragma once

#include <cstddef>
#include <initializer_list>

#include <lsqed/exact/error.hpp>
#include <lsqed/reference/precision.hpp>

namespace lsqed {

namespace ranged {

/// From `low` to `high`, both included. One that is left out is not given, rather than zero.
struct InputRange {
  Wide low = 0;
  Wide high = 0;
  bool given = false;

  constexpr InputRange() = default;
  constexpr InputRange(auto least, auto greatest)
      : low(static_cast<Wide>(least)), high(static_cast<Wide>(greatest)), given(true) {}
};

/// `{low, high}` for every entry of a row, or `{{low, high}, …}` with a range for each.
struct FeatureRanges {
  static constexpr std::size_t capacity = 16;

  std::size_t listed = 0;
  InputRange entries[capacity]{};

  constexpr FeatureRanges() = default;
  constexpr FeatureRanges(auto least, auto greatest) : entries{InputRange(least, greatest)} {}
  constexpr FeatureRanges(std::initializer_list<InputRange> ranges) {
    if (ranges.size() > capacity) fail("lsqed: a domain lists at most 16 ranges for x or w");
    for (const InputRange& range : ranges) {
      entries[listed] = range;
      ++listed;
    }
  }

  constexpr const InputRange& operator[](std::size_t j) const {
    return entries[listed == 0 ? 0 : j];
  }
};

/// The row counts first, first + step, … up to last.
struct RowCounts {
  std::size_t first = 0;
  std::size_t last = 0;
  std::size_t step = 1;

  constexpr RowCounts() = default;
  constexpr RowCounts(std::size_t least, std::size_t greatest, std::size_t stride = 1)
      : first(least), last(greatest), step(stride) {}

  constexpr bool valid() const {
    return first >= 1 && first <= last && step >= 1 && (last - first) % step == 0;
  }
  constexpr std::size_t size() const { return (last - first) / step + 1; }
  constexpr std::size_t operator[](std::size_t index) const { return first + index * step; }
  constexpr std::size_t total() const { return (first + last) * size() / 2; }
};

}  // namespace ranged

/// The inputs that a proof of rounding or overflow covers: every combination of these.
struct Domain {
  ranged::RowCounts rows{};
  ranged::FeatureRanges x{};
  ranged::InputRange y{};
  ranged::FeatureRanges w{};
  ranged::InputRange b{};
  ranged::InputRange alpha{};

  std::size_t features = 1;  ///< The size of x's rows and of w, where no list of ranges gives it.
  /// Whether a built-in constant such as 0.1f means its own value, and not what it was rounded
  /// from.
  bool exact_constants = false;
  /// The most rows that the compiler may run, summed over the row counts.
  std::size_t row_budget = 50'000;

  constexpr std::size_t x_width() const { return x.listed == 0 ? features : x.listed; }
  constexpr std::size_t w_width() const { return w.listed == 0 ? x_width() : w.listed; }
};

}  // namespace lsqed
