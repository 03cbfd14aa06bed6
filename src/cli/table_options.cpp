#include "cli/table_options.hpp"

#include <fmt/format.h>

#include <sstream>
#include <stdexcept>

#include "cli/numbers.hpp"
#include "cli/report.hpp"
#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {

void TableArguments::declare(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--x", "COL,...", "The features: names, numbers from 1, or all", &x},
       {"--y", "COL", "The column to predict", &y},
       {"--degree", "N", "Use the powers of each feature up to N", &degree},
       {"--weights", "COL", "A column with the weight of each row", &weights},
       {"--sigma", "COL", "A column with the uncertainty of each y, for weights of 1/sigma^2",
        &sigma},
       {"--drop-missing", "", "Leave out rows with a missing value, and count them", &drop_missing},
       {"--missing", "CODE,...", "Further codes for a missing value, such as -999", &missing},
       {"--as",
        "TYPE",
        "Take values as written, or rounded to double or float",
        &as,
        false,
        {"decimal", "double", "float"}},
       {"--decimal",
        "MARK",
        "The decimal mark, where the numbers leave it in doubt",
        &decimal_mark,
        false,
        {"point", "comma"}}});
}

runtime::TableOptions TableArguments::table_options() const {
  runtime::TableOptions options;
  options.x = x;
  options.y = y;
  options.weights = weights;
  options.sigma = sigma;
  // The reader has the real limit, and states it.
  options.degree = whole_number("--degree", degree, 1, 1'000'000);
  options.drop_missing = drop_missing;
  std::istringstream codes(missing);
  for (std::string code; std::getline(codes, code, ',');) options.missing.push_back(code);
  if (as == "double") options.as = runtime::ReadAs::binary64;
  if (as == "float") options.as = runtime::ReadAs::binary32;
  if (!decimal_mark.empty()) options.decimal_mark = decimal_mark == "comma" ? ',' : '.';
  return options;
}

void InterceptArguments::declare(std::vector<Option>& options) {
  options.insert(options.end(),
                 {{"--no-intercept", "", "Hold b at zero", &none},
                  {"--penalise-intercept", "", "Let the penalty reach b too", &penalised}});
}

Intercept InterceptArguments::intercept() const {
  if (none && penalised)
    throw std::runtime_error("--no-intercept leaves no b for --penalise-intercept to reach");
  if (none) return Intercept::none;
  return penalised ? Intercept::penalised : Intercept::fitted;
}

std::string listed(std::vector<std::string> names) {
  for (std::string& name : names) name = text::excerpt(name);
  return in_words(names);
}

std::string remarks_on(const runtime::Table& table) {
  std::string words;
  if (table.dropped_rows != 0)
    words +=
        fmt::format(", after dropping {} with a missing value", text::grouped(table.dropped_rows));
  if (table.commented_rows != 0)
    words += fmt::format("; skipped {} marked with #", text::counted(table.commented_rows, "row"));
  if (!table.index_columns.empty())
    words += fmt::format("; left out {}, an index with no name", listed(table.index_columns));
  return words;
}

}  // namespace lsqed::cli
