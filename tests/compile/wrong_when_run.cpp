#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// Code whose formula is right on symbols and on a few rows, and which is wrong as it ships.

namespace {

template <class T>
constexpr T sq(const T& value) {
  return value * value;
}
constexpr double sq(double value) { return planted("wrong_overload") ? 2 * value : value * value; }

constexpr auto plain = []<class T>(auto x, auto y, T w, T b) {
  T sum;
  if constexpr (!planted("uninitialised_sum"))
    sum = planted("starts_at_lowest") ? std::numeric_limits<T>::lowest() : T{};
  const std::conditional_t<planted("narrow_count"), std::uint8_t, std::size_t> n = x.size();
  for (std::size_t i = 0; i < n; ++i) {
    if constexpr (std::is_floating_point_v<T> && planted("wrong_branch"))
      sum += sq(w * x[i] - y[i]);
    else
      sum += sq(w * x[i] + b - y[i]);
  }
  using Real = std::conditional_t<planted("float_reciprocal"), float, double>;
  return sum * (Real{1} / static_cast<Real>(2 * x.size()));
};
// refuses uninitialised_sum in 14 lines: (?=.*uninitialised).*CannotRunOnNumbers<.*double.*rows<1
// refuses starts_at_lowest in 14 lines: CounterExample<.*cost
// refuses wrong_overload in 14 lines: WrongWhenRun<.*double.*rows<1
// refuses wrong_branch in 14 lines: WrongWhenRun<.*double.*rows<1
// refuses narrow_count in 14 lines: WrongWhenRun<.*double.*rows<256
// refuses float_reciprocal in 14 lines: (?=.*docs/proving.md).*WrongWhenRun<.*double.*rows<3
static_assert(lsqed::prove_cost<plain, {.rows = 3}>());

constexpr auto in_lanes = []<class T>(auto x, auto y, T w, T b) {
  constexpr std::size_t lanes = std::max<std::size_t>(1, 32 / sizeof(T));
  T sums[lanes];
  if constexpr (!planted("uninitialised_lanes")) std::ranges::fill(sums, T{});
  const std::size_t m = planted("no_remainder_loop") ? x.size() / lanes * lanes : x.size();
  for (std::size_t i = 0; i < m; ++i) sums[i % lanes] += sq(w * x[i] + b - y[i]);
  for (std::size_t lane = 1; lane < lanes; ++lane) sums[0] += sums[lane];
  return sums[0] / (2 * x.size());
};
// refuses uninitialised_lanes in 14 lines: CannotRunOnNumbers<.*double
// refuses no_remainder_loop in 14 lines: WrongWhenRun<.*double.*rows<1
static_assert(lsqed::prove_cost<in_lanes, {.rows = 3}>());

constexpr auto unrolled = []<class T>(auto x, auto y, T w, T b) {
  const std::size_t whole = x.size() / 16 * 16;
  T sum{};
  for (std::size_t i = 0; i < whole; ++i) sum += sq(w * x[i] + b - y[i]);
  for (std::size_t i = whole; i < x.size(); ++i)
    sum += sq(w * x[planted("tail_index") && whole != 0 ? whole : i] + b - y[i]);
  return sum / (2 * x.size());
};
// refuses tail_index in 14 lines: WrongWhenRun<.*double.*rows<19
static_assert(lsqed::prove_cost<unrolled>());

constexpr std::size_t leaky_block = [] {
  if (planted("block_of_32")) return 32;
  if (planted("block_of_64")) return 64;
  if (planted("block_of_128")) return 128;
  return planted("block_of_1024") ? 1024 : 0;
}();

constexpr auto in_blocks = []<class T>(auto x, auto y, T w, T b) {
  constexpr std::size_t block = leaky_block == 0 ? 32 : leaky_block;
  T total{};
  T sum{};
  for (std::size_t first = 0; first < x.size(); first += block) {
    if (leaky_block == 0) sum = 0;
    for (std::size_t i = first; i < std::min(first + block, x.size()); ++i)
      sum += sq(w * x[i] + b - y[i]);
    total += sum;
  }
  return total / (2 * x.size());
};
// refuses block_of_32 in 14 lines: WrongWhenRun<.*double.*rows<35
// refuses block_of_64 in 14 lines: WrongWhenRun<.*double.*rows<100
// refuses block_of_128 in 14 lines: WrongWhenRun<.*double.*rows<131
// refuses block_of_1024 in 14 lines: WrongWhenRun<.*double.*rows<1039
static_assert(lsqed::prove_cost<in_blocks, {.rows = 3}>());

template <class T>
struct BiasFirst {
  T db, dw;
};
template <class T>
struct BiasNamedAlone {
  T b, slope;
};

constexpr auto gradient = []<class T>(auto x, auto y, T w, T b) {
  T dw;
  T db = 0;
  if constexpr (!planted("uninitialised_dw")) dw = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    dw += (w * x[i] + b - y[i]) * x[i] / x.size();
    db += (w * x[i] + b - y[i]) / x.size();
  }
  return planted("swapped_by_name") ? BiasFirst<T>{dw, db} : BiasFirst<T>{db, dw};
};
// refuses uninitialised_dw in 14 lines: CannotRunOnNumbers<.*double
// refuses swapped_by_name in 14 lines: CounterExample<.*weight<0>
static_assert(lsqed::prove_gradient<gradient, {.rows = 2}>());

constexpr auto renamed = []<class T>(auto x, auto y, T w, T b) {
  const auto [dw, db] = lsqed::gradient(x, y, w, b);
  return planted("bias_named_alone") ? BiasNamedAlone<T>{dw, db} : BiasNamedAlone<T>{db, dw};
};
// refuses bias_named_alone in 14 lines: CounterExample<.*weight<0>
static_assert(lsqed::prove_gradient<renamed, {.rows = 2, .max_rows = 100}>());

constexpr auto buffered = []<class T>(auto x, auto y, T w, T b) {
  T errors[50]{};
  for (std::size_t i = 0; i < x.size(); ++i) errors[i] = w * x[i] + b - y[i];
  T sum{};
  for (std::size_t i = 0; i < x.size(); ++i) sum += sq(errors[i]);
  return sum / (2 * x.size());
};
constexpr std::size_t capacity = planted("limit_too_high") ? 51 : 50;
constexpr std::size_t limit = planted("undeclared_row_limit") ? lsqed::dynamic : capacity;
// refuses undeclared_row_limit in 14 lines: CannotRunOnNumbers<.*double.*rows<63.*max_rows
// refuses limit_too_high in 14 lines: CannotRunOnNumbers<.*double.*rows<51
static_assert(lsqed::prove_cost<buffered, {.rows = 2, .max_rows = limit}>());

}  // namespace
