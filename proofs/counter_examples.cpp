#include "counter_examples.hpp"

#include "datasets.hpp"
#include "report/results.hpp"

namespace lsqed::proofs {

using Noisy = Named<noisy, "noisy line">;

constexpr boost::hana::basic_tuple<
    Proof<CurvatureIsNotTheSum, Noisy>,
    Proof<SumOfSquaresCanVanish, Named<x_all_zero, "x all zero">>, Proof<ChordsLieAboveOnly, Noisy>,
    Proof<SliceMinimaAreNotTheMinimum, Noisy>, Proof<ConvexDescentCanDiverge, Noisy>>
    fallacies{};
static_assert(AllHold<fallacies>());

Results counter_examples() { return results_of(fallacies); }

}  // namespace lsqed::proofs
