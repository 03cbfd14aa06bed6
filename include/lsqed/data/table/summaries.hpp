#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/ambiguities.hpp>
#include <lsqed/data/table/categories.hpp>
#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/evidence.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/recent.hpp>
#include <lsqed/data/table/rows.hpp>
#include <lsqed/data/table/words.hpp>

// Finds totals, subtotals and means among the rows. A table that has any shows one near its top or
// its end, so only those rows are read again, and the rest cost nothing.

namespace lsqed::table {

inline constexpr std::size_t top_rows = 200;
inline constexpr std::ptrdiff_t top_bytes = 8'192;
inline constexpr std::size_t footer_rows = 10;

namespace detail {

// A total is expected in the last row. Elsewhere it must leave less to chance.
inline constexpr EvidenceNeeded expected{}, inner_row{4, 50}, first_row{6, 50};

/// Copies the row that the reader has just read.
constexpr void copy_figures(const RowReader& reader, const Layout& layout, Figures& row) {
  for (std::size_t j = 0; j < layout.chosen.size(); ++j) row.of[j] = figure_of(reader.values[j]);
  row.line = reader.ambiguities.last_line;
  row.label = {};
  row.kind = reader.label;
  row.hinted = row.kind != Label::other;
  if (!layout.labelled && layout.least_fields <= layout.chosen.size()) return;
  Cursor cursor{reader.row_start, reader.cursor.end, reader.cursor.separator};
  cursor.read_row([&](std::size_t column, const TextField& field) {
    if (column == 0 && layout.labelled) row.label = field.text;
    const bool words = !field.text.empty() && (is_letter(field.text[0]) || !is_number(field.text));
    row.hinted = row.hinted || (words && hints_at_summary(field.text));
  });
}

/// Follows groups of rows, each closed by rows whose labels hint at a summary of it.
class Groups {
 public:
  constexpr Groups(std::size_t columns, double tolerance)
      : columns_(columns), group_(columns, tolerance) {}

  constexpr void add(const Figures& row, const Skipped& skipped) {
    if (!closes(row)) {
      if (closed_) open();
      if (group_.rows() == 0) first_label_ = row.label;
      group_.add(row);
    } else if (!closed_ || !confirmed_) {
      for (std::size_t j = 0; j < columns_; ++j)
        group_.of[j].dropped = skipped.values[j].since(dropped_before_[j]);
      judge(row);
    }
    last_label_ = row.label;
  }

  /// A label such as "Average" is a category unless the arithmetic agrees more often than not.
  constexpr std::size_t summary_line() const { return 2 * agreed_ > judged_ ? line_ : 0; }

 private:
  /// "East Total" or "Ost Ergebnis" below "Ost", or no label below labels.
  constexpr bool closes(const Figures& row) const {
    if (row.hinted) return true;
    if (row.label.empty()) return !last_label_.empty() && group_.rows() >= 2 && !closed_;
    const std::size_t size = first_label_.size();
    if (size == 0 || row.label.size() <= size) return false;
    return (row.label.starts_with(first_label_) && row.label[size] == ' ') ||
           (row.label.ends_with(first_label_) && row.label[row.label.size() - size - 1] == ' ');
  }

  constexpr void judge(const Figures& row) {
    if (!closed_ && group_.rows() >= 2) ++judged_;
    closed_ = true;
    confirmed_ = group_.confirms(row);
    if (!confirmed_) return;
    if (agreed_ == 0) line_ = row.line;
    ++agreed_;
  }

  constexpr void open() {
    for (std::size_t j = 0; j < columns_; ++j) {
      dropped_before_[j].merge(group_.of[j].dropped);
      group_.of[j] = {};
    }
    closed_ = false;
  }

