#include <array>
#include <cstddef>

#include <lsqed/lsqed.hpp>

#include "counter_examples.hpp"

// Every theorem can fail: each is refuted here by a model or a witness with one thing wrong.

namespace {

using namespace lsqed;
using namespace lsqed::theorem;

constexpr Dataset noisy{std::array{1, 2, 4}, std::array{3, 4, 9}};
constexpr Dataset constant_x{std::array{2, 2}, std::array{3, 4}};
constexpr Dataset shrunk{constant_x.x, constant_x.y, ridge(1)};
constexpr Dataset centred{std::array{-1, 1}, std::array{3, 4}};
constexpr Dataset one_row{std::array{2}, std::array{3}};
constexpr Dataset zeros{std::array{0, 0}, std::array{3, 4}};
constexpr Dataset small{std::array{0.5, -0.5}, std::array{3, 4}};

template <class S>
struct DoubledGradient : S {
  constexpr auto gradient(const typename S::Point& theta) const { return 2 * S::gradient(theta); }
};

template <class S>
struct ConcaveCost : S {
  constexpr auto cost(const typename S::Point& theta) const { return -S::cost(theta); }
};

template <class S>
struct CurvatureWithoutMean : S {
  constexpr auto slice(std::size_t k, const auto&... through) const {
    auto slice = S::slice(k, through...);
    slice.curvature = slice.curvature * this->total_weight();
    return slice;
  }
};

template <class S>
struct BiasFromNewWeight : S {
  constexpr auto step(typename S::Point theta, const Polynomial& alpha) const {
    for (std::size_t k = 0; k < theta.size(); ++k) theta[k] = S::step(theta, alpha)[k];
    return theta;
  }
};

template <class S>
struct RowsWithoutMean : S {
  struct Gradient : S::Gradient {
    constexpr Gradient(const typename S::Point& theta, const Penalty<Polynomial>& ridge)
        : S::Gradient{theta, ridge} {}
    constexpr auto finish(const typename S::Point& sum, const Polynomial& /*m*/) const {
      return sum;
    }
  };
};

template <class S>
struct SumOfCubes : S {
  struct Cost {
    typename S::Point theta;

