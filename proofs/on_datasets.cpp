#include "datasets.hpp"
#include "report/results.hpp"

// The data is fixed here, and the parameters are variables.

namespace lsqed::proofs {
namespace {

constexpr auto every_pair = in_each(theorems, datasets);
static_assert(AllHold<every_pair>());

/// A hypothesis that nothing meets would leave a theorem unchecked in silence.
template <Theorem T, class... Where>
constexpr bool holds_somewhere(const boost::hana::basic_tuple<Where...>& /*places*/) {
  return ((verdict<T, Where>().status == Status::holds) || ...);
}
static_assert([]<Theorem... T>(const boost::hana::basic_tuple<T...>& /*list*/) {
  return (holds_somewhere<T>(datasets) && ...);
}(theorems));

}  // namespace

Results theorems_on_datasets() { return results_of(every_pair); }

}  // namespace lsqed::proofs
