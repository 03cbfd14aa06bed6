#include <lsqed/lsqed.hpp>

constexpr auto gradient = [](auto x, auto y, auto w, auto b) {
  decltype(1.0 * w) dw{}, db{};  // A double, even if w is an int.
  for (std::size_t i = 0; i < x.size(); ++i) {
    dw += (w * x[i] + b - y[i]) * x[i];
    db += w * x[i] + b - y[i];
  }
  return std::pair{dw / x.size(), db / x.size()};
};
static_assert(lsqed::prove_gradient<gradient>());

// More rows, or another convention for the cost.
static_assert(
    lsqed::prove_gradient<gradient, {.rows = 20, .convention = lsqed::Convention::half_mean}>());

// As a fold, a cost is proved for every number of rows.
constexpr lsqed::Fold cost{[](auto w) { return decltype(w){}; },
                           [](auto sum, auto x, auto y, auto w, auto b) {
                             return sum + (w * x + b - y) * (w * x + b - y);
                           },
                           [](auto sum, auto m) { return sum / (2 * m); }};
static_assert(lsqed::prove_cost<cost>());

int main() {
  const std::array x{1.0, 2.0, 4.0}, y{3.0, 4.0, 9.0};
  return gradient(x, y, 0, 0).first == -47.0 / 3 && cost(x, y, 0, 0) == 53.0 / 3 ? 0 : 1;
}
