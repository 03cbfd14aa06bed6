#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/ambiguities.hpp>
#include <lsqed/data/table/comments.hpp>
#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/lines.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/notes.hpp>
#include <lsqed/data/table/oddities.hpp>
#include <lsqed/data/table/recent.hpp>
#include <lsqed/data/table/skipped.hpp>
#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/decimal.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed::table {

/// Reads the chosen columns of one row after another. What few rows need is kept out of line, for a
/// caller that flattens `next`.
class RowReader {
 public:
  Cursor cursor;
  const char* row_start = nullptr;     ///< Of the row being read, or that was refused.
  Decimal values[max_features + 2]{};  ///< Of the row just read: x, y, then any weight.
  Label label = Label::other;          ///< The surest sign of a summary in its other fields.
  Defect defect;
  Ambiguities ambiguities;
  Skipped skipped;
  Recent<RowStart> recent;

  /// `from` is at the start of a row, and its lines are counted after `lines_before` others. If
  /// that is `no_line`, for not known, the lines that the user listed are read like the rest.
  constexpr RowReader(const Layout& layout, const Cursor& from, std::size_t lines_before = 0)
      : cursor(from),
        layout_(&layout),
        least_fields_(layout.least_fields),
        most_fields_(layout.absent == dynamic ? layout.most_fields : layout.absent),
        lines_before_(lines_before),
        next_listed_(lines_before == no_line || layout.format.skip.empty() ? no_line : 0),
        has_codes_(!layout.missing().empty()),
        decimal_mark_(layout.format.decimal_mark),
        point_(decimal_mark_ == ',' && from.separator != ',' ? ',' : '.'),
        direct_(decimal_mark_ == 0 || decimal_mark_ == point_),
        weighted_(layout.weighting != Weighting::none),
        count_(layout.read.size()) {
    for (std::size_t slot = 0; slot < count_; ++slot) {
      std::size_t i = slot;
      for (; i != 0 && wanted_[i - 1].column > layout.read[slot]; --i)
        wanted_[i] = Wanted(wanted_[i - 1]);
      wanted_[i] = {layout.read[slot], slot, direct_ && layout.notations[slot] == Notation::number};
    }
    wanted_[count_].column = dynamic;
  }

  /// False at the end of the text, or at a defect.
  constexpr bool next() {
    while (cursor.at != cursor.end) {
      row_start = cursor.at;
      const char first = *cursor.at;
      if (cursor.line >= next_listed_ && at_listed_line())
        skip_listed_line();
      else if ((first == '#' || first == '`' || first == ' ' || first == '\t') && at_comment())
        skip_comment();
      else if (read_row())
        return true;
      if (defect.cause != DefectCause::none) return false;
    }
    return false;
  }

  // For a caller that reads some rows by a short cut.

  /// Whether a line that the user listed may be ahead.
  constexpr bool has_lines_to_skip() const { return next_listed_ != no_line; }

  /// The decimal mark that a bare number is tried with, or 0 where none can be.
  constexpr char bare_point() const { return direct_ ? point_ : '\0'; }

  /// Whether a number with that mark would add to the ambiguities.
  constexpr bool would_note(bool could_be_thousands) const {
    const Ambiguities::Mark& mark = point_ == '.' ? ambiguities.point : ambiguities.comma;
    return decimal_mark_ == 0 && (could_be_thousands ? !mark.either : !mark.decimal);
  }

  /// Moves on over rows of one line each. Row i starts at `start_of(i)`.
  constexpr void pass_rows(std::size_t count, auto start_of) {
    for (std::size_t i = count > recent_rows ? count - recent_rows : 0; i < count; ++i)
      recent.push() = {start_of(i), cursor.line + i};
    row_start = start_of(count - 1);
    cursor.at = start_of(count);
    cursor.line += count;
    ambiguities.note_row(cursor.line - 1, Label::other);
  }

 private:
  struct Wanted {
    std::size_t column, slot;
    bool direct;  ///< Whether to try it as a bare number.
  };

  constexpr bool read_row() {
    const std::size_t line = cursor.line;
    const Wanted* wanted = wanted_;
    Oddities odd;
    std::size_t column = 0;
    After after = After::field;
    for (; after == After::field; ++column) {
      if (column != wanted->column) {
        after = pass_field(column, line, odd);
        continue;
      }
      // Nearly every field is a bare number, which one pass reads and delimits.
      Decimal& value = values[wanted->slot];
      const char* const start = cursor.at;
      const bool scanned =
          wanted->direct && scan_decimal(cursor.at, cursor.end, point_, value) == DecimalStatus::ok;
      const char* const stop = cursor.at;
      const bool usable = scanned && stop[-1] != ',' && !(has_codes_ && may_be_coded(value));
      after = usable ? cursor.finish_field() : After::other_text;
      if (after == After::other_text) {
        cursor.at = start;
        after = read_value(wanted->slot, column, line, odd);
      } else if (value.point != 0 && decimal_mark_ == 0) {
        ambiguities.note(value, stop, line, column + 1);
      }
      for (++wanted; wanted->column == column; ++wanted) values[wanted->slot] = value;
    }
    if (after != After::end_of_row || column < least_fields_ || defect.cause != DefectCause::none ||
        static_cast<std::size_t>(cursor.at - row_start) > max_row_bytes) {
      judge_odd_row({row_text(), line, column, after}, odd);
      return false;
    }
    if (weighted_ && refuses_weight(line)) return false;
    if (odd.has_note) skipped.row_notes.add(line);
    label = odd.label;
    ambiguities.note_row(line, label);
    recent.push() = {row_start, line};
    return true;
  }

