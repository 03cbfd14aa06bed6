// Reading decimals and rounding to float and double, against GMP and MPFR.

#include <gtest/gtest.h>

#include <cmath>
#include <string>

#include <lsqed/exact/digits.hpp>
#include <lsqed/exact/rounding.hpp>
#include <lsqed/runtime/big_integer.hpp>
#include <lsqed/testing/property.hpp>

#include "oracle.hpp"

namespace lsqed::testing {
namespace {

/// Any finite T that is not negative, with the ends of the exponents and mantissas favoured.
template <Binary T>
T any_size(Random& draw) {
  using Bits = typename FloatFormat<T>::Bits;
  constexpr Bits hidden = Bits{1} << (FloatFormat<T>::digits - 1);
  constexpr std::size_t binades = FloatFormat<T>::infinity / hidden;
  const std::size_t edge = draw.below(2);
  const std::size_t binade[]{edge, binades - 1 - edge, draw.below(binades), binades / 2 + edge};
  const std::size_t mantissa[]{draw.below(3), hidden - 1 - draw.below(2), draw.below(hidden)};
  const std::size_t high = binade[draw.below(4)] * hidden;
  return std::bit_cast<T>(static_cast<Bits>(high + mantissa[draw.below(3)]));
}

/// A T, or the midpoint between it and the next; past the largest, that is where overflow begins.
template <Binary T>
mpq_class any_boundary(Random& draw) {
  const T value = any_size<T>(draw);
  const int last_place = value == 0 ? FloatFormat<T>::least_exponent
                                    : std::max(std::ilogb(value) - FloatFormat<T>::digits + 1,
                                               FloatFormat<T>::least_exponent);
  return mpq_class(value) + times_two_to_the(draw.one_in(4) ? 0 : 1, last_place - 1);
}

/// The same value, or one a hair to either side, or one anywhere in and around the range of T.
template <Binary T>
mpq_class around(Random& draw, const mpq_class& value) {
  if (draw.one_in(3)) return value;
  const mpq_class odd = ratio(2 * draw.bits() + 1, 2 * draw.bits() + 1);
  if (draw.one_in(3))
    return times_two_to_the(
        odd, draw.whole(3 * FloatFormat<T>::least_exponent, -3 * FloatFormat<T>::least_exponent) /
                 draw.whole(1, 4));
  const int side = draw.sign();
  return value * (1 + side * times_two_to_the(odd, -draw.whole(66, 300) + draw.whole(0, 1) * 20) /
                          (1 + odd));
}

template <Binary T>
void nearest_agrees_with_mpfr() {
  const auto exact = pick<mpq_class>("value", [](Random& draw) -> mpq_class {
    const mpq_class size = around<T>(draw, any_boundary<T>(draw));
    return size * draw.sign();
  });
  const T want = mpfr_nearest<T>(exact);
  const auto value = from_mpq<Integer>(exact);
  EXPECT_EQ(pattern_of(as<T>(value)), pattern_of(want)) << want;
  EXPECT_EQ(pattern_of(nearest<T>(fraction<UnboundedInteger>(value))), pattern_of(want)) << want;
  EXPECT_EQ(pattern_of(nearest<T>(fraction<BigInteger>(value))), pattern_of(want)) << want;
  if (is_finite(want)) {
    EXPECT_EQ(to_mpq(Rational(want)), mpq_class(want));
  }
}

template <Binary T>
void nearest_root_agrees_with_mpfr() {
  const auto exact = pick<mpq_class>("radicand", [](Random& draw) {
    const mpq_class root = any_boundary<T>(draw);
    return around<T>(draw, root * root);
  });
  const T want = mpfr_nearest_root<T>(exact);
  const auto value = from_mpq<Integer>(exact);
  EXPECT_EQ(pattern_of(nearest_root<T>(fraction<Integer>(value))), pattern_of(want)) << want;
  EXPECT_EQ(pattern_of(nearest_root<T>(fraction<BigInteger>(value))), pattern_of(want)) << want;
}

TEST(Nearest, FloatAgreesWithMpfr) { check_property(nearest_agrees_with_mpfr<float>); }
TEST(Nearest, DoubleAgreesWithMpfr) { check_property(nearest_agrees_with_mpfr<double>); }
TEST(NearestRoot, FloatAgreesWithMpfr) { check_property(nearest_root_agrees_with_mpfr<float>); }
TEST(NearestRoot, DoubleAgreesWithMpfr) { check_property(nearest_root_agrees_with_mpfr<double>); }

mpq_class ten_to(long exponent) {
  mpz_class size;
  mpz_ui_pow_ui(size.get_mpz_t(), 10, static_cast<unsigned long>(std::abs(exponent)));
  return exponent < 0 ? ratio(1, size) : ratio(size, 1);
}

/// Runs of zeros and nines, of lengths on both sides of what 64 bits hold.
std::string any_digits(Random& draw) {
  const std::size_t length = draw.one_in(4) ? 17 + draw.below(5) : draw.small_count(0, 60);
  std::string digits;
  while (digits.size() < length)
    digits.append(draw.one_in(8) ? draw.below(length - digits.size()) : 1,
                  "0123456789009"[draw.below(13)]);
  return digits;
}

struct Written {
  std::string text;
  mpq_class value;
};

Written any_decimal(Random& draw) {
  const std::string sign = std::array{"", "", "+", "-"}[draw.below(4)];
  std::string whole = any_digits(draw);
  const std::string places = draw.one_in(4) ? "" : any_digits(draw);
  if (whole.empty() && places.empty()) whole = "0";
  Written number{sign + whole + (places.empty() && draw.one_in(2) ? "" : ".") + places, 0};
  int exponent = 0;
  if (!draw.one_in(3)) {
    const int reach = std::array{5, 50, 340, 900}[draw.below(4)];
    exponent = draw.whole(-reach, reach);
    number.text += "eE"[draw.below(2)];
    number.text += exponent < 0 ? "-" : std::string(draw.below(2), '+');
    number.text += std::string(draw.below(3), '0') + std::to_string(std::abs(exponent));
  }
  number.value = mpz_class(whole + places, 10) * (sign == "-" ? -1 : 1) *
                 ten_to(exponent - static_cast<long>(places.size()));
  return number;
}

template <Binary T>
T mpfr_read(const std::string& text) {
  return mpfr_nearest<T>([&](mpfr_ptr result, mpfr_rnd_t mode) {
    return mpfr_strtofr(result, text.c_str(), nullptr, 10, mode);
  });
}

TEST(Decimal, IsReadExactlyAndRoundedAsMpfrDoes) {
  check_property([] {
    Random draw = any_draw();
    const auto [text, value] = any_decimal(draw);
    const Decimal read = decimal(text);
    EXPECT_EQ(to_mpq(Rational(read)), value) << text;
    EXPECT_EQ(as<double>(read), mpfr_read<double>(text)) << text;
    EXPECT_EQ(as<float>(read), mpfr_read<float>(text)) << text;
  });
}

// The full expansion of a midpoint has up to 768 digits, and only the last decides.
TEST(Decimal, MidpointsAreRoundedAsMpfrDoes) {
  check_property([] {
    const auto text = pick<std::string>("text", [](Random& draw) {
      const mpq_class tie = draw.one_in(2) ? any_boundary<float>(draw) : any_boundary<double>(draw);
      const auto places = static_cast<long>(bits_of(tie.get_den()));
      const mpz_class digits(tie * ten_to(places) + draw.whole(-1, 1));
      return digits.get_str() + "e-" + std::to_string(places);
    });
    EXPECT_EQ(as<double>(decimal(text)), mpfr_read<double>(text));
    EXPECT_EQ(as<float>(decimal(text)), mpfr_read<float>(text));
  });
}

TEST(Decimal, IsMalformedExactlyWhenMpfrStopsShort) {
  check_property([] {
    const auto text = pick<std::string>("text", [](Random& draw) {
      std::string symbols;
      for (std::size_t left = draw.below(6); left != 0; --left)
        symbols += "0159..eE+-x"[draw.below(11)];
      return symbols;
    });
    char* end = nullptr;
    mpfr_nearest<double>([&](mpfr_ptr result, mpfr_rnd_t mode) {
      return mpfr_strtofr(result, text.c_str(), &end, 10, mode);
    });
    Decimal read{};
    EXPECT_EQ(parse_decimal(text, read) == DecimalStatus::malformed, text.empty() || *end != '\0');
  });
}

TEST(Decimal, OrderBracketsTheValue) {
  check_property([] {
    const auto value = pick<mpq_class>(
        "value", [](Random& draw) { return around<float>(draw, ten_to(draw.whole(-400, 400))); });
    const int order = decimal_order(from_mpq<BigInteger>(value));
    return ten_to(order) <= value && value < ten_to(order + 1);
  });
}

}  // namespace
}  // namespace lsqed::testing
