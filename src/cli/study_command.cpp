#include <fmt/format.h>

#include <memory>

#include <lsqed/exact/certificate.hpp>
#include <lsqed/exact/text.hpp>
#include <lsqed/model/objective.hpp>

#include "cli/commands.hpp"
#include "cli/figures.hpp"
#include "cli/numbers.hpp"
#include "cli/output.hpp"
#include "cli/page/page.hpp"
#include "cli/rates.hpp"
#include "cli/solution.hpp"

namespace lsqed::cli {
namespace {

constexpr std::size_t most_variation_tables = 5;
constexpr std::size_t largest_certificate = 32;  ///< Without --exact; its time grows as n⁵.
constexpr int usual_digits = 8;

struct StudyArguments : ProblemArguments {
  std::string span = "50";
  std::optional<std::string> momentum;
  bool exact = false;
};

/// t*, J(t*), J″ and J(t* ± span). A level slice has no t*.
struct SliceFigures {
  std::optional<VariationTable<BigRational>> table;
  BigRational minimum, curvature, cost_at_span;

  SliceFigures(const Slice<BigRational>& slice, const BigRational& span)
      : table(variation_table(slice, span)),
        minimum(table ? table->columns[1].cost : slice.cost_at_zero),
        curvature(slice.curvature),
        cost_at_span(table ? table->columns[2].cost : slice.cost_at_zero) {}

  Json json(auto write) const {
    return Json::object({{"critical_point", table ? Json(write(table->columns[1].at)) : Json()},
                         {"minimum", write(minimum)},
                         {"curvature", write(curvature)},
                         {"cost_at_span", write(cost_at_span)}});
  }
};

Grid variation_grid(const std::string& t, const VariationTable<BigRational>& table) {
  const auto sign = [&](std::size_t i) -> const char* {
    if (table.columns[i].slope_sign == 0) return "0";
    return table.columns[i].slope_sign < 0 ? "−" : "+";
  };
  const auto arrow = [](Direction d) { return std::array{"↘", "→", "↗"}[static_cast<size_t>(d)]; };
  const auto& [left, middle, right] = table.columns;
  return {{},
          {{t, figure(left.at), "", figure(middle.at), "", figure(right.at)},
           {fmt::format("J′({})", t), sign(0), "", sign(1), "", sign(2)},
           {fmt::format("J({})", t), figure(left.cost), arrow(table.before), figure(middle.cost),
            arrow(table.after), figure(right.cost)}},
          true};
}

class Study {
 public:
  Study(const Problem& problem, BigRational span, bool exact,
        const std::optional<BigRational>& momentum)
      : problem_(problem),
        span_(std::move(span)),
        exact_(exact),
        solution_(problem),
        objective_(objective(problem.quadratic())),
        spectrum_(runtime::spectrum(objective_.hessian, solution_.fit().rank)),
        conditioning_(problem, spectrum_, solution_.fit().rank) {
    for (std::size_t k = 0; k < problem.size(); ++k)
      slices_.emplace_back(objective_.slice(k), span_);
    if (exact || problem.size() <= largest_certificate) certificate_ = certify(objective_.hessian);
    if (momentum && spectrum_)
      momentum_.emplace(*momentum, objective_.hessian, solution_.fit().rank);
  }

  bool strictly_convex() const { return solution_.fit().unique; }

  /// At the best rate itself the zigzag lasts to the end, and hides the path.
  BigRational rate_to_draw() const { return spectrum_ ? suggested_rate(*spectrum_) * 9 / 10 : 1; }

  BigInteger steps_to_draw() const {
    return spectrum_ ? steps_to_gain(*spectrum_, rate_to_draw(), usual_digits) : 0;
  }

