// g++ takes what a function's result leaves unset for zero, so each of these would pass by luck.

#include <array>
#include <cmath>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

namespace {

template <class T>
struct Sums {
  T dw, db;
  /// What is only copied may stay unset, though not for clang, which refuses the copy itself.
  std::array<T, lsqed::TakesUnsetForZero<double> ? 4 : 0> spare;
};

template <class T>
constexpr Sums<T> cleared(bool forgets_db) {
  Sums<T> sums;
  sums.dw = 0;
  if (!forgets_db) sums.db = 0;
  return sums;
}

template <bool ForgetsDb>
constexpr auto gradient = []<class T>(auto x, auto y, T w, T b) {
  Sums<T> sums = cleared<T>(ForgetsDb);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const T error = w * x[i] + b - y[i];
    sums.dw += error * x[i];
    sums.db += error;
  }
  return std::pair{sums.dw, sums.db};
};

constexpr lsqed::Coverage summed{.rows = 2, .convention = lsqed::Convention::half_sum};
constexpr lsqed::Domain digits{.rows = {1, 2}, .x = {0, 9}, .y = {0, 9}, .w = {0, 9}, .b = {0, 9}};

// refuses in_a_formula in 14 lines: (?=.*uninitialised).*CannotRunOnNumbers<.*double
static_assert(lsqed::prove_gradient<gradient<planted("in_a_formula")>, summed>());
// refuses in_floats in 14 lines: (?=.*uninitialised).*CannotRunOnRanges<
static_assert(lsqed::prove_rounding<gradient<planted("in_floats")>, float, digits, 1e-3>());
// refuses in_integers in 14 lines: (?=.*uninitialised).*CannotRunOnRanges<
static_assert(lsqed::prove_no_overflow<gradient<planted("in_integers")>, int, digits>());

template <class T>
struct Line {
  T n = 0, x = 0, y = 0, xx = 0, xy;

  constexpr Line() {
    if (!planted("in_a_constructor")) xy = 0;
  }
  constexpr void add(T new_x, T new_y) {
    n += 1;
    x += new_x;
    y += new_y;
    xx += new_x * new_x;
    xy += new_x * new_y;
  }
  constexpr std::pair<T, T> fit() const {
    const T w = (n * xy - x * y) / (n * xx - x * x);
    return {w, (y - w * x) / n};
  }
};
// refuses in_a_constructor in 14 lines: (?=.*uninitialised).*CannotRunOnNumbers<.*double
static_assert(lsqed::prove_stream<Line>());

/// The number that finds those must compile wherever a symbol does, as in a branch for run time.
constexpr auto cost = []<class T>(auto x, auto y, T w, T b) -> T {
  using std::fma;
  using std::pow;
  T sum{};
  double logged = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const T error = fma(w, x[i], b) - y[i];
    if (std::is_constant_evaluated()) {
      sum += pow(error, 2);
    } else {
      sum += std::pow(error, 2);
      logged += std::sqrt(sum);
      logged -= error;
      if (logged > sum || 0 != fma(2, w, 1.5) || error <= 1) sum = std::abs(sum);
    }
  }
  return sum / 2;
};
static_assert(lsqed::prove_cost<cost, summed>());

}  // namespace
