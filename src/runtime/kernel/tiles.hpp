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

template <std::size_t Side, bool Diagonal>
HWY_INLINE void multiply_tile(const std::array<const double*, Side>& x,
                              const std::array<const double*, Side>& y, std::size_t rows,
                              auto weighted, auto start, auto finish, auto prefetch) {
  decltype(start(rows, rows)) sums[Side][Side];
  const auto each = [](auto visit) HWY_ATTR {
#pragma GCC unroll 9
    for (std::size_t k = 0; k < Side * Side; ++k) {
      if (!Diagonal || k % Side <= k / Side) visit(k / Side, k % Side);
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
  const auto columns_from = [&](std::size_t first) {
    std::array<const double*, Side> some;
    for (std::size_t i = 0; i < Side; ++i) some[i] = column(within(first + i));
    return some;
  };
  std::size_t tile = 0;
  for (std::size_t top = 0; top < count; top += Side) {
    const auto x = columns_from(top);
    for (std::size_t left = 0; left <= top; left += Side, ++tile) {
      const auto started = [&](std::size_t i, std::size_t j)
                               HWY_ATTR { return start(within(top + i), within(left + j)); };
      const auto finished = [&](std::size_t i, std::size_t j, auto sum) HWY_ATTR {
        if (top + i < count) finish(top + i, left + j, sum);
      };
      const auto fetch = [&](std::size_t row) HWY_ATTR { prefetch(tile, row); };
      if (left == top) {
        multiply_tile<Side, true>(x, x, rows, weighted, started, finished, fetch);
      } else {
        multiply_tile<Side, false>(x, columns_from(left), rows, weighted, started, finished, fetch);
      }
    }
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
