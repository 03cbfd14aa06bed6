#include "cli/audit_options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "cli/numbers.hpp"

namespace lsqed::cli {
namespace {

/// Of a table past the limit. It can still show a fault, though not a pass.
constexpr std::size_t sample_rows = 10'000;

void declare_extra(audit::With& with, const std::string& name,
                   const std::optional<std::string>& value) {
  const std::string option = "--with " + name;
  const auto real = [&](auto read) -> audit::Hyperparameter<double> {
    if (!value) return audit::varied;
    return as<double>(read(option, *value));
  };
  if ((name == "weights" || name == "nesterov") && value)
    throw std::runtime_error(fmt::format("{} takes no value", option));
  if (name == "weights")
    with.weights = true;
  else if (name == "nesterov")
    with.nesterov = true;
  else if (name == "ridge")
    with.ridge = real(non_negative_number);
  else if (name == "decay")
    with.decay = real(non_negative_number);
  else if (name == "momentum")
    with.momentum = real(momentum_number);
  else if (name == "batch" && value)
    with.batch = whole_number(option, *value, 1, audit::most_values);
  else if (name == "batch")
    with.batch = audit::varied;
  else
    throw std::runtime_error(fmt::format(
        "--with takes weights, ridge, decay, momentum, nesterov and batch, not \"{}\"", name));
}

std::vector<std::string> items_of(std::string_view option, const std::string& list) {
  std::vector<std::string> items;
  std::istringstream stream(list);
  for (std::string item; std::getline(stream >> std::ws, item, ',');) items.push_back(item);
  if (items.empty()) throw std::runtime_error(fmt::format("{} needs at least one name", option));
  return items;
}

audit::With declared_extras(const std::string& list) {
  audit::With with;
  for (const std::string& item : items_of("--with", list)) {
    const std::size_t equals = item.find('=');
    if (equals == std::string::npos)
      declare_extra(with, item, std::nullopt);
    else
      declare_extra(with, item.substr(0, equals), item.substr(equals + 1));
  }
  return with;
}

std::vector<audit::Operation> named_operations(const std::string& list) {
  std::vector<audit::Operation> ops;
  for (const std::string& item : items_of("--ops", list)) {
    const auto op = audit::named(audit::operations, item);
    if (!op)
      throw std::runtime_error(fmt::format(
          R"(--ops takes cost, gradient, descend, fit, predict, window and merge, not "{}")",
          item));
    ops.push_back(*op);
  }
  return ops;
}

audit::Range declared_range(const std::string& text) {
  const std::size_t colon = text.find(':');
  if (colon == std::string::npos)
    throw std::runtime_error(fmt::format(R"(--range takes LO:HI, such as 0:4095, not "{}")", text));
  const auto end = [](const std::string& number) {
    return as<double>(as<BigRational>(decimal_number("--range", number)));
  };
  return {end(text.substr(0, colon)), end(text.substr(colon + 1))};
}

template <Sequence Choices>
std::vector<std::string> names(const Choices& choices) {
  std::vector<std::string> result(std::size(choices));
  std::ranges::transform(choices, result.begin(), [](auto choice) { return audit::name(choice); });
  return result;
}

}  // namespace

void SubjectArguments::declare(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--ops", "NAME,...", "Ask only these operations, and require each", &ops},
       {"--allow", "WHAT,...", "Exit 0 despite fragile, or despite these cause ids", &allow},
       {"--convention", "SCALE", "Require this scale of the cost", &convention, false,
        names(audit::conventions)},
       {"--precision", "TYPE", "Require this precision", &precision, false,
        names(audit::precisions)},
       {"--with", "NAME[=VALUE],...",
        "What the code takes: weights, ridge, decay, momentum, nesterov, batch", &with},
       {"--range", "LO:HI", "The least and the greatest x and y that the code takes", &range},
       {"--integers", "", "The code takes only whole x and y", &integers},
       {"--max-rows", "N", "The most rows that the code holds at once", &max_rows},
       {"--max-features", "N", "The most features that the code takes", &max_features},
       {"--resolution", "STEP", "Answers are in fixed point, right to within STEP", &resolution},
       {"--digits", "N", "Answers are right to N digits on well-conditioned data", &digits},
       {"--few-shapes", "", "Use few shapes of table, for code compiled for each", &few_shapes}});
  intercept.declare(options);
}

void SubjectArguments::apply_to(audit::Options& options) const {
  if (ops) options.ops = named_operations(*ops);
  if (allow) options.allow = items_of("--allow", *allow);
  if (convention) options.convention = audit::named(audit::conventions, *convention);
  if (precision) options.precision = audit::named(audit::precisions, *precision);
  if (with) options.with = declared_extras(*with);
  options.intercept = intercept.intercept();

  audit::Limits& limits = options.limits;
  if (range) limits.range = declared_range(*range);
  limits.integers = limits.integers || integers;
  limits.few_shapes = few_shapes;
  if (max_rows) limits.max_rows = whole_number("--max-rows", *max_rows, 1, audit::most_values / 2);
  if (max_features)
    limits.max_features = whole_number("--max-features", *max_features, 1, audit::most_features);
  if (resolution)
    options.tolerance.resolution = as<double>(positive_number("--resolution", *resolution));
  if (digits)
    options.tolerance.digits =
        static_cast<int>(whole_number("--digits", *digits, 1, audit::most_digits));
}

audit::TableUse add_table(audit::Options& options, const std::string& path,
                          const TableArguments& arguments) {
  runtime::TableOptions reading = arguments.table_options();
  reading.sample_rows = audit::most_values;
  reading.sample_values = audit::most_values;
  const runtime::Table table = runtime::read_table(path, reading);
  const std::size_t rows = table.moments.rows() + table.weightless_rows;
  const std::size_t stride =
      table.sample.size() == rows ? 1 : table.sample.size() / sample_rows + 1;

  Sample<double>& data = options.data.emplace_back();
  for (std::size_t i = 0; i < table.sample.size(); i += stride) {
    const runtime::SampleRow& row = table.sample[i];
    audit::Values& features = data.x.emplace_back();
    for (const double x : row.x)
      for (std::size_t k = 1; k <= reading.degree; ++k) features.push_back(power(x, k));
    data.y.push_back(row.y);
    if (!table.weight_column.empty()) data.weights.push_back(row.weight);
  }
  return {table.features, table.y_column, data.y.size(), rows, remarks_on(table)};
}

}  // namespace lsqed::cli
