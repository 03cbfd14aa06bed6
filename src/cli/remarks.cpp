#include "cli/remarks.hpp"

#include <fmt/format.h>

#include <string_view>

#include "cli/report.hpp"
#include "runtime/text/escape.hpp"
#include "runtime/text/number.hpp"

namespace lsqed::cli {
namespace {

using text::Json;
using Reason = runtime::SkippedLines::Reason;

struct Wording {
  std::string_view key, words;
};

Wording term_for(Reason reason) {
  switch (reason) {
    case Reason::title: return {"title", "above the table"};
    case Reason::units: return {"units", "units"};
    case Reason::rule: return {"rule", "ruled"};
    case Reason::note: return {"note", "notes"};
    case Reason::row_note: return {"row_note", ""};
    case Reason::listed: break;
  }
  return {"listed", "as asked"};
}

Wording term_for(table::Notation notation) {
  using table::Notation;
  switch (notation) {
    case Notation::days: return {"days", "days since 1970-01-01"};
    case Notation::local_seconds: return {"seconds", "seconds since 1970-01-01 00:00"};
    case Notation::utc_seconds: return {"utc_seconds", "seconds since 1970-01-01 00:00 UTC"};
    case Notation::clock: return {"clock", "seconds since midnight"};
    case Notation::boolean: return {"boolean", "1 for true or yes, and 0 for false or no"};
    case Notation::number: break;
  }
  return {};
}

std::string lines_in_words(const runtime::SkippedLines& lines) {
  if (lines.count == 1) return fmt::format("line {}", lines.first);
  if (lines.count == 2) return fmt::format("lines {} and {}", lines.first, lines.last);
  if (lines.count == lines.last - lines.first + 1)
    return fmt::format("lines {} to {}", lines.first, lines.last);
  return fmt::format("{} from {} to {}", text::counted(lines.count, "line"), lines.first,
                     lines.last);
}

std::string remarks_on_lines(const runtime::Table& table) {
  std::vector<std::string> skipped;
  std::string notes;
  for (const runtime::SkippedLines& lines : table.skipped) {
    if (lines.reason == Reason::row_note)
      notes = "; ignored a note at the end of " + lines_in_words(lines);
    else
      skipped.push_back(
          fmt::format("{} ({})", lines_in_words(lines), term_for(lines.reason).words));
  }
  if (table.commented_rows != 0)
    skipped.push_back(text::counted(table.commented_rows, "row") + " marked with #");
  return (skipped.empty() ? "" : "; skipped " + in_words(skipped)) + notes;
}

}  // namespace

std::string listed(std::vector<std::string> names) {
  for (std::string& name : names) name = text::excerpt(name);
  return in_words(names);
}

std::string remarks_on(const runtime::Table& table) {
  std::string words;
  if (table.dropped_rows != 0)
    words +=
        fmt::format(", after dropping {} with a missing value", text::grouped(table.dropped_rows));
  words += remarks_on_lines(table);
  if (table.total_rows != 0)
    words += fmt::format("; kept {} labelled as a total", text::counted(table.total_rows, "row"));
  if (!table.index_columns.empty())
    words += fmt::format("; left out {}, an index with no name", listed(table.index_columns));
  if (!table.absent_column.empty())
    words += fmt::format("; the rows leave off the last column, {}", listed({table.absent_column}));
  for (const runtime::ConvertedColumn& column : table.converted)
    words += fmt::format("; read {} as {}", listed({column.name}), term_for(column.notation).words);
  return words;
}

Json::Members remark_members(const runtime::Table& table) {
  const auto skipped = [](const runtime::SkippedLines& lines) {
    return Json::object({{"reason", term_for(lines.reason).key},
                         {"lines", lines.count},
                         {"first", lines.first},
                         {"last", lines.last}});
  };
  const auto converted = [](const runtime::ConvertedColumn& column) {
    const Wording term = term_for(column.notation);
    return Json::object({{"column", column.name}, {"as", term.key}, {"meaning", term.words}});
  };
  return {{"dropped_rows", table.dropped_rows},
          {"commented_rows", table.commented_rows},
          {"total_rows", table.total_rows},
          {"skipped", Json::list(table.skipped, skipped)},
          {"converted", Json::list(table.converted, converted)},
          {"absent_column", table.absent_column.empty() ? Json() : table.absent_column},
          {"left_out", Json::list(table.index_columns)}};
}

}  // namespace lsqed::cli