  constexpr bool refuses_weight(std::size_t line) {
    const Decimal& value = values[count_ - 1];
    const std::size_t column = layout_->read[count_ - 1] + 1;
    if (layout_->weighting == Weighting::sigma && (value.negative || value.digits == 0))
      defect = {DefectCause::uncertainty_not_above_zero, line, column};
    else if (value.negative && value.digits != 0)
      defect = {DefectCause::negative_weight, line, column};
    return defect.cause != DefectCause::none;
  }

  constexpr bool may_be_coded(const Decimal& value) const {
    return value.digits > Decimal::short_digits ||
           is_coded(layout_->missing(), value.significand, value.exponent, value.negative);
  }

  /// A field that is not wanted matters only if it shows that the row is not data.
  constexpr After pass_field(std::size_t column, std::size_t line, Oddities& odd) {
    TextField field;
    const After after = cursor.read_field(field);
    if (field.text.empty()) {
      ++odd.empty;
      return after;
    }
    const Label own = label_of(field.text);
    if (own > odd.label) odd.label = own;
    if (column >= most_fields_ && !odd.has_note &&
        defect.cause != DefectCause::row_has_too_many_fields) {
      odd.has_note = is_note(field.text, column);
      if (!odd.has_note)
        defect = {DefectCause::row_has_too_many_fields, line, column + 1, field.text};
    }
    if (own == Label::grand_total && !layout_->format.keep_totals)
      defect = {DefectCause::totals_row, line, column + 1, field.text};
    return after;
  }

  /// Of a field past the last column.
  [[gnu::noinline]] constexpr bool is_note(std::string_view text, std::size_t column) const {
    if (column == layout_->absent) return !is_number(text);
    return starts_note(text, {row_start, cursor.end, cursor.separator}, *layout_);
  }

  constexpr After read_value(std::size_t slot, std::size_t column, std::size_t line,
                             Oddities& odd) {
    TextField field;
    const After after = cursor.read_field(field);
    Decimal& value = values[slot];
    const DefectCause cause = read_field_value(field.text, slot, *layout_, value);
    if (cause == DefectCause::none) {
      if (value.point == 0 || decimal_mark_ != 0) return after;
      ambiguities.note(value, field.text.data() + field.text.size(), line, column + 1);
      if (value.point != cursor.separator) point_ = value.point;
      return after;
    }
    odd.empty += field.text.empty() ? 1U : 0U;
    value.digits = unread;
    const bool worse =
        defect.cause == DefectCause::missing_value && cause != DefectCause::missing_value;
    if (!defect || worse) defect = {cause, line, column + 1, field.text};
    return after;
  }

  constexpr std::string_view row_text() const {
    return {row_start, static_cast<std::size_t>(cursor.at - row_start)};
  }

  /// Leaves no defect for a row that is passed over, and otherwise the deepest cause.
  [[gnu::noinline]] constexpr void judge_odd_row(const OddRow& row, const Oddities& odd) {
    const RowTreatment treatment = treatment_of(row, odd, *layout_, defect);
    if (treatment == RowTreatment::refused) return;
    defect = {};
    if (treatment == RowTreatment::rule) skipped.rules.add(row.line);
    if (treatment == RowTreatment::note) {
      skipped.notes.add(row.line);
      if (!ambiguities.first_note)
        ambiguities.first_note = {DefectCause::note_among_the_rows, row.line, 0, row.first_line()};
    }
    if (treatment != RowTreatment::dropped) return;
    ++skipped.dropped;
    for (std::size_t j = 0; j < layout_->chosen.size(); ++j)
      if (values[j].digits != unread) skipped.values[j].add(values[j]);
  }

  [[gnu::noinline]] constexpr bool at_listed_line() {
    const std::size_t next = LineList(layout_->format.skip).first_from(cursor.line + lines_before_);
    next_listed_ = next == no_line ? no_line : next - lines_before_;
    return next_listed_ == cursor.line;
  }

  constexpr void skip_listed_line() {
    skipped.listed.add(cursor.line);
    cursor.take_line();
  }

  constexpr bool at_comment() const {
    if (!cursor.at_comment()) return false;
    TextField first;
    if (has_codes_) Cursor(cursor).read_field(first);
    return first.text.empty() || !is_coded(layout_->missing(), first.text);
  }

  [[gnu::noinline]] constexpr void skip_comment() {
    const std::size_t line = cursor.line;
    const Comment comment = judge_comment(cursor.take_line(), line, *layout_);
    defect = comment.defect;
    skipped.commented += comment.is_row ? 1U : 0U;
  }

  static constexpr int unread = -1;  ///< For the digits of a value that is missing.

  const Layout* layout_;
  std::size_t least_fields_, most_fields_;
  std::size_t lines_before_;
  std::size_t next_listed_;  ///< No line before this one is to be skipped.
  bool has_codes_;
  char decimal_mark_;
  char point_;   ///< The mark to try first.
  bool direct_;  ///< False when no bare field can hold the mark that was asked for.
  bool weighted_;
  std::size_t count_;
  Wanted wanted_[max_features + 3]{};  ///< By column, then a sentinel.
};

}  // namespace lsqed::table
