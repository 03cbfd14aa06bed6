#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

// A command describes itself as plain data, so that one file alone compiles CLI11.

namespace lsqed::cli {

/// The exit status. An exception ends the program with its message and `could_not_run`.
enum class ExitStatus { holds = 0, negative = 1, could_not_run = 2 };

struct Option {
  /// A flag; a text whose initial value is its default; a text with no default; or the remaining
  /// words, which take everything after `--` as it stands.
  using Target =
      std::variant<bool*, std::string*, std::optional<std::string>*, std::vector<std::string>*>;

  std::string name;   ///< "--span", or "FILE" for a positional argument.
  std::string value;  ///< What the help calls its value.
  std::string help;
  Target target;
  bool required = false;
  std::vector<std::string> choices = {};
};

struct Command {
  std::string name;
  std::string summary;
  std::string examples;  ///< The end of its help.
  std::vector<Option> options;
  std::function<ExitStatus()> run;  ///< Keeps the options' targets alive.
};

/// Runs the command that the words name, or answers --help or --version.
ExitStatus dispatch(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace lsqed::cli
