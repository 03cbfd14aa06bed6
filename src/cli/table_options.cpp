#include "cli/table_options.hpp"

#include <sstream>

#include "cli/numbers.hpp"

namespace lsqed::cli {

void TableArguments::declare(std::vector<Option>& options) {
  options.insert(
      options.end(),
      {{"--x", "COL,...", "The features: names, numbers from 1, or all", &x},
       {"--y", "COL", "The column to predict", &y},
       {"--degree", "N", "Use the powers of each feature up to N", &degree},
       {"--no-intercept", "", "Hold b at zero", &no_intercept},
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

}  // namespace lsqed::cli
