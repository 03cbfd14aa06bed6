#pragma once

#include <cstddef>

#include <lsqed/data/table/comments.hpp>
#include <lsqed/data/table/doubts.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/problem.hpp>
#include <lsqed/data/table/recent.hpp>
#include <lsqed/data/table/skipped.hpp>
#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/decimal.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed::table {

struct RowOptions {
  bool drop_missing = false;
  char decimal_mark = 0;  ///< '.' or ',', or 0 to tell from the numbers.
};

/// Reads the chosen columns of one row after another.
class RowReader {
 public:
  Cursor cursor;
  const char* row_start = nullptr;     ///< Of the row being read, or that was refused.
  Decimal values[max_features + 2]{};  ///< Of the row just read: x, y, then any weight.
  Problem problem;
  Doubts doubts;
  Skipped skipped;
  Recent<RowStart> recent;

  /// `from` is at the start of a row.
  constexpr RowReader(const Layout& layout, const Cursor& from, const RowOptions& options = {})
      : cursor(from),
        layout_(&layout),
        least_fields_(layout.least_fields),
        most_fields_(layout.most_fields),
        has_codes_(!layout.missing.empty()),
        options_(options),
        point_(options.decimal_mark == ',' && from.separator != ',' ? ',' : '.'),
        direct_(options.decimal_mark == 0 || options.decimal_mark == point_),
        weighted_(layout.weighting != Weighting::none),
        count_(layout.read.size()) {
    for (std::size_t slot = 0; slot < count_; ++slot) {
      std::size_t i = slot;
      for (; i != 0 && wanted_[i - 1].column > layout.read[slot]; --i)
        wanted_[i] = Wanted(wanted_[i - 1]);
      wanted_[i] = {layout.read[slot], slot};
    }
    wanted_[count_].column = dynamic;
  }

  /// False at the end of the text, or at a problem.
  constexpr bool next() {
    while (cursor.at != cursor.end) {
      row_start = cursor.at;
      const char first = *cursor.at;
      if ((first == '#' || first == '`' || first == ' ' || first == '\t') && at_comment())
        skip_comment();
      else if (read_row())
        return true;
      if (problem.cause != Cause::none) return false;
    }
    return false;
  }

  // For a caller that reads some rows by a short cut.

  /// The decimal mark that a bare number is tried with, or 0 where none can be.
  constexpr char bare_point() const { return direct_ ? point_ : '\0'; }

  /// Whether a number with that mark would add to the doubts.
  constexpr bool would_note(bool could_be_thousands) const {
    const Doubts::Mark& mark = point_ == '.' ? doubts.point : doubts.comma;
    return options_.decimal_mark == 0 && (could_be_thousands ? !mark.either : !mark.decimal);
  }

  /// Moves on over rows of one line each. Row i starts at `start_of(i)`.
  constexpr void pass_rows(std::size_t count, auto start_of) {
    for (std::size_t i = count > recent_rows ? count - recent_rows : 0; i < count; ++i)
      recent.push() = {start_of(i), cursor.line + i};
    row_start = start_of(count - 1);
    cursor.at = start_of(count);
    cursor.line += count;
    doubts.note_row(cursor.line - 1, false);
  }

 private:
  struct Wanted {
    std::size_t column, slot;
  };

