#include <CLI/CLI.hpp>
#include <algorithm>
#include <stdexcept>
#include <type_traits>

#include "cli/command.hpp"
#include "cli/output.hpp"

namespace lsqed::cli {
namespace {

constexpr const char* closing_help = R"(Examples:
  lsqed fit marks.csv --x hours --y mark
  lsqed study marks.csv --html study.html
  lsqed descend marks.csv --alpha 0.01 --steps 1e9
  lsqed check marks.csv --w 5.689 --b 1.224
  lsqed audit -- python3 adapter.py

Exit status: 0 an answer, or the claim holds; 1 a negative verdict; 2 could not run.
`lsqed COMMAND --help` lists the options of a command.)";

using Words = std::vector<std::string>;

/// CLI11 would append types and validators to each name.
class PlainOptions : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_option_text().empty() ? "" : ' ' + option->get_option_text();
  }
};

void declare(CLI::App& app, const Option& option) {
  std::string help = option.help;
  CLI::Option* const added = std::visit(
      [&]<class T>(T* target) {
        if constexpr (std::is_same_v<T, bool>) {
          return app.add_flag(option.name, *target);
        } else if constexpr (std::is_same_v<T, Words>) {
          return app.add_option(option.name, *target);
        } else {
          if constexpr (std::is_same_v<T, std::string>)
            if (!target->empty()) help += " (default " + *target + ')';
          return app.add_option_function<std::string>(
              option.name, [target](const std::string& text) { *target = text; });
        }
      },
      option.target);
  added->description(help)->option_text(option.value);
  added->required(option.required && !std::holds_alternative<Words*>(option.target));
  // An unset shell variable would otherwise pass for no option, and give another fit in silence.
  if (option.value.starts_with("COL"))
    added->check([](const std::string& text) {
      return std::string(text.empty() ? "it needs a column, but is empty" : "");
    });
  if (!option.choices.empty())
    added->check([choices = option.choices](const std::string& text) {
      if (std::ranges::contains(choices, text)) return std::string();
      return '"' + text + "\" is not one of " + CLI::detail::join(choices, ", ");
    });
}

const Option* remaining_words(const Command& command) {
  for (const Option& option : command.options)
    if (std::holds_alternative<Words*>(option.target)) return &option;
  return nullptr;
}

}  // namespace

ExitStatus dispatch(const std::vector<Command>& commands, Words words) {
  CLI::App app("Least squares, exactly: every figure is the double nearest to the truth.", "lsqed");
  app.formatter(std::make_shared<PlainOptions>());
  app.get_formatter()->column_width(26);
  app.set_version_flag("--version", "lsqed " LSQED_VERSION, "Print the version");
  app.set_help_flag("-h,--help", "Print this help");
  app.require_subcommand(1);

  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    CLI::App* const sub = app.add_subcommand(command.name, command.summary)->group("Commands");
    if (words.empty() || words[0] != command.name) continue;
    chosen = &command;
    for (const Option& option : command.options) declare(*sub, option);
  }
  const std::string see_help =
      "; see `lsqed " + (chosen != nullptr ? chosen->name + ' ' : "") + "--help`";
  if (words.empty()) throw std::runtime_error("a command is needed" + see_help);
  if (chosen == nullptr && !words[0].starts_with('-'))
    throw std::runtime_error("there is no command \"" + words[0] + '"' + see_help);

  // CLI11 would take "[a,b]" for a list, so it never sees another program's arguments.
  const Option* const rest = chosen != nullptr ? remaining_words(*chosen) : nullptr;
  const auto dashes = rest != nullptr ? std::ranges::find(words, "--") : words.end();
  try {
    app.parse(Words(std::make_reverse_iterator(dashes), words.rend()));
  } catch (const CLI::CallForHelp&) {
    // Not as CLI11's footer, which it would wrap and strip of its indents.
    const std::string help = app.help();
    print(help.substr(0, help.find_last_not_of('\n') + 1) + "\n\n" +
          (chosen != nullptr ? chosen->examples : closing_help) + '\n');
    return ExitStatus::holds;
  } catch (const CLI::CallForVersion& version) {
    print(std::string(version.what()) + '\n');
    return ExitStatus::holds;
  } catch (const CLI::ParseError& error) {
    throw std::runtime_error(error.what() + see_help);
  }
  if (chosen == nullptr) throw std::runtime_error("the command comes first" + see_help);
  if (rest != nullptr) {
    Words& target = *std::get<Words*>(rest->target);
    if (dashes != words.end()) target.insert(target.end(), dashes + 1, words.end());
    if (rest->required && target.empty())
      throw std::runtime_error(rest->name + " is required" + see_help);
  }
  return chosen->run();
}

}  // namespace lsqed::cli
