#pragma once

#include <string>
#include <vector>

#include <lsqed/runtime/table.hpp>

#include "cli/command.hpp"

namespace lsqed::cli {

/// What every command that reads a table accepts, beside the file's name.
struct TableArguments {
  std::string x;
  std::string y;
  std::string degree = "1";
  std::string as = "decimal";
  std::string decimal_mark;
  std::string missing;
  std::string weights;
  std::string sigma;
  bool drop_missing = false;

  /// Appends the options that fill this object.
  void declare(std::vector<Option>& options);

  runtime::TableOptions table_options() const;

  bool operator==(const TableArguments&) const = default;
};

/// What the model does with b.
struct InterceptArguments {
  bool none = false;
  bool penalised = false;

  void declare(std::vector<Option>& options);
  Intercept intercept() const;
};

/// What the reader left out of a table, to follow a count of its rows; or nothing.
std::string remarks_on(const runtime::Table& table);

/// Names from a table, cut to fit a sentence.
std::string listed(std::vector<std::string> names);

}  // namespace lsqed::cli