  CommandReport report() {
    CommandReport report;
    if (problem_.size() > most_variation_tables)
      add_slice_summary(report, "The slices, each with every other parameter at 0",
                        [](const BigRational& v) { return rounded(v, 10); });
    else
      for (std::size_t k = 0; k < problem_.size(); ++k) add_variation_table(report, k);
    add_convexity(report);
    Grid minimum = problem_.coefficients({}, {solution_.coefficients()});
    minimum.header.clear();
    minimum.rows.push_back({"J", "cost", solution_.cost()});
    report.insert(report.end(), {Heading{"Joint minimum"}, minimum});
    if (!strictly_convex()) report.emplace_back(solution_.flatness());
    add_rates(report);
    if (exact_) {
      add_slice_summary(report, "The slices as fractions", exactly);
      report.insert(report.end(),
                    {Heading{"The joint minimum as fractions"}, solution_.fractions_grid()});
    }
    return report;
  }

  Json::Members members() {
    const auto itself = [](const BigRational& value) { return value; };
    Json::Members members{
        {"span", span_},
        {"slices", slices_json(itself)},
        {"strictly_convex", strictly_convex()},
        {"certificate", certificate_json([](const auto& row) { return row; })},
        {"minimum", Json::object(solution_.members())},
        {"largest_eigenvalue", spectrum_ ? spectrum_->largest.nearest : Json(0)},
        {"smallest_eigenvalue", spectrum_ ? spectrum_->smallest.nearest : Json()}};
    members = members + conditioning_.members();
    members.emplace_back("momentum", momentum_ ? Json::object(momentum_->members()) : Json());
    if (exact_)
      members.emplace_back(
          "exact", Json::object({{"slices", slices_json(exactly)},
                                 {"certificate", certificate_json(fractions)},
                                 {"minimum", Json::object(solution_.fractions_members())}}));
    return members;
  }

 private:
  static std::string exactly(const BigRational& value) { return to_string(value); }

  Json slices_json(auto write) const {
    std::vector<Json> each;
    each.reserve(slices_.size());
    for (const SliceFigures& slice : slices_) each.push_back(slice.json(write));
    return Json::object(problem_.w_and_b(each, {}));
  }

  Json certificate_json(auto write) const {
    if (!certificate_) return {};
    std::vector<Json> upper;
    for (const auto& row : certificate_->upper) upper.push_back(Json::list(write(row)));
    return Json::object(
        {{"diagonal", Json::list(write(certificate_->diagonal))}, {"upper", Json::list(upper)}});
  }

  void add_variation_table(CommandReport& report, std::size_t k) const {
    const std::string t = problem_.symbol(k);
    std::string title = fmt::format("J({})", t);
    if (problem_.features() > 1 && k < problem_.features()) title += " for " + problem_.column(k);
    if (problem_.features() > 1)
      title += ", the others at 0";
    else if (problem_.size() > 1)
      title += fmt::format(" at {} = 0", problem_.symbol(1 - k));
    const SliceFigures& slice = slices_[k];
    report.emplace_back(Heading{fmt::format("{}, where J″ = {}", title, figure(slice.curvature))});
    if (slice.table)
      report.emplace_back(variation_grid(t, *slice.table));
    else
      report.emplace_back(fmt::format("The column is all zeros, so J stays at {} for every {}.",
                                      figure(slice.minimum), t));
  }

  void add_slice_summary(CommandReport& report, const char* title,
                         std::string (*write)(const BigRational&)) const {
    std::vector<Grid::Row> lists(4);
    for (const SliceFigures& slice : slices_) {
      lists[0].push_back(slice.table ? write(slice.table->columns[1].at) : "none: J is level");
      lists[1].push_back(write(slice.minimum));
      lists[2].push_back(write(slice.cost_at_span));
      lists[3].push_back(write(slice.curvature));
    }
    const std::string at_span = fmt::format("J(t* ± {})", figure(span_));
    report.insert(report.end(),
                  {Heading{title}, problem_.coefficients({"t*", "J(t*)", at_span, "J″"}, lists)});
  }

