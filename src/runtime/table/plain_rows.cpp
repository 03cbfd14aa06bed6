#include "runtime/table/plain_rows.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <span>

namespace lsqed::runtime {
namespace {

constexpr std::size_t most_batch_rows = most_scanned_rows;
constexpr std::size_t most_batch_bytes = table::max_row_bytes / 4;
constexpr std::size_t longest_pause = 1024;

/// How many rows, from the first, pass a test.
std::size_t rows_where(std::size_t rows, auto test) {
  std::size_t row = 0;
  while (row < rows && test(row)) ++row;
  return row;
}

/// Lists the two quotes of each field, as the ends around its text, up to a field that has none.
std::size_t list_quotes(const FieldColumn& column, std::size_t rows,
                        std::span<std::int32_t> quotes) {
  return rows_where(rows, [&](std::size_t row) {
    quotes[2 * row] = static_cast<std::int32_t>(column.first(row) - column.text);
    quotes[2 * row + 1] = static_cast<std::int32_t>(column.stop(row) - column.text) - 1;
    return *column.first(row) == '"';
  });
}

/// Reads a field that the vector loop could not, such as one with an exponent or blanks.
bool read_number(const char* first, const char* stop, char point, ShortDecimal& number) {
  Decimal value{};
  if (table::parse_number(table::trimmed(first, stop), value, point) != DecimalStatus::ok)
    return false;
  number = {value.significand, value.exponent, value.negative, value.point != 0};
  return value.digits <= Decimal::short_digits;
}

/// How many of the numbers, from the first, would leave the reader's ambiguities as they are.
std::size_t unambiguous_count(std::span<const ShortDecimal> numbers, Shapes shapes,
                              const FieldColumn& column, const table::RowReader& reader) {
  const bool plain_is_news = reader.would_note(false), doubt_is_news = reader.would_note(true);
  if (!plain_is_news && !doubt_is_news) return numbers.size();
  if (plain_is_news ? !shapes.may_have_point() : !shapes.may_have_places(3)) return numbers.size();
  return rows_where(numbers.size(), [&](std::size_t row) {
    const ShortDecimal& number = numbers[row];
    if ((number.exponent != -3 && !plain_is_news) || !number.has_point) return true;
    const std::string_view text = table::trimmed(column.first(row), column.stop(row));
    const char* const end = std::to_address(text.end());
    bool negative = false;
    const char* const digits = detail::scan_sign(std::to_address(text.begin()), end, negative);
    const bool in_doubt =
        table::could_be_thousands(digits, end, number.exponent, reader.bare_point());
    return !(in_doubt ? doubt_is_news : plain_is_news);
  });
}

/// Stages a chosen column, and returns for how many of the rows it could. Its loops run faster
/// with registers of their own.
[[gnu::noinline]] std::size_t stage_column(const Scan& scan, const FieldColumn& column,
                                           std::size_t rows, const table::RowReader& reader,
                                           table::MissingCodes missing, DecimalSums& sums,
                                           std::size_t slot) {
  std::array<ShortDecimal, most_batch_rows> numbers;
  const char point = reader.bare_point();
  const Shapes shapes = scan.read_numbers(column, rows, point, numbers.data());
  std::size_t read = rows;
  if (shapes.has_unread()) {
    read = rows_where(rows, [&](std::size_t row) {
      return numbers[row].exponent != unread_exponent ||
             read_number(column.first(row), column.stop(row), point, numbers[row]);
    });
  }
  if (!missing.empty()) {
    read = rows_where(read, [&](std::size_t row) {
      const ShortDecimal& number = numbers[row];
      return !table::is_coded(missing, number.significand, number.exponent, number.negative);
    });
  }
  read = unambiguous_count({numbers.data(), read}, shapes, column, reader);
  return sums.stage(slot, {numbers.data(), read});
}

/// The same, for a column of dates, times or truth values.
std::size_t stage_converted(const FieldColumn& column, std::size_t rows,
                            const table::Layout& layout, DecimalSums& sums, std::size_t slot) {
  std::array<ShortDecimal, most_batch_rows> numbers;
  const std::size_t read = rows_where(rows, [&](std::size_t row) {
    Decimal value{};
    const std::string_view text = table::trimmed(column.first(row), column.stop(row));
    const table::DefectCause cause = table::read_field_value(text, slot, layout, value);
    numbers[row] = {value.significand, value.exponent, value.negative, false};
    return cause == table::DefectCause::none;
  });
  return sums.stage(slot, {numbers.data(), read});
}

/// How many of the rows have nothing in a column, which was not chosen, to show they are not data.
[[gnu::flatten, gnu::noinline]] std::size_t pass_column(const FieldColumn& column, std::size_t rows,
                                                        char separator) {
  return rows_where(rows, [&](std::size_t row) {
    const int inset = *column.first(row) == '"' ? 1 : 0;
    const std::string_view text =
        table::trimmed(column.first(row) + inset, column.stop(row) - inset);
    if (text.empty()) return separator != ' ';
    return text[0] != '#' && text[0] != '`' && table::label_of(text) == table::Label::other;
  });
}

}  // namespace

PlainRows::PlainRows(const table::Layout& layout) : layout_(&layout) {
  for (std::size_t j = 0; j < layout.least_fields; ++j)
    if (!std::ranges::contains(layout.read, j)) passed_.push_back(j);
}

void PlainRows::add(table::RowReader& reader, DecimalSums& sums, const RowSample& sample,
                    const char* begin, std::uint64_t offset) {
  if (scan_.find_ends == nullptr || reader.bare_point() == 0 || reader.has_lines_to_skip()) return;
  if (reader.cursor.at - begin < scan_margin) return;
  ++paused_;
  if (paused_ <= pause_) return;
  std::size_t added = 0;
  for (std::size_t rows = 1; rows != 0; added += rows) {
    rows = add_batch(reader, sums, sample,
                     offset + static_cast<std::uint64_t>(reader.cursor.at - begin));
    batch_rows_ = std::clamp(std::max(2 * rows, batch_rows_ / 2), std::size_t{2}, most_batch_rows);
  }
  pause_ = added < 4 ? std::min(2 * pause_ + 1, longest_pause) : 0;
  paused_ = 0;
}

std::size_t PlainRows::add_batch(table::RowReader& reader, DecimalSums& sums,
                                 const RowSample& sample, std::uint64_t offset) {
  const char* const text = reader.cursor.at;
  const std::ptrdiff_t left = reader.cursor.end - text - scan_margin;
  if (left <= 0) return 0;
  // The row before says how long rows are, and how they end.
  const std::size_t most_rows = std::min(batch_rows_, sums.room());
  const auto row_bytes = static_cast<std::size_t>(text - reader.row_start);
  const std::size_t bytes = std::min(
      {(most_rows + 1) * row_bytes + 32, most_batch_bytes, static_cast<std::size_t>(left)});
  const bool crlf = text[-2] == '\r';
  const std::size_t stride = layout_->least_fields + (crlf ? 1 : 0);

  ends_.resize(std::max(ends_.size(), 1 + bytes + 2 * scan_margin));
  ends_[0] = -1;
  const std::size_t found = scan_.find_ends({text, bytes}, reader.cursor.separator, &ends_[1]);
  const auto column = [&](std::size_t j) { return FieldColumn{text, &ends_[1 + j], stride}; };

  std::size_t rows = std::min(found / stride, most_rows);
  for (std::size_t j = 0; j < stride; ++j) {
    const std::size_t after = stride - 1 - j;
    const char usual = after > (crlf ? 1U : 0U) ? reader.cursor.separator : "\n\r"[after];
    rows = rows_where(rows, [&](std::size_t row) { return *column(j).stop(row) == usual; });
  }
  if (crlf) {
    const FieldColumn between = column(stride - 1);
    rows =
        rows_where(rows, [&](std::size_t row) { return between.first(row) == between.stop(row); });
  }
  if (sample.bar() != 0) {
    rows = rows_where(rows, [&](std::size_t row) {
      return !sample.wants(
          RowSample::key(offset + static_cast<std::uint64_t>(column(0).first(row) - text)));
    });
  }
  for (const std::size_t j : passed_) rows = pass_column(column(j), rows, reader.cursor.separator);
  std::array<std::int32_t, 2 * most_batch_rows> quotes;
  for (std::size_t slot = 0; slot < layout_->read.size() && rows != 0; ++slot) {
    FieldColumn fields = column(layout_->read[slot]);
    // Among bare numbers, one in quotes just fails to be read.
    if (*fields.first(0) == '"') {
      rows = list_quotes(fields, rows, quotes);
      fields = {text, &quotes[1], 2};
    }
    rows = layout_->notations[slot] == table::Notation::number
               ? stage_column(scan_, fields, rows, reader, layout_->missing(), sums, slot)
               : stage_converted(fields, rows, *layout_, sums, slot);
  }

  if (rows == 0) return 0;
  sums.end_rows(rows);
  reader.pass_rows(rows, [&](std::size_t row) { return column(0).first(row); });
  return rows;
}

}  // namespace lsqed::runtime
