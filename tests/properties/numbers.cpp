// The constexpr integer, rational and polynomial against GMP.

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <optional>
#include <vector>

#include <lsqed/exact/text.hpp>
#include <lsqed/symbolic/polynomial.hpp>
#include <lsqed/testing/property.hpp>

#include "oracle.hpp"

namespace lsqed::testing {
namespace {

struct Operands {
  mpz_class a, b;
  std::size_t shift = 0;
};

std::ostream& operator<<(std::ostream& out, const Operands& x) {
  return out << "0x" << x.a.get_str(16) << ", 0x" << x.b.get_str(16) << ", shift " << x.shift;
}

/// Pairs that stress long division and Lehmer's method, of up to `limbs` limbs each.
Operands any_operands(std::size_t limbs) {
  return pick<Operands>("operands", [=](Random& draw) {
    Operands x{any_mpz(draw, limbs), any_mpz(draw, limbs), draw.small_count(0, 64 * limbs)};
    const auto fits = [&](const mpz_class& value) { return bits_of(value) <= 64 * limbs; };
    const auto keep = [&](const mpz_class& a, const mpz_class& b) {
      if (fits(a) && fits(b)) x = {a, b, x.shift};
    };
    const int nudge = draw.whole(-1, 1);
    const mpz_class factor = any_mpz(draw, (limbs + 1) / 2);
    switch (draw.below(6)) {
      case 0: keep(x.b * factor + nudge, x.b); break;  // Remainders at either end.
      case 1: keep(x.a, x.a + factor); break;          // Equal leading limbs.
      case 2: keep(x.a * factor, x.b * factor); break;
      case 3:  // Euclid's algorithm run backwards, through quotients of 1 and the odd huge one.
        x = {factor, 0, x.shift};
        for (std::size_t steps = draw.below(92 * limbs); steps != 0; --steps)
          keep(x.a * (draw.one_in(40) ? mpz_class(abs(any_mpz(draw, 2)) + 1) : 1) + x.b, x.a);
        break;
      default: break;
    }
    return x;
  });
}

/// Every operation gives GMP's value if that fits in `Bits`, and is an error if it does not.
template <std::size_t Bits>
void agrees_with_gmp(std::size_t limbs) {
  using Z = BasicInteger<Bits>;
  const Operands x = any_operands(limbs);
  const Z a = from_mpz<Z>(x.a), b = from_mpz<Z>(x.b);
  const auto expect = [](const char* name, const mpz_class& want, const std::function<Z()>& get) {
    if (bits_of(want) > Bits) {
      EXPECT_THROW(get(), Error) << name;
      return;
    }
    const Z got = get();
    EXPECT_EQ(to_mpz(got), want) << name;
    EXPECT_TRUE(got.sign() == sgn(want) && got.bit_length() == bits_of(want)) << name;
  };
  expect("a", x.a, [&] { return Z(a); });
  expect("-a", -x.a, [&] { return -a; });
  expect("a + b", x.a + x.b, [&] { return a + b; });
  expect("a - b", x.a - x.b, [&] { return a - b; });
  expect("a * b", x.a * x.b, [&] { return a * b; });
  expect("a << shift", x.a << x.shift, [&] { return a << x.shift; });
  expect("a >> shift", sgn(x.a) * (abs(x.a) >> x.shift), [&] { return a >> x.shift; });
  expect("gcd", gcd(x.a, x.b), [&] { return gcd(a, b); });
  Z own = a;
  const Z& same = own;
  expect("a -= a", 0, [&] { return own -= same; });
  own = a;
  expect("a += a", 2 * x.a, [&] { return own += same; });
  EXPECT_TRUE((a <=> b) == (cmp(x.a, x.b) <=> 0) && (a == b) == (x.a == x.b));
  EXPECT_EQ(to_string(a), x.a.get_str());
  if (x.b == 0) {
    EXPECT_THROW(a / b, Error);
    return;
  }
  expect("a / b", x.a / x.b, [&] { return a / b; });
  expect("a % b", x.a % x.b, [&] { return a % b; });
}

TEST(Integer, AgreesWithGmp) {
  check_property([] { agrees_with_gmp<16384>(24); });
}
TEST(Integer, AgreesWithGmpWhenUnbounded) {
  check_property([] { agrees_with_gmp<dynamic>(24); });
}
TEST(Integer, AgreesWithGmpOrRunsOutOf128Bits) {
  check_property([] { agrees_with_gmp<128>(2); });
}
TEST(Integer, AgreesWithGmpOrRunsOutOf256Bits) {
  check_property([] { agrees_with_gmp<256>(4); });
}

TEST(Integer, HoldsEveryBuiltInValue) {
  check_property([] {
    const std::uint64_t bits = any_operands(1).a.get_ui();
    const auto with_sign = static_cast<std::int64_t>(bits);
    EXPECT_EQ(to_mpz(Integer(bits)), mpz_class(bits));
    EXPECT_EQ(to_mpz(Integer(with_sign)), mpz_class(with_sign));
  });
}

mpq_class any_mpq(Random& draw, std::size_t limbs, const mpz_class& shared = 1) {
  const mpz_class numerator = any_mpz(draw, limbs), denominator = any_mpz(draw, limbs) * shared;
  return ratio(numerator, denominator == 0 ? 1 : denominator);
}

/// With `may_run_out`, an operation may be an error instead, since its working values are wider.
template <ExactInteger Z>
void rationals_agree_with_gmp(std::size_t limbs, bool may_run_out) {
  using Q = BasicRational<Z>;
  Random draw = any_draw();
  const mpz_class shared = any_mpz(draw, limbs);
  const mpq_class x = any_mpq(draw, limbs, shared);
  const mpq_class y = draw.one_in(8) ? mpq_class(x * draw.sign()) : any_mpq(draw, limbs, shared);
  const Q a = from_mpq<Z>(x), b = from_mpq<Z>(y);
  const auto expect = [&](const char* name, const mpq_class& want, const std::function<Q()>& get) {
    try {
      EXPECT_EQ(to_mpq(get()), want) << name << " of " << x << " and " << y;
    } catch (const Error&) {
      if (!may_run_out) throw;
    }
  };
  expect("+", x + y, [&] { return a + b; });
  expect("-", x - y, [&] { return a - b; });
  expect("*", x * y, [&] { return a * b; });
  expect("<", x < y ? 1 : 0, [&] { return Q(a < b ? 1 : 0); });
  expect("==", x == y ? 1 : 0, [&] { return Q(a == b ? 1 : 0); });
  if (shared != 0)
    expect("reduction", x, [&] {
      return Q(a.numerator() * from_mpz<Z>(shared), a.denominator() * from_mpz<Z>(shared));
    });
  if (y != 0)
    expect("/", x / y, [&] { return a / b; });
  else
    EXPECT_THROW(a / b, Error);
}

TEST(Rational, AgreesWithGmp) {
  check_property([] { rationals_agree_with_gmp<Integer>(8, false); });
}
TEST(Rational, AgreesWithGmpOrRunsOut) {
  check_property([] { rationals_agree_with_gmp<BasicInteger<256>>(2, true); });
}

using Small = BasicPolynomial<256, 1024>;
constexpr std::array<Variable, 4> variables{{{2}, {3}, {5}, {7}}};
using Values = std::map<std::uint32_t, mpq_class>;

/// A polynomial beside its value, and its derivative by the first variable, at one point.
struct Evaluated {
  Small polynomial;
  mpq_class value, slope;
  std::string text;
};

Values any_values(Random& draw) {
  Values values;
  for (const Variable v : variables) {
    const int numerator = draw.whole(1, 1 << 20);
    values[v.prime] = ratio(numerator * draw.sign(), draw.below(100) + 1);
  }
  return values;
}

/// One term. It is not zero, and is free of the first variable, if it is to be a divisor.
Evaluated any_term(Random& draw, const Values& values, bool divisor) {
  int numerator = draw.whole(-3, 3);
  if (divisor && numerator == 0) numerator = 12;
  const int denominator = draw.one_in(2) ? 1 : draw.whole(1, 6);
  Evaluated term{Small(Fraction<Small::IntegerType>{numerator, denominator}),
                 ratio(numerator, denominator), 0, ratio(numerator, denominator).get_str()};
  for (std::size_t factors = draw.below(3); factors != 0; --factors) {
    const std::size_t k = divisor ? 1 + draw.below(3) : draw.below(4);
    const mpq_class& value = values.at(variables[k].prime);
    term.polynomial = term.polynomial * variables[k];
    term.slope = term.slope * value + (k == 0 ? term.value : 0);
    term.value *= value;
    term.text += "pqrs"[k];
  }
  return term;
}

/// At most 2^depth terms go in, so a depth of three stays within `Small`.
Evaluated any_expression(Random& draw, const Values& values, int depth) {
  if (depth == 0) return any_term(draw, values, false);
  Evaluated a = any_expression(draw, values, depth - 1);
  const char operation = "++--**/PMS"[draw.below(10)];
  if (operation == 'S') {
    a.polynomial += a.polynomial;
    return {-a.polynomial, -2 * a.value, -2 * a.slope, "-2(" + a.text + ')'};
  }
  const Evaluated b =
      operation == '/' ? any_term(draw, values, true) : any_expression(draw, values, depth - 1);
  const auto text = [&](char sign) { return '(' + a.text + ' ' + sign + ' ' + b.text + ')'; };
  const Small& q = b.polynomial;
  Small& p = a.polynomial;
  switch (operation) {
    case '+': return {p + q, a.value + b.value, a.slope + b.slope, text('+')};
    case 'P': return {p += q, a.value + b.value, a.slope + b.slope, text('+')};
    case '-': return {p - q, a.value - b.value, a.slope - b.slope, text('-')};
    case 'M': return {p -= q, a.value - b.value, a.slope - b.slope, text('-')};
    case '*': return {p * q, a.value * b.value, a.slope * b.value + a.value * b.slope, text('*')};
    default: return {p / q, a.value / b.value, a.slope / b.value, text('/')};
  }
}

mpq_class value_at(const Small& polynomial, const Values& values) {
  return to_mpq(polynomial.evaluate(
      [&](Variable v) { return from_mpq<Small::IntegerType>(values.at(v.prime)); }));
}

TEST(Polynomial, AgreesWithEvaluationInRationals) {
  check_property([] {
    Random draw = any_draw();
    const Values values = any_values(draw);
    const Evaluated e = any_expression(draw, values, draw.whole(1, 3));
    EXPECT_EQ(value_at(e.polynomial, values), e.value) << e.text;
    EXPECT_EQ(value_at(e.polynomial.derivative(variables[0]), values), e.slope) << e.text;
  });
}

// A proof rests on both directions: the same function is equal, and a different one is not.
TEST(Polynomial, IsEqualExactlyWhenItIsTheSameFunction) {
  check_property([] {
    Random draw = any_draw();
    const Values values = any_values(draw);
    const Evaluated a = any_expression(draw, values, draw.whole(0, 2));
    const Evaluated b = any_expression(draw, values, draw.whole(0, 2));
    const Evaluated term = any_term(draw, values, true);
    const Small &p = a.polynomial, &q = b.polynomial, &t = term.polynomial;
    SCOPED_TRACE(a.text + ", " + b.text + ", " + term.text);
    EXPECT_TRUE((p + q) * (p - q) == p * p - q * q);
    EXPECT_TRUE(p / t + q == (q * t + p) / t);
    EXPECT_EQ((p + q - p - q).terms(), 0U);
    EXPECT_FALSE(p + t == p);
    EXPECT_TRUE(a.value == b.value || !(p == q));
  });
}

// The provers of fits cancel fractions, and accept divisors, by these operations.
TEST(Polynomial, DividesExactlyOrNotAtAll) {
  check_property([] {
    Random draw = any_draw();
    const Values values = any_values(draw);
    const Evaluated a = any_expression(draw, values, draw.whole(0, 2));
    const Evaluated b = any_expression(draw, values, draw.whole(1, 2));
    SCOPED_TRACE(a.text + ", " + b.text);
    const Small divisor = b.polynomial.primitive(variables[0]);
    EXPECT_EQ(divisor.terms(), b.polynomial.terms());
    EXPECT_EQ(sgn(value_at(divisor, {{2, 1}, {3, 1}, {5, 1}, {7, 1}})),
              sgn(value_at(b.polynomial, {{2, 1}, {3, 1}, {5, 1}, {7, 1}})));
    if (divisor.terms() == 0) return;

    Small product = a.polynomial * divisor;
    EXPECT_TRUE(product.divide_exactly(divisor));
    product.reduce();
    EXPECT_EQ(value_at(product, values), a.value);

    const Small inexact = a.polynomial * divisor + any_term(draw, values, true).polynomial;
    Small quotient = inexact;
    const bool divided = quotient.divide_exactly(divisor);
    EXPECT_TRUE((divided ? quotient * divisor : quotient) == inexact);
    EXPECT_TRUE(!divided || divisor.terms() == 1);
  });
}

TEST(Polynomial, RunsOutOfTermsOrDegreeRatherThanLoseAny) {
  check_property([] {
    using Tight = BasicPolynomial<8, 1024>;
    Random draw = any_draw();
    const int terms = draw.whole(2, 12);
    const std::size_t degree = 1 + draw.below(60);
    const auto geometric = [&] {
      Tight sum;
      for (int k = 0; k < terms; ++k) sum = sum * variables[0] + 1;
      return sum * power(Tight(variables[3]), degree);
    };
    mpz_class monomial;
    mpz_ui_pow_ui(monomial.get_mpz_t(), 7, degree);
    if (terms > 8 || bits_of(monomial) + static_cast<std::size_t>(terms) - 1 > 128) {
      EXPECT_THROW(geometric(), Error) << terms << " terms, degree " << degree;
    } else {
      const auto value = geometric().evaluate([](Variable v) { return v.prime; });
      EXPECT_EQ(to_mpq(value), mpq_class(monomial * ((1 << terms) - 1)));
    }
  });
}

}  // namespace
}  // namespace lsqed::testing
