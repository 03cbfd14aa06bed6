#include <fmt/format.h>

#include <memory>
#include <stdexcept>

#include <lsqed/runtime/claim.hpp>

#include "cli/causes/causes.hpp"
#include "cli/commands.hpp"
#include "cli/figures.hpp"
#include "cli/numbers.hpp"
#include "cli/problem.hpp"

namespace lsqed::cli {
namespace {

struct CheckArguments : ProblemArguments {
  std::string w;
  std::optional<std::string> b;
  std::optional<std::string> digits;
};

struct ClaimVerdict {
  Claim claim;
  runtime::Judgement judgement;
  std::string reading;  ///< "decimal", "double" or "float".
  std::optional<LikelyCause> cause{};
};

std::string summary(const Problem& problem, const ClaimVerdict& verdict) {
  const std::string data =
      verdict.reading == "decimal" ? "as written" : fmt::format("rounded to {}", verdict.reading);
  if (verdict.judgement.holds)
    return fmt::format("Pass: the claim fits the data {}, to the digits asked for.", data);
  Grid::Row short_of;
  for (std::size_t k = 0; k < problem.size(); ++k)
    if (verdict.judgement.digits[k] < verdict.claim.wanted[k])
      short_of.push_back(problem.symbol(k));
  return fmt::format("Wrong: {} {} too few right digits for the data {}{}.", in_words(short_of),
                     short_of.size() == 1 ? "has" : "have", data,
                     problem.table().as_doubles ? ", and rounding it to double does not help" : "");
}

CommandReport check_report(const Problem& problem, const ClaimVerdict& verdict) {
  const runtime::Judgement& judgement = verdict.judgement;
  Grid::Row right, wanted;
  for (std::size_t k = 0; k < problem.size(); ++k) {
    right.push_back(std::to_string(judgement.digits[k]));
    wanted.push_back(std::to_string(verdict.claim.wanted[k]));
  }
  CommandReport report{summary(problem, verdict),
                       problem.coefficients({"claimed", "exact", "digits right", "asked"},
                                            {figures(verdict.claim.theta),
                                             figures(judgement.minimiser), right, wanted}),
                       Grid{{},
                            {{"least cost", figure(judgement.least_cost)},
                             {"excess cost", figure(judgement.excess_cost)}}}};
  if (verdict.cause)
    report.emplace(report.begin() + 1, "Likely cause: " + verdict.cause->text + '.');
  if (!judgement.unique)
    report.emplace_back(judgement.holds
                            ? "The minimum is not unique. The claim matches the minimiser shown."
                            : "The minimum is not unique, but no minimiser matches the claim.");
  return report;
}

Json::Members check_members(const Problem& problem, const ClaimVerdict& verdict) {
  const runtime::Judgement& judgement = verdict.judgement;
  const Json::Members minimum =
      problem.w_and_b(judgement.minimiser, 0) + Json::Members{{"cost", judgement.least_cost}};
  return {{"verdict", judgement.holds ? "pass" : "wrong"},
          {"cause", verdict.cause ? verdict.cause->text : Json()},
          {"cause_id", verdict.cause ? verdict.cause->id : Json()},
          {"as", verdict.reading},
          {"digits", Json::object(problem.w_and_b(judgement.digits, {}))},
          {"digits_asked", Json::object(problem.w_and_b(verdict.claim.wanted, {}))},
          {"excess_cost", judgement.excess_cost},
          {"minimum", Json::object(minimum)},
          {"unique", judgement.unique}};
}

ExitStatus run(const CheckArguments& arguments) {
  if (!arguments.b && !arguments.intercept.none)
    throw std::runtime_error("--b is required, unless the model has --no-intercept");
  const std::vector<Decimal> w = decimal_list("--w", arguments.w);
  const Decimal b = arguments.b ? decimal_number("--b", *arguments.b) : Decimal{};
  const auto binding =
      static_cast<int>(arguments.digits ? whole_number("--digits", *arguments.digits, 1, 1000) : 0);
  const Problem problem(arguments, arguments.table.as == "decimal");

  Claim claim{problem.theta(w, b), w};
  if (problem.has_intercept()) claim.typed.push_back(b);
  for (std::size_t k = 0; k < problem.size(); ++k)
    claim.wanted.push_back(binding != 0 ? binding : claim.digits(k));
  const auto judge = [&](const runtime::Moments& data) {
    return runtime::judge({data, problem.model()}, claim.theta, claim.wanted);
  };
  ClaimVerdict verdict{claim, judge(problem.moments()), arguments.table.as};
  if (const auto& doubles = problem.table().as_doubles; doubles && !verdict.judgement.holds) {
    if (auto second = judge(*doubles); second.holds) {
      verdict.judgement = std::move(second);
      verdict.reading = "double";
    }
  }
  if (!verdict.judgement.holds && verdict.judgement.unique)
    verdict.cause = cause_of({problem, claim, verdict.judgement.minimiser});
  if (arguments.json)
    problem.answer(check_members(problem, verdict));
  else
    problem.answer(check_report(problem, verdict));
  return verdict.judgement.holds ? ExitStatus::holds : ExitStatus::negative;
}

}  // namespace

Command check_command() {
  const auto arguments = std::make_shared<CheckArguments>();
  return {"check", "Judge somebody's claimed fit",
          R"(Examples:
  lsqed check marks.csv --x hours --y mark --w 5.689 --b 1.224
  lsqed check houses.csv --x area,rooms --y price --w -1.5,2 --b 3 --digits 12

Exit status: 0 the claim holds; 1 it is wrong; 2 could not run.)",
          arguments->around(
              {{"--w", "W,...", "The claimed weights (required)", &arguments->w, true},
               {"--b", "B", "The claimed bias (required with an intercept)", &arguments->b},
               {"--digits", "N", "Significant digits to ask for (default as typed, from 3 to 8)",
                &arguments->digits}}),
          [arguments] { return run(*arguments); }};
}

}  // namespace lsqed::cli
