#include "fits.hpp"
#include "streams.hpp"

// Right fits, closed and running. wrong_fit.cpp and wrong_stream.cpp plant faults in the same code.

namespace {

using lsqed::Intercept;
using lsqed::prove_fit;
using lsqed::prove_stream;

static_assert(prove_fit<fits::from_sums>());
static_assert(prove_fit<fits::from_sums, {.rows = 3, .precision = lsqed::Precision::binary32}>());
static_assert(prove_fit<fits::two_passes>());
static_assert(prove_fit<fits::shifted>());
static_assert(prove_fit<fits::weighted_ridge, {.weights = true, .ridge = true}>());
static_assert(prove_fit<fits::through_origin, {.intercept = Intercept::none}>());
static_assert(prove_fit<fits::two_features, {.features = 2}>());

static_assert(prove_stream<streams::Sums, {.every_row_count = true}>());
static_assert(prove_stream<streams::RealCount, {.every_row_count = true}>());
static_assert(prove_stream<streams::WholeCount>());
static_assert(prove_stream<streams::Cached, {.rows = 4}>());
static_assert(prove_stream<streams::Weighted, {.weights = true, .every_row_count = true}>());
static_assert(prove_stream<streams::Scaled, lsqed::Coverage{}, streams::scaled_invariant>());
static_assert(
    prove_stream<streams::RecursiveLine, {.intercept = Intercept::penalised, .lambda = 1e-3}>());
static_assert(prove_stream<streams::RecursivePlane,
                           {.features = 2, .ridge = true, .intercept = Intercept::penalised}>());

/// Induction cannot open it, and its state() is not a list of members.
template <class T>
struct Derived : streams::Sums<T> {
  constexpr std::pair<T, T> state() const { return this->fit(); }
  constexpr void merge(const Derived& other) { streams::Sums<T>::merge(other); }
};
static_assert(prove_stream<Derived, {.rows = 3, .max_rows = 8}>());

}  // namespace
