#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/notes.hpp>
#include <lsqed/data/table/words.hpp>
#include <lsqed/exact/decimal.hpp>

// What becomes of a field that is not a bare number, and of a row that is not plain data.

namespace lsqed::table {

/// Reads a field of the column `layout.read[slot]`, or says why not.
constexpr DefectCause read_field_value(std::string_view text, std::size_t slot,
                                       const Layout& layout, Decimal& value) {
  if (is_coded(layout.missing(), text)) return DefectCause::missing_value;
  const Notation notation = layout.notations[slot];
  if (notation == Notation::number) {
    const DecimalStatus status = parse_number(text, value, layout.format.decimal_mark);
    if (status == DecimalStatus::ok) return DefectCause::none;
    if (status == DecimalStatus::too_many_digits) return DefectCause::too_many_digits;
    if (status == DecimalStatus::out_of_range) return DefectCause::number_out_of_range;
  } else if (parse_notation(text, notation, value)) {
    return DefectCause::none;
  }
  if (is_missing(text)) return DefectCause::missing_value;
  if (label_of(text) != Label::other && !layout.format.keep_totals) return DefectCause::totals_row;
  if (notation == Notation::number) return DefectCause::not_a_number;
  return notation == Notation::boolean ? DefectCause::not_true_or_false
                                       : DefectCause::not_a_date_like_the_first;
}

/// What was met in the fields of a row.
struct Oddities {
  std::size_t empty = 0;  ///< Empty fields.
  Label label = Label::other;
  bool has_note = false;  ///< After its last column.
};

/// A row that is short or long, or in which a field has a defect.
struct OddRow {
  std::string_view text;
  std::size_t line;
  std::size_t fields;
  After after;

  constexpr Cursor start(char separator) const {
    return {text.data(), text.data() + text.size(), separator};
  }
  constexpr std::string_view first_line() const { return start(',').peek_line(); }
};

enum class RowTreatment { refused, blank, rule, note, dropped };

/// `defect` is that of the fields, if any. For a row that is refused it becomes the deepest cause.
constexpr RowTreatment treatment_of(const OddRow& row, const Oddities& odd, const Layout& layout,
                                    Defect& defect) {
  const auto refuse = [&](const Defect& deeper) {
    defect = deeper;
    return RowTreatment::refused;
  };
  if (row.after == After::end_inside_quotes)
    return refuse({DefectCause::quote_never_closed, row.line, row.fields});
  if (row.text.size() > max_row_bytes) return refuse({DefectCause::row_too_long, row.line});
  if (row.after == After::other_text)
    return refuse({DefectCause::text_after_closing_quote, row.line, row.fields});
  if (odd.empty == row.fields) return RowTreatment::blank;
  if (defect.cause == DefectCause::totals_row) return RowTreatment::refused;

  const bool short_row = row.fields < layout.least_fields;
  const bool gap = defect.cause == DefectCause::missing_value && !short_row;
  if (!gap && is_rule(row.first_line())) return RowTreatment::rule;
  // Only a note in the first field leaves all the others empty.
  if ((!gap || odd.empty + 1 == row.fields) && is_note(row.text, layout)) return RowTreatment::note;
  if (gap && layout.format.drop_missing) return RowTreatment::dropped;
  const Cursor start = row.start(layout.data.separator);
  if ((gap || short_row) && !layout.format.keep_totals &&
      label_of(field_at(start, 0).text) == Label::total)
    return refuse({DefectCause::totals_row, row.line});
  if (short_row) return refuse({DefectCause::row_too_short, row.line, 0, row.first_line()});
  const bool unreadable = defect.cause == DefectCause::not_a_number ||
                          defect.cause == DefectCause::not_true_or_false ||
                          defect.cause == DefectCause::not_a_date_like_the_first;
  if (unreadable && is_all_words(start)) defect.cause = DefectCause::units_or_second_header_row;
  return RowTreatment::refused;
}

}  // namespace lsqed::table