  /// What is odd about the row being read.
  struct Oddities {
    std::size_t empty = 0;  ///< Empty fields.
    bool summary = false;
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
          direct_ && scan_decimal(cursor.at, cursor.end, point_, value) == DecimalStatus::ok;
      const char* const stop = cursor.at;
      const bool usable = scanned && stop[-1] != ',' && !(has_codes_ && may_be_coded(value));
      after = usable ? cursor.finish_field() : After::other_text;
      if (after == After::other_text) {
        cursor.at = start;
        after = read_value(value, column, line, odd);
      } else if (value.point != 0 && options_.decimal_mark == 0) {
        doubts.note(value, stop, line, column + 1);
      }
      while ((++wanted)->column == column) values[wanted->slot] = value;
    }
    if (after != After::end_of_row || column < least_fields_ || problem.cause != Cause::none ||
        static_cast<std::size_t>(cursor.at - row_start) > max_row_bytes) {
      judge_odd_row(after, column, line, odd);
      return false;
    }
    if (weighted_ && refuses_weight(line)) return false;
    doubts.note_row(line, odd.summary);
    recent.push() = {row_start, line};
    return true;
  }

  constexpr bool refuses_weight(std::size_t line) {
    const Decimal& value = values[count_ - 1];
    const std::size_t column = layout_->read[count_ - 1] + 1;
    if (layout_->weighting == Weighting::sigma && (value.negative || value.digits == 0))
      problem = {Cause::uncertainty_not_above_zero, line, column};
    else if (value.negative && value.digits != 0)
      problem = {Cause::negative_weight, line, column};
    return problem.cause != Cause::none;
  }

  constexpr bool may_be_coded(const Decimal& value) const {
    return value.digits > Decimal::short_digits ||
           is_coded(layout_->missing, value.significand, value.exponent, value.negative);
  }

  /// A field that is not wanted matters only if it shows that the row is not data.
  constexpr After pass_field(std::size_t column, std::size_t line, Oddities& odd) {
    Field field;
    const After after = cursor.read_field(field);
    const Label label = label_of(field.text);
    odd.summary = odd.summary || label == Label::summary;
    if (field.text.empty())
      ++odd.empty;
    else if (column >= most_fields_ && problem.cause != Cause::row_has_too_many_fields)
      problem = {Cause::row_has_too_many_fields, line, column + 1, field.text};
    else if (label == Label::total)
      problem = {Cause::totals_row, line, column + 1, field.text};
    return after;
  }

  constexpr After read_value(Decimal& value, std::size_t column, std::size_t line, Oddities& odd) {
    Field field;
    const After after = cursor.read_field(field);
    const DecimalStatus status = parse_number(field.text, value, options_.decimal_mark);
    const bool coded = has_codes_ && is_coded(layout_->missing, field.text);
    if (status == DecimalStatus::ok && !coded) {
      if (value.point == 0 || options_.decimal_mark != 0) return after;
      doubts.note(value, field.text.data() + field.text.size(), line, column + 1);
      if (value.point != cursor.separator) point_ = value.point;
      return after;
    }
    odd.empty += field.text.empty() ? 1U : 0U;
    value.text = nullptr;
    const Cause cause = coded ? Cause::missing_value : why_unreadable(status, field.text);
    const bool worse = problem.cause == Cause::missing_value && cause != Cause::missing_value;
    if (!problem || worse) problem = {cause, line, column + 1, field.text};
    return after;
  }

  static constexpr Cause why_unreadable(DecimalStatus status, std::string_view text) {
    if (status == DecimalStatus::too_many_digits) return Cause::too_many_digits;
    if (status == DecimalStatus::out_of_range) return Cause::number_out_of_range;
    if (is_missing(text)) return Cause::missing_value;
    return label_of(text) == Label::other ? Cause::not_a_number : Cause::totals_row;
  }

  /// Leaves no problem for a blank row or a dropped one, and otherwise the deepest cause.
  constexpr void judge_odd_row(After after, std::size_t fields, std::size_t line,
                               const Oddities& odd) {
    if (static_cast<std::size_t>(cursor.at - row_start) > max_row_bytes &&
        after != After::end_inside_quotes) {
      problem = {Cause::row_too_long, line};
    } else if (after != After::end_of_row) {
      problem = {
          after == After::other_text ? Cause::text_after_closing_quote : Cause::quote_never_closed,
          line, fields};
    } else if (odd.empty == fields) {
      problem = {};
    } else if (fields < least_fields_ && problem.cause != Cause::totals_row) {
      problem = {Cause::row_too_short, line, 0, Cursor{row_start, cursor.end}.take_line()};
    } else if (problem.cause == Cause::missing_value && options_.drop_missing) {
      problem = {};
      ++skipped.dropped;
      for (std::size_t j = 0; j < layout_->chosen.size(); ++j)
        if (values[j].text != nullptr) skipped.values[j].add(values[j]);
    } else if (problem.cause == Cause::not_a_number && all_words()) {
      problem.cause = Cause::units_or_second_header_row;
    }
  }

  constexpr bool all_words() const {
    bool words = true;
    Cursor{row_start, cursor.end, cursor.separator}.read_row([&](std::size_t, const Field& field) {
      words = words && !resembles_number(field.text) && !is_number(field.text) &&
              !field.text.starts_with('#');
    });
    return words;
  }

  constexpr bool at_comment() const {
    if (!cursor.at_comment()) return false;
    Field first;
    if (has_codes_) Cursor(cursor).read_field(first);
    return first.text.empty() || !is_coded(layout_->missing, first.text);
  }

  constexpr void skip_comment() {
    const std::size_t line = cursor.line;
    const Comment comment = judge_comment(cursor.take_line(), line, *layout_);
    problem = comment.problem;
    skipped.commented += comment.is_row ? 1U : 0U;
  }

  const Layout* layout_;
  std::size_t least_fields_, most_fields_;
  bool has_codes_;
  RowOptions options_;
  char point_;   ///< The mark to try first.
  bool direct_;  ///< False when no bare field can hold the mark that was asked for.
  bool weighted_;
  std::size_t count_;
  Wanted wanted_[max_features + 3]{};  ///< By column, then a sentinel.
};

}  // namespace lsqed::table
