// The exact fit: the same by every route, and changed by changes to the data as it should be.

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <lsqed/model/error_decay.hpp>
#include <lsqed/model/fit.hpp>
#include <lsqed/runtime/fit.hpp>
#include <lsqed/testing/testing.hpp>

#include "oracle.hpp"
#include "register.hpp"

namespace lsqed::testing {
namespace {

template <Binary T>
using AnyFit = Fit<T, dynamic>;

template <Binary T>
using Fitter = AnyFit<T> (*)(const Sample<T>&);

template <Binary T>
AnyFit<T> library_fit(const Sample<T>& sample) {
  return fit<T>(moments_of(sample), sample.intercept);
}

/// Wrong in a way that every change to the data shows: the first row counts twice, as (x, y + 1).
template <Binary T>
AnyFit<T> faulty_fit(const Sample<T>& sample) {
  Sample<T> padded = sample;
  padded.x.push_back(sample.x[0]);
  padded.y.push_back(sample.y[0] + 1);
  return library_fit(padded);
}

template <Binary T>
void reordering_changes_nothing(Fitter<T> fitter) {
  const Sample<T> sample = *samples<T>();
  Random draw = any_draw();
  Sample<T> shuffled = sample;
  for (std::size_t i = sample.y.size(); i > 1; --i) {
    const std::size_t other = draw.below(i);
    std::swap(shuffled.x[i - 1], shuffled.x[other]);
    std::swap(shuffled.y[i - 1], shuffled.y[other]);
  }
  EXPECT_TRUE(fitter(shuffled) == fitter(sample));
}

template <Binary T>
void duplicating_keeps_the_minimum(Fitter<T> fitter) {
  const Sample<T> sample = *samples<T>();
  Sample<T> repeated = sample;
  for (int copies = *rc::gen::element(1, 2).as("copies"); copies != 0; --copies) {
    repeated.x.insert(repeated.x.end(), sample.x.begin(), sample.x.end());
    repeated.y.insert(repeated.y.end(), sample.y.begin(), sample.y.end());
  }
  const AnyFit<T> before = fitter(sample), after = fitter(repeated);
  EXPECT_EQ(to_point<T>(after), to_point<T>(before));
  EXPECT_TRUE(after.cost == before.cost && after.r_squared == before.r_squared);
}

/// Column j of [x, y].
template <Binary T>
T& cell(Sample<T>& sample, std::size_t i, std::size_t j) {
  return j < sample.x[i].size() ? sample.x[i][j] : sample.y[i];
}

/// Adding c to feature j takes w·c from b, and adding it to y adds it to b.
template <Binary T>
void shifting_moves_only_the_bias(Fitter<T> fitter) {
  Sample<T> sample = *samples<T>(), moved = sample;
  Random draw = any_draw();
  const std::size_t m = sample.y.size(), features = sample.x[0].size();
  const std::size_t j = draw.below(features + 1);
  T c = 0;
  for (std::size_t i = 0; i < m; ++i) c = std::max(c, std::abs(cell(sample, i, j)));
  c = std::ldexp(c, draw.whole(0, FloatFormat<T>::digits / 2));
  c *= static_cast<T>(draw.sign());
  // With |c| ≥ |v|, (v + c) − c is exact, so the two columns differ by exactly c.
  for (std::size_t i = 0; i < m; ++i) cell(sample, i, j) = (cell(moved, i, j) += c) - c;

  const Reference<T> exact(sample);
  const AnyFit<T> after = fitter(moved);
  EXPECT_EQ(after.cost, as<T>(exact.minimum().cost));
  ASSERT_EQ(after.unique, exact.minimum().unique());
  if (!after.unique) return;  // The minimiser of least norm depends on the origin.
  ExactVector theta = exact.minimum().theta;
  theta[features] += BigRational(c) * (j == features ? 1 : -theta[j]);
  EXPECT_EQ(to_point<T>(after), exact.rounded(theta));
}

/// Multiplying feature j by c divides its weight by c. Multiplying y does so to θ, and J by c².
template <Binary T>
void scaling_scales_the_answer(Fitter<T> fitter) {
  Sample<T> sample = *samples<T>(), scaled = sample;
  Random draw = any_draw();
  const std::size_t features = sample.x[0].size(), j = draw.below(features + 1);
  const auto odd = static_cast<T>(2 * draw.whole(-4, 3) + 1);
  const T c = std::ldexp(odd, draw.whole(-20, 20));
  for (std::size_t i = 0; i < sample.y.size(); ++i) {
    T& value = cell(sample, i, j);
    int exponent = 0;  // Three spare digits make the product exact.
    const T digits =
        std::trunc(std::ldexp(std::frexp(value, &exponent), FloatFormat<T>::digits - 3));
    value = std::ldexp(digits, exponent - FloatFormat<T>::digits + 3);
    cell(scaled, i, j) = c * value;
  }

  const Reference<T> exact(sample);
  const AnyFit<T> after = fitter(scaled);
  const BigRational factor(c);
  EXPECT_EQ(after.cost, as<T>(exact.minimum().cost * (j == features ? square(factor) : 1)));
  ASSERT_EQ(after.unique, exact.minimum().unique());
  if (!after.unique && j != features) return;  // The least norm depends on the units.
  ExactVector theta = exact.minimum().theta;
  if (j == features)
    theta = factor * theta;
  else
    theta[j] /= factor;
  EXPECT_EQ(to_point<T>(after), exact.rounded(theta));
}

/// One feature, by the centred formulas of any textbook in GMP's rationals, rounded by MPFR.
template <Binary T>
void agrees_with_the_textbook(Fitter<T> fitter) {
  Sample<T> sample = *samples<T>({.min_rows = 3, .max_rows = 40, .max_features = 1});
  if (sample.x[0] == sample.x[1]) sample.x[0][0] = sample.x[1][0] == 0 ? 1 : 0;
  const std::size_t m = sample.y.size();
  mpq_class mean_x, mean_y, xx, xy, yy;
  for (std::size_t i = 0; i < m; ++i) {
    mean_x += mpq_class(sample.x[i][0]) / m;
    mean_y += mpq_class(sample.y[i]) / m;
  }
  for (std::size_t i = 0; i < m; ++i) {
    const mpq_class x = sample.x[i][0] - mean_x, y = sample.y[i] - mean_y;
    xx += x * x;
    xy += x * y;
    yy += y * y;
  }
  const mpq_class w = xy / xx, residuals = yy - w * xy, variance = residuals / (m - 2);

  const AnyFit<T> got = fitter(sample);
  EXPECT_EQ(to_point<T>(got),
            (Point<T>{{mpfr_nearest<T>(w)}, mpfr_nearest<T>(mean_y - w * mean_x)}));
  EXPECT_EQ(got.cost, mpfr_nearest<T>(residuals / (2 * m)));
  EXPECT_TRUE(yy == 0 ? !got.r_squared : got.r_squared == mpfr_nearest<T>(1 - residuals / yy));
  EXPECT_TRUE(got.residual_sd == mpfr_nearest_root<T>(variance));
  EXPECT_EQ(to_point<T>(got.standard_errors.value()),
            (Point<T>{{mpfr_nearest_root<T>(variance / xx)},
                      mpfr_nearest_root<T>(variance / m + variance * mean_x * mean_x / xx)}));
}

template <Binary T>
bool register_fits(const std::string& suite) {
  const std::pair<const char*, void (*)(Fitter<T>)> list[]{
      {"ReorderingChangesNothing", reordering_changes_nothing<T>},
      {"DuplicatingKeepsTheMinimum", duplicating_keeps_the_minimum<T>},
      {"ShiftingMovesOnlyTheBias", shifting_moves_only_the_bias<T>},
      {"ScalingScalesTheAnswer", scaling_scales_the_answer<T>},
      {"AgreesWithTheTextbook", agrees_with_the_textbook<T>},
  };
  for (const auto& entry : list) {
    register_test(suite, entry.first,
                  [=] { check_property([&] { entry.second(library_fit<T>); }); });
    register_test(suite + "WithAFault", entry.first, [=] {
      EXPECT_THAT(run_property([&] { entry.second(faulty_fit<T>); }, "noshrink=1").report,
                  ::testing::HasSubstr("fits.cpp:"));
    });
  }
  return true;
}

const bool fits_registered = register_fits<float>("FloatFit") && register_fits<double>("DoubleFit");

TEST(Routes, TheHeaderIntegerGmpAndTheRuntimeAgree) {
  check_property([] {
    const Sample<double> sample = *samples<double>({.max_rows = 200});
    const Intercept intercept =
        *rc::gen::arbitrary<bool>().as("no intercept") ? Intercept::none : Intercept::fitted;
    const runtime::Moments data = moments_of(sample);
    EXPECT_TRUE(data == moments<BigInteger>(sample.x, sample.y));
    const AnyFit<double> want = fit<double>(data, intercept);
    EXPECT_TRUE(fit<double>(moments<UnboundedInteger>(sample.x, sample.y), intercept) == want);
    EXPECT_TRUE(runtime::fit(data, intercept) == want);
  });
}

/// Two features from a linear congruential sequence, which the compiler can run. The case number
/// chooses the rows, the scales, an offset and whether the features are dependent.
struct Fixed {
  std::size_t m;
  std::array<std::array<double, 2>, 8> x{};
  std::array<double, 8> y{};

