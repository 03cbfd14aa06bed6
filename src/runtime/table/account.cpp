#include "runtime/table/account.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

namespace lsqed::runtime {
namespace {

using Reason = SkippedLines::Reason;
using LinesByReason = std::map<Reason, table::LineCount>;

std::string unquoted(std::string_view name) {
  std::string result;
  for (std::size_t i = 0; i < name.size(); ++i) {
    result += name[i];
    if (name.substr(i).starts_with("\"\"")) ++i;
  }
  return result;
}

/// The lines above the data that are not blank, comments or the header.
LinesByReason lines_above(const table::Layout& layout, std::string_view opening) {
  const table::Header& header = layout.header;
  const char separator = layout.data.separator;
  const char* const names_end =
      header.present ? table::Split(header.row, separator).next.at : layout.data.at;
  if (opening.starts_with("\xEF\xBB\xBF")) opening.remove_prefix(3);
  LinesByReason lines;
  for (table::Cursor next{std::to_address(opening.begin()), layout.data.at, separator};
       !next.done();) {
    const table::Cursor row = next;
    const std::string_view text = next.take_line();
    const bool names = header.present && row.line >= header.row.line && row.at < names_end;
    if (layout.format.skips(row.line) && !names)
      lines[Reason::listed].add(row.line);
    else if (names || row.at_comment() || table::without_leading(text, " \t,;").empty())
      continue;
    else if (table::without_leading(text, "-=_+|: \t").empty())
      lines[Reason::rule].add(row.line);
    else
      lines[row.at < names_end ? Reason::title : Reason::units].add(row.line);
  }
  return lines;
}

std::vector<SkippedLines> skipped_lines(LinesByReason lines, const table::Skipped& among_rows) {
  lines[Reason::listed].merge(among_rows.listed, 0);
  lines[Reason::rule].merge(among_rows.rules, 0);
  lines[Reason::note] = among_rows.notes;
  lines[Reason::row_note] = among_rows.row_notes;
  std::vector<SkippedLines> result;
  for (const auto& [reason, found] : lines)
    if (found.count != 0) result.push_back({reason, found.count, found.first, found.last});
  std::ranges::sort(result, {}, &SkippedLines::first);
  return result;
}

}  // namespace

std::vector<std::string> column_names(const table::Layout& layout) {
  std::vector<std::string> names(layout.least_fields);
  layout.header.for_each([&](std::size_t column, std::string_view name) {
    if (column < names.size()) names[column] = unquoted(name);
  });
  return names;
}

Table account_of(Tally total, const table::Layout& layout, std::string_view opening,
                 const TableOptions& options) {
  const std::vector<std::string> names = column_names(layout);
  const auto column_name = [&](std::size_t column) {
    return names[column].empty() ? fmt::format("column {}", column + 1 - layout.header.margin())
                                 : names[column];
  };
  const auto name_of = [&](std::size_t slot) { return column_name(layout.read[slot]); };
  const std::size_t x_columns = layout.chosen.size() - 1;
  const std::size_t weightless_rows = total.sums.plain.rows() - total.sums.fitted().rows();
  Table result{std::move(total.sums.fitted()),
               std::move(total.as_doubles),
               {},
               {},
               name_of(x_columns),
               total.skipped.dropped,
               total.sample.take(),
               total.skipped.commented};
  result.weightless_rows = weightless_rows;
  if (total.sums.weighted) result.weight_column = name_of(x_columns + 1);
  for (const std::size_t column : layout.index) result.index_columns.push_back(column_name(column));
  for (std::size_t slot = 0; slot < x_columns; ++slot) {
    result.x_columns.push_back(name_of(slot));
    result.features.push_back(name_of(slot));
    for (std::size_t k = 2; k <= options.degree; ++k)
      result.features.push_back(fmt::format("{}^{}", name_of(slot), k));
  }
  for (std::size_t slot = 0; slot < layout.read.size(); ++slot)
    if (layout.notations[slot] != table::Notation::number)
      result.converted.push_back({name_of(slot), layout.notations[slot]});
  if (layout.absent != dynamic)
    result.absent_column = unquoted(table::field_at(layout.header.row, layout.absent).text);
  result.skipped = skipped_lines(lines_above(layout, opening), total.skipped);
  result.total_rows = total.ambiguities.summaries.totals.count;
  if (options.worst_rows != 0)
    result.worst = Residuals(options, layout.weighting).unscaled(total.worst);
  return result;
}

}  // namespace lsqed::runtime
