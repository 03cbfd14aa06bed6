#include "cli/report.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "runtime/text/escape.hpp"

namespace lsqed::cli {
namespace {

constexpr std::size_t line_width = 80;

std::string wrapped(std::string_view paragraph) {
  std::string result;
  for (std::size_t used = 0; !paragraph.empty();) {
    const std::string_view word = paragraph.substr(0, paragraph.find(' '));
    paragraph.remove_prefix(std::min(word.size() + 1, paragraph.size()));
    const std::size_t width = text::display_width(word);
    if (used != 0) {
      const bool fits = used + 1 + width <= line_width;
      result += fits ? ' ' : '\n';
      used = fits ? used + 1 : 0;
    }
    result += word;
    used += width;
  }
  return result + '\n';
}

/// The length of a number's sign and whole part; 0 for anything else.
std::size_t whole_part(const std::string& cell) {
  if (cell.find_first_not_of("-+.e0123456789") != std::string::npos) return 0;
  return std::min(cell.find_first_not_of("-0123456789"), cell.size());
}

void align_points(std::vector<Grid::Row>& rows, std::size_t column) {
  std::size_t point = 0;
  for (const Grid::Row& row : rows) point = std::max(point, whole_part(row[column]));
  for (Grid::Row& row : rows)
    if (const std::size_t whole = whole_part(row[column]))
      row[column].insert(0, point - whole, ' ');
}

std::string laid_out(const Grid& grid) {
  std::vector<Grid::Row> rows = grid.rows;
  const std::size_t columns = rows.front().size();
  for (std::size_t column = 1; column < columns && !grid.centred; ++column)
    align_points(rows, column);
  if (!grid.header.empty()) rows.insert(rows.begin(), grid.header);
  std::vector<std::size_t> widths(columns);
  for (Grid::Row& row : rows)
    for (std::size_t column = 0; column < columns; ++column) {
      row[column] = text::printable(row[column]);
      widths[column] = std::max(widths[column], text::display_width(row[column]));
    }
  std::string result;
  for (const Grid::Row& row : rows) {
    for (std::size_t column = 0; column < columns; ++column) {
      const std::size_t spare = widths[column] - text::display_width(row[column]);
      const std::size_t before = grid.centred && column != 0 ? spare / 2 : 0;
      result.append(2 + before, ' ').append(row[column]).append(spare - before, ' ');
    }
    while (result.ends_with(' ')) result.pop_back();
    result += '\n';
  }
  return result;
}

}  // namespace

std::string for_terminal(const CommandReport& report) {
  std::string result;
  bool follows_heading = true;
  for (const auto& part : report) {
    if (!follows_heading) result += '\n';
    const auto* const heading = std::get_if<Heading>(&part);
    follows_heading = heading != nullptr;
    if (const auto* const grid = std::get_if<Grid>(&part))
      result += laid_out(*grid);
    else
      result += wrapped(text::printable(follows_heading ? heading->text : get<std::string>(part)));
  }
  return result;
}

std::string in_words(const std::vector<std::string>& items) {
  std::string result;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i != 0) result += i + 1 == items.size() ? " and " : ", ";
    result += items[i];
  }
  return result;
}

}  // namespace lsqed::cli
