#include <lsqed/proof/harness.hpp>

#include "report/results.hpp"

// The data, the weights, the number of rows, the penalty and the parameters are all variables here.

namespace lsqed::proofs {

constexpr boost::hana::basic_tuple<OnAllData<1>, OnAllData<2>, OnAllData<3>, OnAllData<4>,
                                   OnAllData<5>, OnAllData<6>, OnAllData<1, Intercept::penalised>,
                                   OnAllData<2, Intercept::penalised>,
                                   OnAllData<1, Intercept::none>, OnAllData<2, Intercept::none>>
    widths{};

constexpr auto rules = in_each(derivative_rules, widths);
static_assert(AllHold<rules>());

constexpr auto identities = in_each(theorems, widths);
static_assert(AllHold<identities>());

Results rules_on_all_data() { return results_of(rules) + rules_on_wide_data(); }
Results theorems_on_all_data() { return results_of(identities) + theorems_on_wide_data(); }

}  // namespace lsqed::proofs
