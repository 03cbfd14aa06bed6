#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cfenv>
#include <cstdint>
#include <cstdlib>
#include <random>

#include <lsqed/model/cost.hpp>
#include <lsqed/model/fit.hpp>

// Compiled, optimised and linked with -ffast-math, so subnormals are flushed too. Floats are
// compared by their bits, which that flag leaves alone.

namespace lsqed {
namespace {

std::uint64_t bits(const double& value) { return std::bit_cast<std::uint64_t>(value); }
std::uint32_t bits(const float& value) { return std::bit_cast<std::uint32_t>(value); }

TEST(FastMath, ValuesThatAreNotFiniteAreErrors) {
  const std::array x{1.0, 2.0, 3.0};
  for (const char* text : {"inf", "-inf", "nan"}) {
    const std::array y{1.0, 2.0, std::strtod(text, nullptr)};
    const std::array floats{1.0F, 2.0F, std::strtof(text, nullptr)};
    EXPECT_THROW(fit(x, y), Error) << text;
    EXPECT_THROW(fit(floats, x), Error) << text;
    EXPECT_THROW(cost(x, y, 1.0, 0.0), Error) << text;
  }
  EXPECT_EQ(fit(x, std::array{1.0, 2.0, std::strtod("3", nullptr)}).w, 1);
}

TEST(FastMath, SubnormalsSurviveAConversion) {
  const volatile std::uint32_t pattern = 71'362;  // 1e-40F, hidden from the optimiser.
  const auto tiny = std::bit_cast<float>(std::uint32_t{pattern});
  EXPECT_EQ(bits(as<double>(tiny)), bits(71'362 * 0x1p-149));
  EXPECT_EQ(bits(as<float>(as<double>(tiny))), bits(tiny));
}

TEST(FastMath, ConversionsRoundToNearestInEveryMode) {
  std::mt19937_64 random(1);
  const auto differs = [](auto rounded, auto value) {
    return bits(rounded) != bits(nearest<decltype(rounded)>(fraction<Integer>(value)));
  };
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST}) {
    std::fesetround(mode);
    int wrong = 0;
    for (int i = 0; i < 2000; ++i) {
      const std::uint64_t whole = random() >> (i % 64);
      const auto with_sign = static_cast<std::int64_t>(random()) >> (i % 64);
      const std::uint64_t binade = 860 + random() % 290;  // From under float's range to its top.
      const auto real = std::bit_cast<double>(random() << 63 | binade << 52 | random() >> 12);
      const bool any = differs(as<double>(whole), whole) || differs(as<float>(whole), whole) ||
                       differs(as<double>(with_sign), with_sign) || differs(as<float>(real), real);
      wrong += any ? 1 : 0;
    }
    EXPECT_EQ(wrong, 0) << "mode " << mode;
  }
}

}  // namespace
}  // namespace lsqed
