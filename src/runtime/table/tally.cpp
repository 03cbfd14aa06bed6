#include "runtime/table/tally.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <lsqed/data/table/rows.hpp>
#include <lsqed/data/table/summaries.hpp>
#include <lsqed/exact/rounding.hpp>

namespace lsqed::runtime {
namespace {

SampleRow rounded_row(std::span<const Decimal> row, const table::Layout& layout, const char* end,
                      std::size_t line) {
  const std::size_t y = layout.chosen.size() - 1;
  SampleRow result{{}, rounded_value(row[y], ReadAs::decimal, end), 1, line};
  for (const Decimal& value : row.first(y))
    result.x.push_back(rounded_value(value, ReadAs::decimal, end));
  if (layout.weighting != table::Weighting::none)
    result.weight = rounded_weight(row.back(), layout.weighting, ReadAs::decimal, end);
  return result;
}

/// For the value in that place of a row, which could not be rounded.
table::DefectCause why_not_rounded(std::size_t slot, const table::Layout& layout, ReadAs as) {
  if (slot == layout.chosen.size()) return table::DefectCause::weight_out_of_range;
  return as == ReadAs::binary32 ? table::DefectCause::too_large_for_float
                                : table::DefectCause::too_large_for_double;
}

/// Flattened, so that the loop over the bytes of a row has no calls in it.
[[gnu::flatten]] bool read_next_row(table::RowReader& reader) { return reader.next(); }

/// Copies, as the buffer of a piece is used again.
table::Recent<RowText> last_rows_of(const table::RowReader& reader) {
  table::Recent<RowText> rows;
  for (std::size_t age = reader.recent.size(); age != 0; --age) {
    const table::RowStart& start = reader.recent[age - 1];
    table::Cursor cursor{start.at, reader.cursor.end, reader.cursor.separator};
    cursor.read_row([](std::size_t, const table::TextField&) {});
    rows.push() = {{start.at, cursor.at}, start.line};
  }
  return rows;
}

table::RowBlock chosen_columns(const Tally& tally, std::size_t columns,
                               const TableOptions& options) {
  constexpr double float_tolerance = 1e-6;
  table::RowBlock block(
      columns, options.as == ReadAs::binary32 ? float_tolerance : table::decimal_tolerance);
  const Moments& sums = tally.sums.plain;
  for (std::size_t j = 0; j < columns; ++j) {
    const std::size_t k = j + 1 == columns ? sums.target() : j * options.degree;
    block.of[j] = {static_cast<double>(sums.rows()), as<double>(sums.sum(sums.ones(), k)),
                   as<double>(sums.sum(k, k)), tally.skipped.values[j]};
  }
  return block;
}

}  // namespace

void Tally::append(Tally later) {
  sums.append(std::move(later.sums));
  if (as_doubles && later.as_doubles)
    as_doubles = std::move(*as_doubles) + std::move(*later.as_doubles);
  else
    as_doubles.reset();
  sample.append(std::move(later.sample), lines);
  worst.append(std::move(later.worst), lines);
  ambiguities.merge(later.ambiguities, lines);
  defect = later.defect;
  defect.line += lines;
  skipped.merge(later.skipped, lines);
  for (std::size_t age = later.last_rows.size(); age != 0; --age) {
    const RowText& row = later.last_rows[age - 1];
    last_rows.push() = {row.text, row.line + lines};
  }
  lines += later.lines;
}

table::Defect Tally::final_problem(const table::Layout& layout, const TableOptions& options) const {
  if (defect) return defect;
  if (const table::Defect ambiguity = ambiguities.settle(layout.data.separator)) return ambiguity;
  if (sums.plain.rows() == 0) return table::DefectCause::no_rows;
  if (sums.weighted && sums.weighted->rows() == 0) return table::DefectCause::every_weight_is_zero;
  if (const table::Defect found = table::summary_at_top(layout)) return found;
  table::Recent<table::Cursor> last;
  for (std::size_t age = last_rows.size(); age != 0; --age) {
    const auto& [text, line] = last_rows[age - 1];
    last.push() = {text.data(), text.data() + text.size(), layout.data.separator, line};
  }
  return table::summary_at_ends(layout, chosen_columns(*this, layout.chosen.size(), options), last,
                                ambiguities.summaries);
}

Tallier::Tallier(const table::Layout& layout, const TableOptions& options)
    : layout_(&layout),
      options_(&options),
      plain_(layout),
      sums_(layout.chosen.size() - 1, options.degree, options.as, layout.weighting) {
  if (options.also_as_doubles)
    double_sums_.emplace(layout.chosen.size() - 1, options.degree, ReadAs::binary64,
                         layout.weighting);
  if (options.worst_rows != 0) residuals_.emplace(options, layout.weighting);
}

Tally Tallier::operator()(std::string_view text, std::uint64_t offset, std::uint64_t sample_bar,
                          std::size_t lines_before) {
  const char *const begin = text.data(), *const end = begin + text.size();
  table::RowReader reader(*layout_, {begin, end, layout_->data.separator}, lines_before);
  const std::span<const Decimal> row(reader.values, layout_->read.size());
  RowSample sample(options_->sample_rows, sample_bar);
  WorstRows worst(options_->worst_rows);
  bool fits_doubles = double_sums_.has_value();
  DecimalSums* const as_written = double_sums_ || residuals_ ? nullptr : sums_.as_written();
  while (read_next_row(reader)) {
    if (const std::size_t stop = sums_.add(row, end); stop != row.size()) {
      reader.defect = {why_not_rounded(stop, *layout_, options_->as), reader.ambiguities.last_line,
                       layout_->read[stop] + 1};
      break;
    }
    fits_doubles = fits_doubles && double_sums_->add(row, end) == row.size();
    const std::uint64_t key =
        RowSample::key(offset + static_cast<std::uint64_t>(reader.row_start - begin));
    if (sample.wants(key))
      sample.add(key, rounded_row(row, *layout_, end, reader.ambiguities.last_line));
    if (residuals_) residuals_->offer(row, end, reader.ambiguities.last_line, worst);
    if (as_written != nullptr) plain_.add(reader, *as_written, sample, begin, offset);
  }

  Tally tally{sums_.take(),       {},
              std::move(sample),  std::move(worst),
              reader.ambiguities, reader.defect,
              reader.skipped,     last_rows_of(reader)};
  if (double_sums_) tally.as_doubles = std::move(double_sums_->take().fitted());
  if (!fits_doubles) tally.as_doubles.reset();
  tally.lines = (reader.defect ? reader.defect.line : reader.cursor.line) - 1;
  if (reader.defect) tally.unread = {reader.row_start, end};
  return tally;
}

}  // namespace lsqed::runtime
