#include "cli/audit_options.hpp"

#include <fmt/format.h>

#include <optional>
#include <sstream>
#include <stdexcept>

#include "cli/numbers.hpp"

namespace lsqed::cli {
namespace {

/// Of a table past the limit. It can still show a fault, though not a pass.
constexpr std::size_t sample_rows = 10'000;

void declare(audit::With& with, const std::string& name, const std::optional<std::string>& value) {
  const std::string option = "--with " + name;
  const auto real = [&](auto read) -> audit::Setting<double> {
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

}  // namespace

audit::With declared_extras(const std::string& list) {
  audit::With with;
  std::istringstream items(list);
  for (std::string item; std::getline(items >> std::ws, item, ',');) {
    const std::size_t equals = item.find('=');
    if (equals == std::string::npos)
      declare(with, item, std::nullopt);
    else
      declare(with, item.substr(0, equals), item.substr(equals + 1));
  }
  return with;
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

  audit::Table& data = options.data.emplace_back();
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