  void add_convexity(CommandReport& report) const {
    report.emplace_back(Heading{"Convexity"});
    const char* const verdict = strictly_convex() ? "strictly convex" : "convex, but not strictly";
    if (!certificate_) {
      report.emplace_back(fmt::format(
          "J is {}: its Hessian is a sum of squares whose exact rank is {} of {}. --exact adds the "
          "factors H = UᵀDU.",
          verdict, solution_.fit().rank, problem_.size()));
      return;
    }
    report.emplace_back(
        fmt::format("J is {}: its Hessian is exactly UᵀDU, with U unit upper triangular and {}.",
                    verdict, strictly_convex() ? "D > 0" : "D ≥ 0"));
    Grid::Row titles{"D"};
    std::vector<Grid::Row> lists{figures(certificate_->diagonal)};
    for (std::size_t j = 0; j < problem_.size() && problem_.size() <= 3; ++j) {
      titles.emplace_back(j == 0 ? "U" : "");
      lists.emplace_back();
      for (const auto& row : certificate_->upper) lists.back().push_back(figure(row[j]));
    }
    report.emplace_back(problem_.coefficients(titles, lists));
  }

  void add_rates(CommandReport& report) const {
    report.emplace_back(Heading{"Learning rates"});
    if (!spectrum_) {
      report.emplace_back("The Hessian is zero, so every rate is stable and no step moves.");
      return;
    }
    const char* const least = strictly_convex() ? "smallest eigenvalue" : "smallest but for zeros";
    report.emplace_back(Grid{{},
                             {{"stable below", "2/L", figure(spectrum_->alpha_limit)},
                              {"fastest at", "2/(μ+L)", figure(spectrum_->alpha_best)},
                              {"largest eigenvalue", "L", figure(spectrum_->largest)},
                              {least, "μ", figure(spectrum_->smallest)},
                              {"condition number", "L/μ", figure(spectrum_->condition)}}});
    const BigRational rate = suggested_rate(*spectrum_);
    report.emplace_back(fmt::format("A rate of {} gains {} digits in {}.", rounded(rate, 2),
                                    usual_digits, time_to_gain(*spectrum_, rate, usual_digits)));
    if (const auto why = conditioning_.explanation(usual_digits)) report.emplace_back(*why);
    if (momentum_) momentum_->add_to(report);
  }

  const Problem& problem_;
  BigRational span_;
  bool exact_;
  ReportedSolution solution_;
  Objective<BigRational, dynamic> objective_;
  std::optional<runtime::Spectrum> spectrum_;
  Conditioning conditioning_;
  std::optional<MomentumLimits> momentum_;
  std::vector<SliceFigures> slices_;
  std::optional<Certificate<BigInteger, dynamic>> certificate_;
};

ExitStatus run(const StudyArguments& arguments) {
  const BigRational span = positive_number("--span", arguments.span);
  std::optional<BigRational> momentum;
  if (arguments.momentum) momentum = momentum_number("--momentum", *arguments.momentum);
  const Problem problem(arguments);
  Study study(problem, span, arguments.exact, momentum);
  const CommandReport report = arguments.html || !arguments.json ? study.report() : CommandReport();
  if (arguments.html) {
    const BigRational rate = study.rate_to_draw();
    const runtime::Forecast forecast(problem.quadratic(), Vector<BigRational>(problem.size()), rate,
                                     usual_digits);
    const DrawnRun descent{forecast, rate, study.steps_to_draw(), std::nullopt, std::nullopt};
    write_file(*arguments.html, page("study", problem, descent, span, report));
  }
  if (arguments.json)
    problem.answer(study.members());
  else
    problem.answer(report);
  return study.strictly_convex() ? ExitStatus::holds : ExitStatus::negative;
}

}  // namespace

Command study_command() {
  const auto arguments = std::make_shared<StudyArguments>();
  return {
      "study", "Variation tables, convexity and the stable learning rates",
      R"(Examples:
  lsqed study marks.csv --x hours --y mark
  lsqed study marks.csv --x hours --y mark --span 10 --html study.html

Exit status: 0 J is strictly convex; 1 many minimisers; 2 could not run.)",
      arguments->around(
          {{"--span", "S", "How far the tables reach to each side of a minimum", &arguments->span},
           {"--momentum", "BETA", "Also give the stable rates with this momentum",
            &arguments->momentum},
           {"--exact", "", "Also give the figures as fractions", &arguments->exact},
           arguments->html_option()}),
      [arguments] { return run(*arguments); }};
}

}  // namespace lsqed::cli
