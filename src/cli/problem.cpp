#include "cli/problem.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "cli/figures.hpp"
#include "cli/numbers.hpp"
#include "cli/output.hpp"
#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

constexpr std::size_t rows_to_plot = 800;
constexpr std::size_t rows_to_list = 10;

runtime::TableOptions first_reading(const ProblemArguments& arguments, bool also_as_doubles) {
  runtime::TableOptions options = arguments.table.table_options();
  options.also_as_doubles = also_as_doubles;
  refuse_overwrite("-", arguments.file);
  if (arguments.html) {
    refuse_overwrite(*arguments.html, arguments.file);
    if (arguments.json && is_standard_output(*arguments.html))
      throw std::runtime_error("--json and --html cannot both go to standard output");
    options.sample_rows = rows_to_plot;
  }
  return options;
}

runtime::Table read(runtime::TableFile& file, const std::string& path,
                    runtime::TableOptions options) {
  ReadingProgress progress(path);
  options.progress = [&](std::uint64_t bytes) { progress.show(bytes); };
  return runtime::read_table(file, options);
}

Model model_of(const ProblemArguments& arguments) {
  const Intercept intercept = arguments.intercept.intercept();
  if (arguments.ridge) return {intercept, non_negative_number("--ridge", *arguments.ridge)};
  if (intercept == Intercept::penalised)
    throw std::runtime_error("--penalise-intercept needs --ridge");
  return intercept;
}

}  // namespace

std::vector<Option> ProblemArguments::around(const std::vector<Option>& own) {
  std::vector<Option> options{
      {"FILE", "", "A table of numbers, or - for standard input", &file, true}};
  options.append_range(own);
  options.push_back({"--json", "", "Print one JSON object", &json});
  table.declare(options);
  options.push_back(
      {"--ridge", "LAMBDA", "Add LAMBDA times the sum of w^2 to the squares", &ridge});
  intercept.declare(options);
  return options;
}

Option ProblemArguments::html_option() {
  return {"--html", "OUT", "Also write a self-contained page of plots", &html};
}

Problem::Problem(const ProblemArguments& arguments, bool also_as_doubles)
    : arguments_(arguments),
      model_(model_of(arguments)),
      file_(arguments.file, arguments.residuals ? runtime::TableFile::Passes::several
                                                : runtime::TableFile::Passes::one),
      table_(read(file_, arguments.file, first_reading(arguments, also_as_doubles))),
      quadratic_(table_.moments, model_) {}

std::string Problem::symbol(std::size_t k) const {
  if (k == features()) return "b";
  return features() == 1 ? "w" : fmt::format("w{}", k + 1);
}

std::string Problem::column(std::size_t k) const {
  return k == features() ? "intercept" : text::excerpt(table_.features[k]);
}

std::string Problem::description() const {
  const std::vector<std::string>& names = table_.x_columns;
  std::string words = fmt::format("{} against {}", text::excerpt(table_.y_column), listed(names));
  if (features() > names.size()) words += fmt::format(" to degree {}", features() / names.size());
  const bool by_sigma = !arguments_.table.sigma.empty();
  if (!table_.weight_column.empty())
    words += fmt::format(", weighted by {}{}{}", by_sigma ? "1/" : "",
                         text::excerpt(table_.weight_column), by_sigma ? "²" : "");
  if (intercept() == Intercept::none) words += ", with no intercept";
  if (quadratic_.penalised())
    words += fmt::format(", with a ridge of {}{}", figure(quadratic_.ridge()),
                         intercept() == Intercept::penalised ? " on b too" : "");
  words += fmt::format(": {}", text::counted(moments().rows(), "row"));
  if (table_.weightless_rows != 0)
    words += fmt::format(" and {} of weight 0", text::grouped(table_.weightless_rows));
  words += remarks_on(table_);
  if (arguments_.table.as != "decimal") words += ", each value rounded to " + arguments_.table.as;
  return words;
}

Grid Problem::coefficients(const Grid::Row& titles, const std::vector<Grid::Row>& lists) const {
  Grid grid{{"", ""}, {}};
  grid.header.append_range(titles);
  for (std::size_t k = 0; k < size(); ++k) {
    grid.rows.push_back({symbol(k), column(k)});
    for (const Grid::Row& list : lists) grid.rows.back().push_back(list[k]);
  }
  return grid;
}

Vector<BigRational> Problem::theta(const std::vector<Decimal>& w, const Decimal& b) const {
  if (w.size() != features())
    throw std::runtime_error(fmt::format(
        "--w has {}, but the model has {}: {}", text::counted(w.size(), "value"),
        text::counted(features(), "weight"), text::abridged(in_words(table_.features), 200)));
  if (intercept() == Intercept::none && b.digits != 0)
    throw std::runtime_error("--no-intercept holds b at 0, so --b cannot set it");
  return join<BigRational, dynamic>(w, b, intercept());
}

std::vector<runtime::Residual> Problem::worst_rows(Vector<BigRational> theta) {
  runtime::TableOptions options = arguments_.table.table_options();
  options.worst_rows = rows_to_list;
  options.coefficients = std::move(theta);
  if (!has_intercept()) options.coefficients.push_back(0);
  solving_.reset();
  file_.rewind();
  runtime::Table again = read(file_, arguments_.file, std::move(options));
  if (again.moments != moments())
    throw std::runtime_error("the file changed while it was being read; work on a copy");
  return std::move(again.worst);
}

Json::Members Problem::split_members(std::vector<Json> values,
                                     const Json& without_intercept) const {
  values.push_back(without_intercept);
  const Json b = values[features()];
  values.resize(features());
  return {{"w", Json::list(values)}, {"b", b}};
}

void Problem::answer(const CommandReport& report) const {
  solving_.reset();
  if (arguments_.html && is_standard_output(*arguments_.html)) return;
  print(for_terminal({description()}) + '\n' + for_terminal(report));
}

void Problem::answer(const Json::Members& members) const {
  solving_.reset();
  const auto column_if = [&](const std::string& option) {
    return option.empty() ? Json() : table_.weight_column;
  };
  const Json::Members used{{"x", Json::list(table_.features)},
                           {"y", table_.y_column},
                           {"weights", column_if(arguments_.table.weights)},
                           {"sigma", column_if(arguments_.table.sigma)},
                           {"ridge", quadratic_.ridge()},
                           {"rows", moments().rows()},
                           {"weightless_rows", table_.weightless_rows}};
  print(Json::document(used + remark_members(table_) + members));
}

}  // namespace lsqed::cli
