#include <fmt/format.h>

#include <memory>

#include <lsqed/runtime/forecast.hpp>

#include "cli/commands.hpp"
#include "cli/figures.hpp"
#include "cli/numbers.hpp"
#include "cli/output.hpp"
#include "cli/page/page.hpp"
#include "cli/rates.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

constexpr std::uint64_t most_steps = 1'000'000'000'000'000'000;

struct DescendArguments : ProblemArguments {
  std::string alpha;
  std::string steps;
  std::optional<std::string> w;
  std::string b = "0";
  std::string digits = "8";
};

/// The options as numbers, so that a bad one is refused before a long read.
struct Settings {
  BigRational alpha;
  std::uint64_t steps;
  int digits;
  std::vector<Decimal> w;
  Decimal b;

  explicit Settings(const DescendArguments& arguments)
      : alpha(positive_number("--alpha", arguments.alpha)),
        steps(whole_number("--steps", arguments.steps, 0, most_steps)),
        digits(static_cast<int>(whole_number("--digits", arguments.digits, 1, 1000))),
        w(arguments.w ? decimal_list("--w", *arguments.w) : std::vector<Decimal>()),
        b(decimal_number("--b", arguments.b)) {}

  Vector<BigRational> start(const Problem& problem) const {
    return problem.theta(w.empty() ? std::vector<Decimal>(problem.features()) : w, b);
  }
};

class DescentRun {
 public:
  DescentRun(const Problem& problem, const Settings& settings, std::string rate)
      : problem_(problem),
        settings_(settings),
        rate_(std::move(rate)),
        forecast_(problem.quadratic(), settings.start(problem), settings.alpha, settings.digits),
        end_(forecast_.after(settings.steps)),
        needed_(forecast_.steps_needed()),
        conditioning_(problem, forecast_.spectrum(),
                      problem.size() - forecast_.minimum().flat.size()) {}

  bool converged() const { return needed_ && end_.converged; }
  DrawnRun drawn() const {
    return {forecast_, settings_.alpha, settings_.steps, needed_, end_.theta};
  }

  CommandReport report() const {
    Grid::Row digits;
    for (const int count : end_.digits) digits.push_back(std::to_string(count));
    Grid grid = problem_.coefficients(
        {fmt::format("after {}", step_count(settings_.steps)), "minimum", "digits right"},
        {figures(end_.theta), figures(forecast_.destination()), digits});
    grid.rows.push_back({"J", "cost", figure(end_.cost), figure(forecast_.minimum().cost), ""});
    CommandReport report{verdict(), grid};
    if (!forecast_.minimum().unique())
      report.emplace_back("The minimum is not unique. This is the minimiser nearest to the start.");
    if (const auto advice = better_rate()) report.emplace_back(*advice);
    if (!converged() || *needed_ > 10'000)
      if (const auto why = conditioning_.explanation(settings_.digits)) report.emplace_back(*why);
    return report;
  }

  Json::Members members() const {
    return Json::Members{{"outcome", outcome()}} + problem_.w_and_b(end_.theta, 0) +
           Json::Members{{"cost", end_.cost},
                         {"digits", Json::object(problem_.w_and_b(end_.digits, {}))},
                         {"steps_needed", needed_ ? BigRational(*needed_) : Json()},
                         {"unique", forecast_.minimum().unique()}} +
           conditioning_.members();
  }

 private:
  const char* outcome() const {
    if (forecast_.stability() == Stability::diverges) return "diverges";
    if (forecast_.stability() == Stability::oscillates) return "oscillates";
    return converged() ? "converged" : "not_converged";
  }

  std::string verdict() const {
    const auto& spectrum = forecast_.spectrum();
    if (!spectrum) return "Converged: the Hessian is zero, so every point is a minimiser.";
    const std::string limit = figure(spectrum->alpha_limit);
    if (forecast_.stability() == Stability::diverges)
      return fmt::format("Diverges: the rate {} is above the limit 2/L = {}.", rate_, limit);
    if (forecast_.stability() == Stability::oscillates)
      return fmt::format(
          "Oscillates: the rate {} is exactly the limit 2/L, where any error along the steepest "
          "direction changes sign at each step and never shrinks.",
          rate_);
    return fmt::format(
        "{}: it takes {} to get {} of every coefficient. The rate {} is stable, below the limit "
        "2/L = {}.",
        converged() ? "Converged" : "Not converged", step_count(*needed_),
        text::counted(static_cast<unsigned>(settings_.digits), "digit"), rate_, limit);
  }

  std::optional<std::string> better_rate() const {
    const auto& spectrum = forecast_.spectrum();
    if (converged() || !spectrum) return std::nullopt;
    const BigRational rate = suggested_rate(*spectrum);
    const BigRational& alpha = settings_.alpha;
    if (needed_ && rate < 2 * alpha && alpha <= std::max(rate, spectrum->alpha_best.high))
      return std::nullopt;
    return fmt::format("A rate of {} would gain {} in {}.", rounded(rate, 2),
                       text::counted(static_cast<unsigned>(settings_.digits), "digit"),
                       time_to_gain(*spectrum, rate, settings_.digits));
  }

  const Problem& problem_;
  const Settings& settings_;
  std::string rate_;  ///< As it was typed.
  runtime::Forecast forecast_;
  runtime::Position end_;
  std::optional<BigInteger> needed_;
  Conditioning conditioning_;
};

ExitStatus descend(const DescendArguments& arguments) {
  const Settings settings(arguments);
  const Problem problem(arguments);
  const DescentRun run(problem, settings, arguments.alpha);
  if (arguments.html)
    write_file(*arguments.html, page("descend", problem, run.drawn(), 50, run.report()));
  if (arguments.json)
    problem.answer(run.members());
  else
    problem.answer(run.report());
  return run.converged() ? ExitStatus::holds : ExitStatus::negative;
}

}  // namespace

Command descend_command() {
  const auto arguments = std::make_shared<DescendArguments>();
  return {"descend", "Where gradient descent leads, and how many steps it needs",
          R"(Examples:
  lsqed descend marks.csv --x hours --y mark --alpha 0.01 --steps 1000
  lsqed descend points.txt --alpha 2/7 --steps 1e9 --w -1.5 --b 2 --html run.html

The cost is J = sum((w.x + b - y)^2) / (2m). For a mean squared error, double the rate.
With weights, m is their sum. A ridge is added to the sum of squares, before the division.
Exit status: 0 converged; 1 not converged, oscillates or diverges; 2 could not run.)",
          arguments->around(
              {{"--alpha", "A", "The learning rate, a decimal or a fraction (required)",
                &arguments->alpha, true},
               {"--steps", "N", "How many steps, up to 1e18 (required)", &arguments->steps, true},
               {"--w", "W,...", "The weights at the start (default all 0)", &arguments->w},
               {"--b", "B", "The bias at the start", &arguments->b},
               {"--digits", "N", "Significant digits that count as converged", &arguments->digits},
               arguments->html_option()}),
          [arguments] { return descend(*arguments); }};
}

}  // namespace lsqed::cli