  std::size_t columns_;
  RowBlock group_;
  DroppedValues dropped_before_[max_features + 1]{};
  std::string_view first_label_, last_label_;
  bool closed_ = false, confirmed_ = false;
  std::size_t judged_ = 0, agreed_ = 0, line_ = 0;
};

/// Whether the row of that age sums up `body`, which ends with the row of age `cut`.
constexpr bool sums_up(const RowBlock& body, const Recent<Figures>& rows, std::size_t age,
                       std::size_t cut) {
  const Figures& row = rows[age];
  if (body.has_total(row, rows, cut, cut == 1 ? expected : inner_row))
    return age == 0 || body.falls_back(row, rows[age - 1]);
  return body.has_mean(row) &&
         (body.is_finer(row, rows, cut) || (age != 0 && body.has_deviation(rows[age - 1])) ||
          (age + 1 != cut && body.has_deviation(rows[age + 1])));
}

constexpr bool heads(const Figures& first, const RowBlock& rest, const Recent<Figures>& rows) {
  return rest.has_total(first, rows, 0, first.hinted ? expected : first_row);
}

constexpr Defect summary_at(std::size_t line) {
  return line == 0 ? Defect() : Defect(DefectCause::totals_row, line);
}

/// Reads the next row, if it is among the first.
constexpr bool next_at_top(RowReader& reader, const Layout& layout, std::size_t row) {
  return row < top_rows && reader.next() && reader.cursor.at - layout.data.at <= top_bytes;
}

constexpr bool total_is_a_category(const Layout& layout) {
  RowReader reader(layout, layout.data);
  TotalRows totals(layout.chosen.size());
  Figures row{};
  for (std::size_t i = 0; next_at_top(reader, layout, i); ++i) {
    copy_figures(reader, layout, row);
    totals.add(row);
  }
  return totals.are_a_category();
}

/// The line of a row that its label condemns, though the arithmetic may not; or 0.
constexpr std::size_t labelled_line(const Layout& layout, RowBlock body, const Figures& first,
                                    const Figures& last, const Summaries& labels) {
  const LineCount& totals = labels.totals;
  const bool at_an_end = totals.first == first.line || totals.first == last.line;
  if (totals.count != 0 && ((totals.count == 1 && at_an_end) || !total_is_a_category(layout)))
    return totals.first;
  if (labels.means != 1 || last.kind == Label::other || last.kind == Label::total) return 0;
  body.add(last, -1);
  return last.kind == Label::average && body.rows() >= 2 && body.is_far_from(last) ? 0 : last.line;
}

}  // namespace detail

/// A summary among the first rows of a table, of the rows above it or of those below the first.
constexpr Defect summary_at_top(const Layout& layout) {
  if (layout.format.keep_totals) return {};
  const std::size_t columns = layout.chosen.size();
  RowReader reader(layout, layout.data);
  detail::Groups groups(columns, decimal_tolerance);
  RowBlock above(columns, decimal_tolerance), below_first(columns, decimal_tolerance);
  Recent<Figures> rows;
  Figures first{};
  bool after_total = false;
  for (std::size_t i = 0; detail::next_at_top(reader, layout, i); ++i) {
    Figures& row = rows.push();
    detail::copy_figures(reader, layout, row);
    if (after_total && above.falls_back(rows[1], row)) return detail::summary_at(rows[1].line);
    for (std::size_t j = 0; j < columns && reader.skipped.dropped != 0; ++j) {
      above.of[j].dropped = reader.skipped.values[j];
      below_first.of[j].dropped = reader.skipped.values[j];
    }
    after_total = above.has_total(row, rows, 1, detail::inner_row);
    above.add(row);
    groups.add(row, reader.skipped);
    if (i == 0)
      detail::copy_figures(reader, layout, first);
    else
      below_first.add(row);
    if (detail::heads(first, below_first, rows)) return detail::summary_at(first.line);
  }
  return detail::summary_at(groups.summary_line());
}

/// A summary of the whole table in its first row, or among its last. `body` has all the rows.
constexpr Defect summary_at_ends(const Layout& layout, RowBlock body, const Recent<Cursor>& last,
                                 const Summaries& labels) {
  if (layout.format.keep_totals) return {};
  const auto read = [&](const Cursor& from, Figures& row) {
    RowReader reader(layout, from);
    if (reader.next()) detail::copy_figures(reader, layout, row);
  };
  Recent<Figures> rows;
  for (std::size_t age = last.size(); age != 0; --age) read(last[age - 1], rows.push());
  Figures first{};
  read(layout.data, first);
  if (const std::size_t line = detail::labelled_line(layout, body, first, rows[0], labels))
    return detail::summary_at(line);
  body.add(first, -1);
  if (detail::heads(first, body, rows)) return detail::summary_at(first.line);
  body.add(first);

  constexpr std::size_t most_labels = 3;  // Any more, and they are categories.
  constexpr double many_rows = 50;
  for (std::size_t cut = 1; cut <= footer_rows && cut + 2 <= rows.size(); ++cut) {
    body.add(rows[cut - 1], -1);
    // The last of several large groups' subtotals.
    if (cut == 1 && body.rows() >= many_rows && rows[0].hinted && body.is_dwarfed_by(rows[0]))
      return detail::summary_at(rows[0].line);
    for (std::size_t age = 0; age < cut; ++age) {
      const bool confirmed =
          rows[age].hinted && labels.means <= most_labels && body.confirms(rows[age]);
      if (confirmed || detail::sums_up(body, rows, age, cut))
        return detail::summary_at(rows[age].line);
    }
  }
  return {};
}

}  // namespace lsqed::table