    constexpr void add(Polynomial& sum, const typename S::Point& z, const Polynomial& y,
                       const Polynomial& u) const {
      sum += u * power(residual(theta, z, y), 3);
    }
  };
};

/// The sums forget their past a little with each row.
template <class S>
struct FadingSums : S {
  constexpr auto with_row(const typename S::SumsOfProducts& sums,
                          const typename S::Row& row) const {
    return S::with_row(Polynomial(1) / 2 * sums, row);
  }
};

/// A slice whose critical point is off by one.
template <class S>
struct MisplacedCriticalPoint : S {
  struct Misplaced : Slice<Polynomial> {
    constexpr std::optional<Polynomial> critical_point() const {
      return *Slice::critical_point() + 1;
    }
  };
  constexpr Misplaced slice(std::size_t k, const auto&... through) const {
    return {S::slice(k, through...)};
  }
};

template <class S>
struct SquaredWeights : S {
  constexpr auto with_row(const typename S::SumsOfProducts& sums,
                          const typename S::Row& row) const {
    return S::with_row(sums, {row.z, row.y, row.u * row.u});
  }
};

/// The penalty is claimed, but the Hessian has none of it.
template <class S>
struct PenaltyLeftOut : S {
  constexpr auto objective_of(const typename S::SumsOfProducts& sums) const {
    return S::objective_of(Penalty<Polynomial>{-this->penalty().lambda, 1}.added_to(sums));
  }
};

template <class S>
struct PenaltyOffByOne : S {
  constexpr Polynomial penalty_on(std::size_t k) const { return S::penalty_on(k) + 1; }
};

template <class S>
struct DoubledSettings : S {
  constexpr auto update(UpdateRule<Polynomial> rule, const DescentState<Polynomial, 2>& state,
                        const Polynomial& alpha) const {
    rule.momentum = 2 * rule.momentum;
    rule.decay = 2 * rule.decay;
    return S::update(rule, state, alpha);
  }
};

/// Nesterov's rule is given the limit of plain momentum.
template <class S>
struct OneLimitForBoth : S {
  struct Rule : UpdateRule<Polynomial> {
    constexpr Rule(const Polynomial& beta, bool ahead) : UpdateRule{beta, ahead} {}
    constexpr Polynomial plain_rate(const Polynomial& alpha) const {
      return alpha / (1 + momentum);
    }
  };
};

template <Theorem T, template <class> class Wrong, class Where>
constexpr bool refuted_in =
    verdict<T, Where>().status == Status::holds &&
    check<T>(Wrong<decltype(Where::setting())>{Where::setting()}).status == Status::refuted;

/// On a dataset and for all data.
template <Theorem T, template <class> class Wrong>
constexpr bool refuted = refuted_in<T, Wrong, On<noisy>> && refuted_in<T, Wrong, OnAllData<1>>;

template <Theorem T, const auto& Data>
constexpr bool refuted_by_witness(auto spoil) {
  auto facts = facts_of<Data>();
  spoil(facts);
  return verdict<T, On<Data>>().status == Status::holds &&
         check<T>(on_dataset<Polynomial>(Data, facts, FreshVariables{})).status == Status::refuted;
}

static_assert(refuted<GradientIsTheDerivative, DoubledGradient>);
static_assert(refuted<RowsEqualMoments, RowsWithoutMean>);
static_assert(refuted_in<MomentsMerge, FadingSums, OnAllData<1>>);
static_assert(refuted_by_witness<MomentsMerge, noisy>([](auto& facts) {
  facts.moments.add(1, 1);
}));
static_assert(refuted<CriticalWeight, CurvatureWithoutMean>);
static_assert(refuted<CriticalBias, CurvatureWithoutMean>);
static_assert(refuted<Curvature, CurvatureWithoutMean>);
static_assert(refuted<SignChange, MisplacedCriticalPoint>);
static_assert(refuted<SignChange, CurvatureWithoutMean>);
static_assert(refuted<Variation, MisplacedCriticalPoint>);
static_assert(refuted<Variation, CurvatureWithoutMean>);
static_assert(refuted<Convexity, ConcaveCost>);
static_assert(refuted_in<Convexity, FadingSums, OnAllData<1>>);
static_assert(refuted<TangentBelow, DoubledGradient>);
static_assert(refuted_by_witness<HessianCertificate, noisy>([](auto& facts) {
  facts.certificate.upper[0][1] += 1;
}));
static_assert(refuted_by_witness<NormalEquationsHold, noisy>([](auto& facts) {
  facts.minimum.theta[1] += Rational(1, 1'000'000'000);
}));
static_assert(refuted_by_witness<Uniqueness, constant_x>([](auto& facts) {
  facts.minimum.flat = {};
}));
static_assert(refuted<FixedPoints, BiasFromNewWeight>);
static_assert(refuted<DescentLowersTheCost, BiasFromNewWeight>);
static_assert(refuted<ErrorRecursion, BiasFromNewWeight>);
static_assert(refuted_in<Convergence, BiasFromNewWeight, On<noisy>>);
static_assert(refuted_in<FlatLimit, BiasFromNewWeight, On<constant_x>>);
static_assert(refuted_by_witness<FlatLimit, constant_x>([](auto& facts) {
  facts.minimum.theta = facts.minimum.theta + facts.minimum.flat[0];
}));

static_assert(refuted_in<WholeWeights, SquaredWeights, OnAllData<1>>);
static_assert(refuted_in<PenaltyMakesUnique, PenaltyLeftOut, OnAllData<1>>);
static_assert(refuted_by_witness<PenaltyMakesUnique, shrunk>([](auto& facts) {
  facts.model = ridge(2);
}));
static_assert(refuted<DecayIsARidge, DoubledSettings>);
static_assert(refuted<MomentumRecursion, DoubledSettings>);
static_assert(refuted<MomentumLimit, OneLimitForBoth>);

static_assert(refuted<RateOfConvergence, BiasFromNewWeight>);
static_assert(refuted<JointMinimum, PenaltyOffByOne>);
static_assert(refuted_by_witness<JointMinimum, noisy>([](auto& facts) {
  facts.minimum.theta[1] += 1;
}));
static_assert(refuted<LineIsUnique, PenaltyOffByOne>);
static_assert(refuted_in<LineIsUnique, SquaredWeights, OnAllData<1>>);
static_assert(refuted_by_witness<LineIsUnique, constant_x>([](auto& facts) {
  facts.minimum.flat = {};
}));

// The provers of constants take no certificate on trust.
constexpr bool accepted_after(auto spoil) {
  auto certificate = facts_of<noisy>().certificate;
  spoil(certificate);
  return certificate.shows_positive(facts_of<noisy>().objective.hessian);
}
static_assert(accepted_after([](auto& /*certificate*/) {}));
static_assert(!accepted_after([](auto& certificate) { certificate.upper[0][1] = 0; }));
static_assert(!accepted_after([](auto& certificate) { certificate.diagonal[1] *= 2; }));
static_assert(
    !facts_of<constant_x>().certificate.shows_positive(facts_of<constant_x>().objective.hessian));

static_assert(refuted_in<SumRule, SumOfCubes, OnAllData<1>>);
static_assert(refuted_in<ResidualDerivatives, DoubledGradient, OnAllData<1>>);

// A counter-example needs the right data.
static_assert(verdict<proofs::CurvatureIsNotTheSum, On<one_row>>().status == Status::refuted);
static_assert(verdict<proofs::SumOfSquaresCanVanish, On<noisy>>().status == Status::refuted);
static_assert(verdict<proofs::ChordsLieAboveOnly, On<zeros>>().status == Status::refuted);
static_assert(verdict<proofs::SliceMinimaAreNotTheMinimum, On<centred>>().status ==
              Status::refuted);
static_assert(verdict<proofs::ConvexDescentCanDiverge, On<small>>().status == Status::refuted);

// A theorem whose hypothesis fails is not counted as proved.
static_assert(verdict<CriticalWeight, On<zeros>>().status == Status::not_applicable);
static_assert(verdict<FlatLimit, On<noisy>>().status == Status::not_applicable);

}  // namespace
