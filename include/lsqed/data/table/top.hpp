#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/format.hpp>
#include <lsqed/data/table/header.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/data/table/units.hpp>
#include <lsqed/data/table/widths.hpp>
#include <lsqed/data/table/words.hpp>

// Tells the header from the titles above it and from the data below it. Where that is in doubt,
// a line counts as data: it is then refused with a message, and never skipped in silence.

namespace lsqed::table {

/// The header, and the place from which every line must be data, a comment or blank.
struct Top {
  Header header;
  Cursor data{};
  bool one_name = false;  ///< Whether the title above the data could be a lone column's name.
};

/// Goes down the lines above the first row of data, keeping the best reading of each kind.
class TopFinder {
 public:
  constexpr TopFinder(const RowShape& shape, const Format& format)
      : shape_(&shape), format_(&format) {}

  /// The names on a line, and whether they leave out a column of row labels.
  constexpr Header header_at(const Cursor& row, const Likeness& line, auto wanted) const {
    const Header shifted{row, true, 1};
    if (line.row_names()) return shifted;
    const bool numbered = has_row_numbers(*shape_) && is_one_name_short(row, *shape_);
    return numbered && wanted(shifted) ? shifted : Header{row, true};
  }

  /// `wanted(header)` says whether a header has the names that the caller asked for.
  constexpr Top operator()(Cursor cursor, auto wanted) {
    cursor.separator = shape_->first_row.separator;
    while (!cursor.done()) {
      if (format_->skips(cursor.line)) {
        cursor.take_line();
        continue;
      }
      if (cursor.at_comment()) {
        pass_comment(cursor, wanted);
        continue;
      }
      const Likeness line(cursor, *shape_);
      if (line.data()) break;
      const Header header = header_at(cursor, line, wanted);
      weigh(line, header, wanted(header) && !line.split_sentence());
      cursor = line.next;
    }
    if (full_.header.present) return full_;
    if (found(doubtful_)) return doubtful_;
    if (found(narrow_)) return narrow_;
    return {{}, cursor};
  }

 private:
  static constexpr bool found(const Top& top) { return top.data.at != nullptr; }

  /// The last comment with words may hold the names, as NumPy and gnuplot write them.
  constexpr void pass_comment(Cursor& cursor, auto wanted) {
    if (!found(narrow_)) narrow_ = {{}, cursor};
    Cursor names = cursor;
    const std::string_view text = cursor.take_line();
    names.skip_blanks();
    if (*names.at != '#' || is_ornament(text)) return;
    ++names.at;
    const Likeness line(names, *shape_);
    const Header header{names, true};
    if (narrow_.header.present && !wanted(header) && is_units_row(names, *shape_, true)) return;
    const bool prose = line.sentence() || is_in_sentence_case(names.peek_line());
    if (line.full_header() && Split(names, names.separator).fields == shape_->fields &&
        (!prose || wanted(header))) {
      narrow_ = {header, cursor};
      // No prose is just these two words, so other comments may follow them.
      must_be_last_ = !(header.has("x") && header.has("y"));
    } else if (must_be_last_ && !line.data()) {
      narrow_.header = {};
    }
  }

  static constexpr bool is_ornament(std::string_view text) {
    return text.find_first_not_of("#-=*_~+|,; \t") == std::string_view::npos;
  }

  constexpr void weigh(const Likeness& line, const Header& header, bool wanted) {
    if (line.blank()) {
      may_be_title_ = true;
    } else if (line.full_header() || wanted) {
      if (full_is_wanted_ || !(may_be_title_ || wanted)) return;
      if (full_.header.present && !wanted && is_units_row(header.row, *shape_, true)) return;
      full_ = {header, line.next};
      full_is_wanted_ = wanted;
      may_be_title_ = line.prose() || line.overfull();
    } else if (!line.almost_data()) {
      // Too few names for the rows: a title, or a sign that the rows are split wrongly.
      const char separator = header.row.separator;
      const std::size_t fields = Split(header.row, separator).fields;
      const bool names =
          line.names() && !line.prose() && separator != ' ' && fields < shape_->fields;
      const bool one_name = fields == 1 && !header.row.rest().starts_with("sep=");
      narrow_ = {names ? header : Header{}, line.next, one_name};
      must_be_last_ = false;
    } else if (!found(doubtful_)) {
      doubtful_ = {narrow_.header, header.row};
    }
  }

  const RowShape* shape_;
  const Format* format_;
  Top full_;      ///< From a header that names all the columns.
  Top doubtful_;  ///< From the first line that is almost data.
  Top narrow_;    ///< From the last title, partial header or header in a comment.
  bool full_is_wanted_ = false;
  bool must_be_last_ = false;  ///< Whether a later comment would void the names of `narrow_`.
  bool may_be_title_ = true;   ///< Whether a later header would replace `full_`.
};

}  // namespace lsqed::table
