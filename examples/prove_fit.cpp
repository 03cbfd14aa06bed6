#include <lsqed/lsqed.hpp>

constexpr auto fit_line = []<class T>(std::span<const T> x, std::span<const T> y) {
  T n{}, sx{}, sy{}, sxx{}, sxy{};
  for (std::size_t i = 0; i < x.size(); ++i) {
    n++;
    sx += x[i];
    sy += y[i];
    sxx += x[i] * x[i];
    sxy += x[i] * y[i];
  }
  const T denominator = n * sxx - sx * sx;
  if (denominator == 0) return std::pair<T, T>{};
  const T w = (n * sxy - sx * sy) / denominator;
  return std::pair{w, (sy - w * sx) / n};
};
static_assert(lsqed::prove_fit<fit_line>());

template <class T>
struct Trend {
  T n{}, mean_x{}, mean_y{}, cxx{}, cxy{};

  constexpr void add(T x, T y) {
    n++;
    const T dx = x - mean_x;
    mean_x += dx / n;
    mean_y += (y - mean_y) / n;
    cxx += dx * (x - mean_x);
    cxy += dx * (y - mean_y);
  }
  constexpr std::pair<T, T> fit() const { return {cxy / cxx, mean_y - cxy / cxx * mean_x}; }
};
static_assert(lsqed::prove_stream<Trend, {.every_row_count = true}>());

// The same proof, from an invariant that is given.
constexpr auto invariant = []<class T>(const lsqed::Totals<T>& s) {
  return Trend<T>{s.n, s.x / s.n, s.y / s.n, s.xx - s.x * s.x / s.n, s.xy - s.x * s.y / s.n};
};
static_assert(lsqed::prove_stream<Trend, lsqed::Coverage{}, invariant>());

using lsqed::Intercept;

template <class T>
class Rls {
 public:
  constexpr void add(T x, T y) {
    const T pw = pww_ * x + pwb_;
    const T pb = pwb_ * x + pbb_;
    const T scale = 1 / (1 + pw * x + pb);
    const T error = y - (w_ * x + b_);
    w_ += pw * scale * error;
    b_ += pb * scale * error;
    pww_ -= pw * scale * pw;
    pwb_ -= pw * scale * pb;
    pbb_ -= pb * scale * pb;
  }
  constexpr std::pair<T, T> fit() const { return {w_, b_}; }
  constexpr auto state() { return std::tie(w_, b_, pww_, pwb_, pbb_); }

 private:
  T w_{}, b_{}, pww_ = 1000, pwb_{}, pbb_ = 1000;
};
static_assert(lsqed::prove_stream<Rls, {.intercept = Intercept::penalised, .lambda = 0.001}>());

int main() {
  const std::array x{1.0, 2.0, 3.0}, y{3.0, 5.0, 7.0};
  Trend<double> trend;
  for (std::size_t i = 0; i < x.size(); ++i) trend.add(x[i], y[i]);
  const std::pair line{2.0, 1.0};
  const std::span<const double> xs = x, ys = y;
  return fit_line(xs, ys) == line && trend.fit() == line ? 0 : 1;
}
