#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/fields.hpp>

// Sets of a file's lines, which count from 1.

namespace lsqed::table {

inline constexpr std::size_t no_line = ~std::size_t{0};

/// Lines as a person lists them: "2,5-7,40-", where the last range runs to the end of the file.
class LineList {
 public:
  constexpr explicit LineList(std::string_view text) : text_(text) {}

  constexpr bool valid() const {
    bool all = true;
    for_each_item(text_, [&](std::string_view item) {
      const Range range = range_of(item);
      all = all && range.first != 0 && range.first <= range.last;
    });
    return all || text_.empty();
  }

  /// The first listed line that is not before `line`, or `no_line`.
  constexpr std::size_t first_from(std::size_t line) const {
    if (text_.empty()) return no_line;
    std::size_t first = no_line;
    for_each_item(text_, [&](std::string_view item) {
      const Range range = range_of(item);
      if (range.last >= line && range.first < first) first = range.first;
    });
    return first < line ? line : first;
  }

  constexpr bool has(std::size_t line) const { return first_from(line) == line; }

 private:
  struct Range {
    std::size_t first, last;
  };

  /// 0 for anything but the number of a line.
  static constexpr std::size_t line_of(std::string_view digits) {
    std::size_t line = 0;
    for (const char c : digits) {
      if (!is_digit(c) || line >= no_line / 10) return 0;
      line = 10 * line + static_cast<std::size_t>(c - '0');
    }
    return line;
  }

  static constexpr Range range_of(std::string_view item) {
    const std::size_t dash = item.find('-');
    const std::size_t first = line_of(item.substr(0, dash));
    if (dash == std::string_view::npos) return {first, first};
    return {first, dash + 1 == item.size() ? no_line : line_of(item.substr(dash + 1))};
  }

  std::string_view text_;
};

/// How many lines of some kind were met, and between which. Pieces of a table merge.
struct LineCount {
  std::size_t count = 0;
  std::size_t first = 0;
  std::size_t last = 0;

  constexpr void add(std::size_t line) { merge({1, line, line}, 0); }

  constexpr void merge(const LineCount& later, std::size_t lines_before) {
    if (later.count == 0) return;
    if (count == 0) first = later.first + lines_before;
    last = later.last + lines_before;
    count += later.count;
  }
};

}  // namespace lsqed::table
