// The vector loops that find and read the fields of plain rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace lsqed::runtime {

/// The loops load from up to this many bytes on either side of their text.
inline constexpr std::ptrdiff_t scan_margin = 64;

inline constexpr std::size_t most_scanned_rows = 256;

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

/// Stands in a number that the vector loop could not read. It reads no positive exponent.
inline constexpr int unread_exponent = 1;

/// What kinds of field a column had: a bit for each count of decimal places, and one for the rest.
struct Shapes {
  static constexpr int unread = 31;

  bool has_unread() const { return (bits >> unread) != 0; }
  bool may_have_places(int places) const { return has_unread() || (bits >> places & 1U) != 0; }
  bool may_have_point() const { return bits > 1; }

  std::uint32_t bits = 0;
};

/// Both are null where the processor has no vectors.
struct Scan {
  /// Lists where separators and control characters are, outside quotes, and counts them. It stops
  /// at any quote that does not simply enclose a field. `ends` needs room for twice `scan_margin`
  /// more than the text has bytes.
  std::size_t (*find_ends)(std::string_view text, char separator, std::int32_t* ends);

  /// Reads the fields that are up to 19 digits, with perhaps a minus sign and a point before one
  /// of them. `numbers` needs room for `most_scanned_rows`.
  Shapes (*read_numbers)(const FieldColumn& column, std::size_t rows, char point,
                         ShortDecimal* numbers);
};

Scan best_scan();

}  // namespace lsqed::runtime
