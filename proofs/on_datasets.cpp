#include "datasets.hpp"
#include "report/results.hpp"

// The data is fixed here, and the parameters are variables.

namespace lsqed::proofs {

constexpr auto every_pair = in_each(theorems, datasets);
static_assert(AllHold<every_pair>());

Results theorems_on_datasets() { return results_of(every_pair); }

}  // namespace lsqed::proofs