  constexpr explicit Fixed(std::uint64_t number) : m(1 + number % 8) {
    std::uint64_t state = number;
    const auto next = [&](double scale) {
      state = state * 6364136223846793005U + 1442695040888963407U;
      return static_cast<double>(static_cast<std::int64_t>(state)) * 0x1p-63 * scale;
    };
    for (std::size_t i = 0; i < m; ++i) {
      x[i][0] = next(number % 3 == 0 ? 1e-30 : 100) + (number % 3 == 1 ? 1.7e9 : 0);
      x[i][1] = number % 5 == 0 ? -2 * x[i][0] : next(number % 2 == 0 ? 1e20 : 1);
      y[i] = next(number % 7 == 0 ? 1e-10 : 10);
    }
  }

  constexpr Fit<double, 2> solve() const {
    Moments<2> data;
    for (std::size_t i = 0; i < m; ++i) data.add(x[i], y[i]);
    return fit<double>(data);
  }
};

/// The bits of every figure of a fit.
template <std::size_t F>
std::vector<std::uint64_t> figures(const Fit<double, F>& f) {
  std::vector<std::uint64_t> bits{f.rows, f.rank};
  for (const double value :
       {f.w[0], f.w[1], f.b, f.cost, f.r_squared.value_or(-1), f.residual_sd.value_or(-1)})
    bits.push_back(pattern_of(value));
  for (const auto& part : {f.standard_errors, f.flat_direction})
    if (part)
      bits.insert(bits.end(),
                  {pattern_of(part->w[0]), pattern_of(part->w[1]), pattern_of(part->b)});
  return bits;
}

template <std::uint64_t Number>
constexpr Fixed fixed_data(Number);
template <std::uint64_t Number>
constexpr Fit<double, 2> compiled_fit = fixed_data<Number>.solve();

void expect_same_at_run_time(const Fixed& data, const Fit<double, 2>& compiled) {
  Sample<double> sample;
  for (std::size_t i = 0; i < data.m; ++i) {
    sample.x.push_back({data.x[i][0], data.x[i][1]});
    sample.y.push_back(data.y[i]);
  }
  EXPECT_EQ(figures(runtime::fit(moments_of(sample))), figures(compiled)) << sample;
}

TEST(Routes, TheCompilerAndTheRuntimeAgree) {
  []<std::uint64_t... Number>(std::integer_sequence<std::uint64_t, Number...>) {
    (expect_same_at_run_time(fixed_data<Number>, compiled_fit<Number>), ...);
  }(std::make_integer_sequence<std::uint64_t, 16>{});
}

TEST(ErrorAfter, EnclosesExactDescent) {
  check_property([] {
    const Reference exact(*samples<float>({.max_rows = 20, .max_features = 3}));
    const BigRational alpha((*stable_rates(exact)).value);
    const ExactVector start = exact.exact(*parameters(exact)), &best = exact.minimum().theta;
    const auto steps = *rc::gen::inRange<std::uint64_t>(0, 12).as("steps");
    const auto bits = *rc::gen::inRange<std::size_t>(0, 64).as("bits");
    ExactVector theta = start;
    for (std::uint64_t k = 0; k < steps; ++k) theta = exact.objective().step(theta, alpha);
    const auto left = error_after(exact.objective().hessian, alpha, start - best, steps, bits);
    return largest_magnitude(theta - best - left.centre) <= left.radius;
  });
}

}  // namespace
}  // namespace lsqed::testing
