#pragma once

#include <boost/hana/basic_tuple.hpp>
#include <string>
#include <string_view>
#include <vector>

#include <lsqed/proof/harness.hpp>

// What each file of proofs hands to the report. A file that fails to compile hands it nothing.

namespace lsqed::proofs {

struct Result {
  std::string_view name, statement;
  std::string place;
  Status status = Status::holds;
  Intercept intercept = Intercept::fitted;  ///< Of a proof for all data.
};

using Results = std::vector<Result>;

inline Results operator+(Results first, const Results& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

template <class Where>
inline const std::string place_name = Where::name;
template <std::size_t Features, Intercept Bias>
inline const std::string place_name<OnAllData<Features, Bias>> = std::to_string(Features);

template <class Where>
inline constexpr Intercept intercept_in = Intercept::fitted;
template <std::size_t Features, Intercept Bias>
inline constexpr Intercept intercept_in<OnAllData<Features, Bias>> = Bias;

/// The verdicts that the compiler reached on a list of proofs; nothing is worked out again.
template <class... P>
Results results_of(const boost::hana::basic_tuple<P...>& /*proofs*/) {
  return {Result{
      P::Statement::name, P::Statement::statement, place_name<typename P::Place>,
      std::integral_constant<Status,
                             verdict<typename P::Statement, typename P::Place>().status>::value,
      intercept_in<typename P::Place>}...};
}

Results theorems_on_all_data();
Results rules_on_all_data();
Results theorems_on_wide_data();
Results rules_on_wide_data();
Results theorems_on_datasets();
Results counter_examples();
Results descent_runs();
Results rounding_proofs();
Results student_marks_table();
Results student_marks_rows();
Results nist_problems();

}  // namespace lsqed::proofs
