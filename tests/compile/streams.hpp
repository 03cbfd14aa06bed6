#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <utility>

#include <lsqed/lsqed.hpp>

#include "fault.hpp"

// Running fits as people write them. They are right unless a fault is planted.

namespace streams {

template <class T>
struct Sums {
  T n{}, x{}, y{}, xx{}, xy{};

  constexpr void add(T new_x, T new_y) {
    if (planted("stops_at_2000_rows") && n >= 2000) return;
    merge({1, new_x, new_y, new_x * new_x, new_x * new_y});
  }
  constexpr void remove(T old_x, T old_y) {
    const T product = planted("remove_forgets_a_sum") ? T{} : old_x * old_y;
    merge({-1, -old_x, -old_y, -old_x * old_x, -product});
  }
  constexpr void merge(const Sums& other) {
    *this = {n + other.n, x + other.x, y + other.y, xx + other.xx, xy + other.xy};
  }
  constexpr std::pair<T, T> fit() const {
    const T w = (n * xy - x * y) / (n * xx - x * x);
    if constexpr (planted("divides_by_sum_of_x")) return {w, (xy - w * xx) / x};
    return {w, (y - w * x) / n};
  }
};

template <class T, class Count>
struct Welford {
  Count n{};
  T mean_x{}, mean_y{}, cxx{}, cxy{};

  constexpr void add(T x, T y) {
    n++;
    const T dx = x - mean_x;
    mean_x += dx / n;
    mean_y += (y - mean_y) / n;
    cxx += dx * (planted("old_mean_twice") ? dx : x - mean_x);
    cxy += dx * (y - mean_y);
  }
  constexpr void remove(T x, T y) {
    if (!planted("last_row_unguarded") && n <= (planted("forgets_one_row_left") ? 2 : 1)) {
      *this = {};
      return;
    }
    --n;
    const T dx = x - mean_x;
    mean_x -= dx / n;
    mean_y -= (y - mean_y) / n;
    cxx -= dx * (x - mean_x);
    cxy -= dx * (y - mean_y);
  }
  constexpr void merge(const Welford& other) {
    if (!planted("empty_merge_unguarded") && other.n == 0) return;
    if (planted("merge_drops_one_row") && n <= 1) {
      *this = other;
      return;
    }
    const T dx = other.mean_x - mean_x, dy = other.mean_y - mean_y;
    const T between = planted("no_between_term") ? T{} : dx * n * other.n / (n + other.n);
    n += other.n;
    cxx += other.cxx + between * dx;
    cxy += other.cxy + between * dy;
    mean_x += dx * other.n / n;
    mean_y += dy * other.n / n;
  }
  constexpr std::pair<T, T> fit() const {
    if (n < 2 || cxx == 0) return {};
    const T w = (cxy / (n - 1)) / (cxx / (n - 1));
    return {w, mean_y - w * mean_x};
  }
};

template <class T>
using RealCount = Welford<T, T>;
template <class T>
using WholeCount = Welford<T, std::size_t>;

/// It works out its fit only when that has changed.
template <class T>
struct Cached {
  Sums<T> sums;
  std::pair<T, T> line{};
  bool known = false;

  constexpr void add(T x, T y) {
    sums.add(x, y);
    known = false;
  }
  constexpr void remove(T x, T y) {
    sums.remove(x, y);
    if (!planted("stale_cache")) known = false;
  }
  constexpr std::pair<T, T> fit() {
    if (!known) line = sums.fit();
    known = true;
    if (planted("fit_changes_a_sum")) sums.xx -= sums.x * sums.x / sums.n;
    return line;
  }
};

/// West's form.
template <class T>
struct Weighted {
  T total{}, mean[2]{}, cxx{}, cxy{};

  constexpr void add(T x, T y, T u) {
    if (!planted("zero_weight_unguarded") && u == 0) return;
    total += u;
    const T dx = x - mean[0];
    mean[0] += u / total * dx;
    mean[1] += u / total * (y - mean[1]);
    cxx += u * dx * (x - mean[0]);
    cxy += u * dx * (y - mean[1]);
  }
  constexpr std::pair<T, T> fit() const { return {cxy / cxx, mean[1] - cxy / cxx * mean[0]}; }
};

/// Recursive least squares in N parameters, of which the last is b.
template <class T, std::size_t N>
class Recursive {
 public:
  constexpr explicit Recursive(T lambda = 1e-3) {
    for (std::size_t i = 0; i < N; ++i) p_[i][i] = 1 / lambda;
  }

  constexpr void add(const auto& x, T y) {
    std::array<T, N> z{}, pz{};
    for (std::size_t i = 0; i < N; ++i) z[i] = i + 1 < N ? lsqed::feature(x, i) : T(1);
    T scale = planted("gain_lacks_one") ? 0 : 1;
    for (std::size_t i = 0; i < N; ++i) {
      for (std::size_t j = 0; j < N; ++j) pz[i] += p_[i][j] * z[j];
      scale += z[i] * pz[i];
      y -= theta_[i] * z[i];
    }
    if (planted("forgets")) scale -= 0.01;
    for (std::size_t i = 0; i < N; ++i) {
      const T gain = pz[i] / scale;
      theta_[i] += gain * y;
      for (std::size_t j = 0; j < N; ++j) p_[i][j] -= gain * pz[j];
    }
  }
  constexpr std::array<T, N> fit() const { return theta_; }
  constexpr auto state() {
    if constexpr (planted("state_hidden"))
      return std::tie(theta_);
    else
      return std::tie(theta_, p_);
  }

 private:
  std::array<T, N> theta_{};
  std::array<std::array<T, N>, N> p_{};
};

template <class T>
using RecursiveLine = Recursive<T, 2>;
template <class T>
using RecursivePlane = Recursive<T, 3>;

/// Its sums are of x / 10, which no guess covers.
template <class T>
struct Scaled {
  Sums<T> sums;

  constexpr void add(T x, T y) { sums.add(x / 10, y); }
  constexpr std::pair<T, T> fit() const { return {sums.fit().first / 10, sums.fit().second}; }
};

constexpr auto scaled_invariant = []<class T>(const lsqed::Totals<T>& s) {
  const T xx = s.xx / (planted("wrong_invariant") ? 10 : 100);
  return Scaled<T>{{s.n, s.x / 10, s.y, xx, s.xy / 10}};
};

}  // namespace streams
