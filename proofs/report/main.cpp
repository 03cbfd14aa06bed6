#include <algorithm>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "report/results.hpp"

// Prints what the compiler proved. This program exists only if every proof held.

namespace lsqed::proofs {
namespace {

using Places = std::vector<std::string>;

Places places(const Results& results, std::string_view name, Status status) {
  Places found;
  for (const Result& result : results)
    if (result.name == name && result.status == status) found.push_back(result.place);
  return found;
}

std::string listed(const Places& all) {
  std::string list;
  for (const std::string& place : all) list += (list.empty() ? "" : ", ") + place;
  return list;
}

/// The first result of each name, in order.
Results statements(const Results& results) {
  Results first;
  for (const Result& result : results)
    if (std::ranges::find(first, result.name, &Result::name) == first.end())
      first.push_back(result);
  return first;
}

void print_all_data(const Results& results, std::string_view name) {
  constexpr std::pair<Intercept, const char*> models[] = {
      {Intercept::fitted, "proved for all data, weights and penalties, with"},
      {Intercept::penalised, "; with b penalised,"},
      {Intercept::none, "; without b,"}};
  std::string line;
  for (const auto& [intercept, words] : models) {
    Results of_model = results;
    std::erase_if(of_model, [&](const Result& result) { return result.intercept != intercept; });
    const Places widths = places(of_model, name, Status::holds);
    if (widths.empty()) continue;
    line += words + (' ' + widths.front()) + " to " + widths.back();
    if (intercept == Intercept::fitted) line += " features";
  }
  if (!line.empty()) std::cout << "      " << line << '\n';
}

void print_exceptions(const Results& results, std::string_view name) {
  const Places skipped = places(results, name, Status::not_applicable);
  if (!skipped.empty()) std::cout << "      not applicable to: " << listed(skipped) << '\n';
}

void print_theorems(const Results& on_all_data, const Results& on_datasets) {
  std::cout << "Theorems\n";
  int number = 0;
  for (const Result& theorem : statements(on_datasets)) {
    ++number;
    std::cout << std::setw(4) << number << "  " << theorem.name << ": " << theorem.statement
              << '\n';
    print_all_data(on_all_data, theorem.name);
    std::cout << "      proved for all parameters on "
              << places(on_datasets, theorem.name, Status::holds).size() << " datasets\n";
    print_exceptions(on_datasets, theorem.name);
  }
}

void print_rules(const Results& rules) {
  std::cout << "\nRules of differentiation\n";
  for (const Result& rule : statements(rules)) {
    std::cout << "   -  " << rule.name << ": " << rule.statement << '\n';
    print_all_data(rules, rule.name);
  }
}

void print_at_points(const Results& results, const char* how = "checked at chosen points on") {
  for (const Result& result : statements(results)) {
    std::cout << "   -  " << result.name << ": " << result.statement << "\n      " << how << ": "
              << listed(places(results, result.name, Status::holds)) << '\n';
    print_exceptions(results, result.name);
  }
}

void print_report() {
  const Results on_all_data = theorems_on_all_data();
  const Results on_datasets = theorems_on_datasets();
  print_theorems(on_all_data, on_datasets);
  print_rules(rules_on_all_data());
  std::cout << "\nFalse statements, each with a counter-example\n";
  print_at_points(counter_examples());
  std::cout << "\nDescent, run by the compiler\n";
  print_at_points(descent_runs());
  std::cout << "\nRounding, for every input in a domain\n";
  print_at_points(rounding_proofs(), "proved in");
  std::cout << "\nPublished data\n";
  print_at_points(student_marks_table());
  print_at_points(student_marks_rows());
  print_at_points(nist_problems());
  if (nist_problems().empty())
    std::cout << "   -  left out: the rows of Student_Marks.csv and the NIST problems; "
                 "-Dreference_data=DIR adds them\n";

  const auto count = [](const Results& results, Status status) {
    return std::ranges::count(results, status, &Result::status);
  };
  std::cout << '\n'
            << statements(on_datasets).size() << " theorems: " << count(on_all_data, Status::holds)
            << " proofs for all data and " << count(on_datasets, Status::holds) << " on datasets; "
            << count(on_datasets, Status::not_applicable)
            << " more are not applicable. docs/proofs.md says what is trusted.\n";
}

}  // namespace
}  // namespace lsqed::proofs

int main() { lsqed::proofs::print_report(); }
