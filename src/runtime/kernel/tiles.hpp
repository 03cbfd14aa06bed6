// The products of every pair of columns, a few pairs at a time so that their sums stay in
// registers. Included after highway.h, once for each instruction set: hence Highway's own guard.
#if defined(LSQED_TILES_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef LSQED_TILES_TOGGLE
#undef LSQED_TILES_TOGGLE
#else
#define LSQED_TILES_TOGGLE
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace lsqed::runtime::kernel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
inline constexpr hn::CappedTag<double, 8> doubles;
inline constexpr std::size_t lanes = hn::MaxLanes(doubles);
using Doubles = hn::Vec<decltype(doubles)>;

/// Each lane's sum of products, with one rounding for each.
struct PlainSum {
  Doubles value;

  HWY_INLINE void add(Doubles x, Doubles y) { value = hn::MulAdd(x, y, value); }
};

inline constexpr auto unweighted = [](Doubles value, std::size_t /*row*/)
                                       HWY_ATTR { return value; };

template <bool Diagonal, std::size_t Height, std::size_t Width>
HWY_INLINE void multiply_tile(const std::array<const double*, Height>& x,
                              const std::array<const double*, Width>& y, std::size_t rows,
                              auto weighted, auto start, auto finish, auto prefetch) {
  decltype(start(rows, rows)) sums[Height][Width];
  const auto each = [](auto visit) HWY_ATTR {
#pragma GCC unroll 9
    for (std::size_t k = 0; k < Height * Width; ++k) {
      if (!Diagonal || k % Width <= k / Width) visit(k / Width, k % Width);
    }
  };
  each([&](std::size_t i, std::size_t j) HWY_ATTR { sums[i][j] = start(i, j); });
  for (std::size_t line = 0; line < rows; line += 8) {
    prefetch(line);
#pragma GCC unroll 4
    for (std::size_t offset = 0; offset < 8; offset += lanes) {
      const std::size_t row = line + offset;
      each([&](std::size_t i, std::size_t j) HWY_ATTR {
        sums[i][j].add(weighted(hn::LoadU(doubles, x[i] + row), row),
                       hn::LoadU(doubles, y[j] + row));
      });
    }
  }
  each([&](std::size_t i, std::size_t j) HWY_ATTR { finish(i, j, sums[i][j]); });
}

/// For j <= i < count, adds the products of column(i), as weighted(values, row) has it, and
/// column(j) to the sum start(i, j), and then calls finish(i, j, that sum). Tile number t calls
/// prefetch(t, row) every eight rows.
template <std::size_t Side>
HWY_INLINE void multiply_in_tiles(std::size_t count, std::size_t rows, auto column, auto weighted,
                                  auto start, auto finish, auto prefetch) {
  const auto within = [&](std::size_t i) { return std::min(i, count - 1); };
  const auto columns_from = [&](std::size_t first, auto some) {
    for (std::size_t i = 0; i < some.size(); ++i) some[i] = column(within(first + i));
    return some;
  };
  std::size_t tile = 0;
  const auto multiply_band = [&]<std::size_t Height, std::size_t Width>(std::size_t top) HWY_ATTR {
    const auto x = columns_from(top, std::array<const double*, Height>{});
    for (std::size_t left = 0; left <= top; left += Width, ++tile) {
      const auto started = [&](std::size_t i, std::size_t j)
                               HWY_ATTR { return start(within(top + i), within(left + j)); };
      const auto finished = [&](std::size_t i, std::size_t j, auto sum) HWY_ATTR {
        if (top + i < count && (Height == Width || left + j < count))
          finish(top + i, left + j, sum);
      };
      const auto fetch = [&](std::size_t row) HWY_ATTR { prefetch(tile, row); };
      if (Height == Width && left == top) {
        multiply_tile<true>(x, x, rows, weighted, started, finished, fetch);
      } else {
        const auto y = columns_from(left, std::array<const double*, Width>{});
        multiply_tile<false>(x, y, rows, weighted, started, finished, fetch);
      }
    }
  };
  // Tiles of two would do the work of an odd last column twice. Five long sums fit the registers.
  const std::size_t in_squares = Side == 2 ? count - count % 2 : count;
  for (std::size_t top = 0; top < in_squares; top += Side)
    multiply_band.template operator()<Side, Side>(top);
  if constexpr (Side == 2) {
    if (in_squares < count) multiply_band.template operator()<1, 5>(in_squares);
  }
}

/// The same with plain sums. Nine of them and their operands fill sixteen registers.
HWY_INLINE void multiply_plainly(std::size_t count, std::size_t rows, auto column, auto finish,
                                 auto prefetch) {
  multiply_in_tiles<3>(
      count, rows, column, unweighted,
      [](std::size_t, std::size_t) HWY_ATTR { return PlainSum{hn::Zero(doubles)}; },
      [&](std::size_t i, std::size_t j, PlainSum sum) HWY_ATTR { finish(i, j, sum.value); },
      prefetch);
}

}  // namespace lsqed::runtime::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
