// The list of theorems that the compiler proves, run on random data in exact arithmetic.

#include <gtest/gtest.h>

#include <algorithm>
#include <boost/hana/for_each.hpp>
#include <concepts>
#include <functional>
#include <string>
#include <vector>

#include <lsqed/proof/theorems.hpp>
#include <lsqed/testing/generators.hpp>
#include <lsqed/testing/property.hpp>

#include "register.hpp"

namespace lsqed::testing {
namespace {

using Source = std::function<BigRational()>;
using Column = std::vector<double>;
using Data = Dataset<std::vector<Column>, WeightedColumn<Column, Column>>;
using RandomSetting = OnDataset<BigRational, Data, dynamic, BigInteger, Source>;

/// Data and a model that meet the hypothesis of the theorem.
template <Theorem T>
Sample<double> any_sample_for() {
  constexpr bool flat = std::same_as<T, theorem::FlatLimit>;
  const auto sometimes = [](const char* what) {
    return *rc::gen::weightedElement<bool>({{2, false}, {1, true}}).as(what);
  };
  Shape shape;
  shape.weights = sometimes("weights");
  shape.ridge = !flat && sometimes("ridge");
  Sample<double> sample =
      *(flat ? samples<double>(Kind::dependent, shape) : samples<double>(shape));
  if (flat) return sample;
  // The last row always has some weight, until it is shrunk.
  if (sample.x.back()[0] == 0) sample.x.back()[0] = 1;
  if (shape.weights && sample.weights.back() == 0) sample.weights.back() = 1;
  if (std::same_as<T, theorem::PenaltyMakesUnique> && sample.ridge == 0) sample.ridge = 0.1;
  if (sometimes("b penalised")) sample.intercept = Intercept::penalised;
  if (!std::same_as<T, theorem::CriticalBias> && sometimes("no intercept"))
    sample.intercept = Intercept::none;
  return sample;
}

/// Quotients of 32-bit by 8-bit numbers. An identity that is false fails at nearly all of them.
Source any_rationals() {
  const auto seed =
      *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()).as("values");
  return [random = rc::Random(seed)]() mutable {
    const std::uint64_t bits = random.next();
    return BigRational(static_cast<std::int32_t>(bits), (bits >> 56) + 1);
  };
}

void expect_to_hold(const Sample<double>& sample, TheoremVerdict (*theorem)(RandomSetting)) {
  const Facts facts(moments_of(sample), sample.model());
  const Column weights = sample.weights.empty() ? Column(sample.y.size(), 1) : sample.weights;
  const Data data{sample.x, weighted(sample.y, weights), sample.model()};
  const TheoremVerdict verdict = theorem(on_dataset<BigRational>(data, facts, any_rationals()));
  ASSERT_NE(verdict.status, Status::not_applicable) << "this case misses the hypothesis";
  EXPECT_TRUE(verdict.status == Status::holds)
      << "the claim on line " << verdict.line << " got " << verdict.got << " and wants "
      << verdict.want << ", a difference of " << verdict.difference;
}

template <Theorem T>
void holds() {
  expect_to_hold(any_sample_for<T>(), check<T, RandomSetting>);
}

const bool theorems_registered = [] {
  boost::hana::for_each(theorems, []<Theorem T>(T) {
    std::string name = T::name;
    std::ranges::replace(name, ' ', '_');
    register_test("Theorem", name, [] { check_property(holds<T>); });
  });
  return true;
}();

struct CurvatureWithoutTheRowCount {
  static constexpr const char* name = "curvature without 1/m";
  static constexpr const char* statement = "J″(w) = Σx²";

  static void check(RandomSetting& s, Claims& claim) {
    claim.equal(s.slice(0).curvature, s.sum(0, 0));
  }
};

TEST(Theorem, AFalseOneFails) {
  const PropertyResult result = run_property(holds<CurvatureWithoutTheRowCount>);
  EXPECT_FALSE(result.passed);
  EXPECT_TRUE(result.report.contains("the claim on line")) << result.report;
}

TEST(Theorem, OneThatHasNoMeaningOnNumbersIsNoPass) {
  const PropertyResult result = run_property(holds<theorem::SumRule>);
  EXPECT_FALSE(result.passed);
  EXPECT_EQ(result.cases, 0);
}

}  // namespace
}  // namespace lsqed::testing
