#include <lsqed/proof/harness.hpp>

#include "report/results.hpp"

// The widest cases of all_data.cpp. Apart, they halve the memory that g++ needs.

namespace lsqed::proofs {

constexpr boost::hana::basic_tuple<OnAllData<7>, OnAllData<8>> widths{};

constexpr auto rules = in_each(derivative_rules, widths);
static_assert(AllHold<rules>());

constexpr auto identities = in_each(theorems, widths);
static_assert(AllHold<identities>());

Results rules_on_wide_data() { return results_of(rules); }
Results theorems_on_wide_data() { return results_of(identities); }

}  // namespace lsqed::proofs
