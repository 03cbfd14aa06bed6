#include <lsqed/proof/harness.hpp>

#include "report/results.hpp"

// The data, the number of rows and the parameters are all variables here.

namespace lsqed::proofs {

constexpr boost::hana::basic_tuple<OnAllData<1>, OnAllData<2>, OnAllData<3>, OnAllData<4>,
                                   OnAllData<5>, OnAllData<6>, OnAllData<7>, OnAllData<8>>
    widths{};

constexpr auto rules = in_each(derivative_rules, widths);
static_assert(AllHold<rules>());

constexpr auto identities = in_each(theorems, widths);
static_assert(AllHold<identities>());

Results rules_on_all_data() { return results_of(rules); }
Results theorems_on_all_data() { return results_of(identities); }

}  // namespace lsqed::proofs
