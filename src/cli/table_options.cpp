#include "cli/table_options.hpp"

#include <fmt/format.h>

#include <sstream>
#include <stdexcept>

#include "cli/numbers.hpp"
#include "runtime/text/escape.hpp"

namespace lsqed::cli {
namespace {

char separator_named(const std::string& name) {
  if (name.size() == 1) return name[0];
  if (name == "tab" || name == "\\t") return '\t';
  if (name == "space") return ' ';
  if (name == "comma") return ',';
  if (name == "semicolon") return ';';
  throw std::runtime_error(fmt::format(
      "--separator needs one ASCII character, or tab, space, comma or semicolon, not \"{}\"",
      text::excerpt(name)));
}

std::size_t header_line(const std::string& line) {
  constexpr std::uint64_t last_line = 1'000'000'000;
  return line == "none" ? table::no_header : whole_number("--header", line, 1, last_line);
}

}  // namespace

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
        {"point", "comma"}},
       {"--separator", "C", "What splits the fields: one character, tab or space", &separator},
       {"--header", "LINE", "The line that holds the names, from 1, or none", &header},
       {"--skip", "LINES", "Lines to pass over, such as 2,5-7,40-", &skip},
       {"--keep-totals", "", "Take rows that look like totals or means for data", &keep_totals},
       {"--seconds", "", "Count dates in seconds, not days", &seconds}});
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
  if (separator) options.separator = separator_named(*separator);
  if (header) options.header = header_line(*header);
  options.skip = skip;
  options.keep_totals = keep_totals;
  options.seconds = seconds;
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

}  // namespace lsqed::cli
