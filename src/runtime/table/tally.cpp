#include "runtime/table/tally.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include <lsqed/data/table/rows.hpp>

namespace lsqed::runtime {
namespace {

SampleRow rounded_row(std::span<const Decimal> row, const char* end) {
  SampleRow result{{}, nearest_to_decimal<double>(row.back(), end)};
  for (const Decimal& value : row.first(row.size() - 1))
    result.x.push_back(nearest_to_decimal<double>(value, end));
  return result;
}

}  // namespace

void Tally::append(Tally later) {
  moments = std::move(moments) + std::move(later.moments);
  if (as_doubles && later.as_doubles)
    as_doubles = std::move(*as_doubles) + std::move(*later.as_doubles);
  else
    as_doubles.reset();
  sample.append(std::move(later.sample));
  doubts.merge(later.doubts, lines);
  problem = later.problem;
  problem.line += lines;
  if (first_row.empty()) first_row = std::move(later.first_row);
  if (!later.last_row.empty()) last_row = std::move(later.last_row);
  dropped += later.dropped;
  lines += later.lines;
}

Tallier::Tallier(const table::Layout& layout, const TableOptions& options)
    : layout_(&layout),
      options_(&options),
      plain_(layout),
      sums_(layout.chosen.size() - 1, options.degree, options.as) {
  if (options.also_as_doubles)
    double_sums_.emplace(layout.chosen.size() - 1, options.degree, ReadAs::binary64);
}

// Flattened, so that the loop over the bytes of a row has no calls in it.
[[gnu::flatten]] Tally Tallier::operator()(std::string_view text, std::uint64_t offset,
                                           std::uint64_t sample_bar) {
  const char *const begin = text.data(), *const end = begin + text.size();
  table::RowReader reader(*layout_, {begin, end, layout_->data.separator},
                          {options_->drop_missing, options_->decimal_mark});
  const std::span<const Decimal> row(reader.values, layout_->chosen.size());
  Sample sample(options_->sample_rows, sample_bar);
  std::vector<Decimal> first_row;
  const char* last_start = nullptr;
  bool fits_doubles = double_sums_.has_value();
  DecimalSums* const as_written = double_sums_ ? nullptr : sums_.as_written();
  while (reader.next()) {
    if (const std::size_t stop = sums_.add(row, end); stop != row.size()) {
      reader.problem = {table::Cause::number_out_of_range, reader.doubts.last_line,
                        layout_->chosen[stop] + 1};
      break;
    }
    fits_doubles = fits_doubles && double_sums_->add(row, end) == row.size();
    if (last_start == nullptr) first_row.assign(row.begin(), row.end());
    const std::uint64_t key =
        Sample::key(offset + static_cast<std::uint64_t>(reader.row_start - begin));
    if (sample.wants(key)) sample.add(key, rounded_row(row, end));
    if (as_written != nullptr) plain_.add(reader, *as_written, sample, begin, offset);
    last_start = reader.row_start;
  }

  Tally tally{sums_.take(),        {}, std::move(sample), reader.doubts, reader.problem,
              std::move(first_row)};
  if (double_sums_) tally.as_doubles = double_sums_->take();
  if (!fits_doubles) tally.as_doubles.reset();
  tally.dropped = reader.dropped;
  tally.lines = (reader.problem ? reader.problem.line : reader.cursor.line) - 1;
  if (reader.problem) tally.unread = {reader.row_start, end};
  if (last_start != nullptr) tally.last_row = read_again(last_start, end);
  return tally;
}

/// Cheaper than copying every row in case it proves to be the last.
[[gnu::noinline]] std::vector<Decimal> Tallier::read_again(const char* row, const char* end) const {
  table::RowReader reader(*layout_, {row, end, layout_->data.separator},
                          {false, options_->decimal_mark});
  reader.next();
  return {reader.values, reader.values + layout_->chosen.size()};
}

}  // namespace lsqed::runtime
