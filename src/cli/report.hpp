#pragma once

#include <string>
#include <variant>
#include <vector>

// What a command has to say, written once for the terminal and the page. The texts are raw: each
// renderer escapes them.

namespace lsqed::cli {

struct Heading {
  std::string text;
};

struct Grid {
  using Row = std::vector<std::string>;

  Row header;  ///< May be empty.
  std::vector<Row> rows;
  bool centred = false;  ///< Otherwise numbers line up on their points.
};

/// A string is a paragraph.
using CommandReport = std::vector<std::variant<Heading, std::string, Grid>>;

std::string for_terminal(const CommandReport& report);

/// "a", "a and b", "a, b and c".
std::string in_words(const std::vector<std::string>& items);

}  // namespace lsqed::cli
