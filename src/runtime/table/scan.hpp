// The vector loops that find and read the fields of plain rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lsqed::runtime {

/// The loops load from up to this many bytes on either side of their text.
inline constexpr std::ptrdiff_t scan_margin = 64;

/// One column of some rows. A field starts just after the end of the one before.
struct FieldColumn {
  const char* text;
  const std::int32_t* ends;  ///< The first field ends at text + ends[0].
  std::size_t stride;        ///< From one row's end to the next one's.

  const char* first(std::size_t row) const { return text + (ends - 1)[row * stride] + 1; }
  const char* stop(std::size_t row) const { return text + ends[row * stride]; }
};

/// ±significand · 10^exponent.
struct ShortDecimal {
  std::uint64_t significand;
  int exponent;
  bool negative;
  bool has_point;
};

/// Both are null where the processor has no vectors.
struct Scan {
  /// Lists where separators, quotes and control characters are, and counts them. `ends` needs room
  /// for twice `scan_margin` more than the text has bytes.
  std::size_t (*find_ends)(std::string_view text, char separator, std::int32_t* ends);

  /// Reads the fields from row `first` on that are up to 19 digits, with perhaps a minus sign and
  /// a point before one of them. Returns the row of the first that is not, or `rows`.
  std::size_t (*read_numbers)(const FieldColumn& column, std::size_t first, std::size_t rows,
                              char point, ShortDecimal* numbers);
};

Scan best_scan();

}  // namespace lsqed::runtime
