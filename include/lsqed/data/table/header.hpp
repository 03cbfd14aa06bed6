#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/notation.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/data/table/widths.hpp>
#include <lsqed/data/table/words.hpp>

namespace lsqed::table {

/// The row of column names, if there is one.
struct Header {
  Cursor row{};
  bool present = false;
  std::size_t unnamed = 0;  ///< R and pandas give the first column, of row labels, no name.

  /// Calls `visit(column, name)` for each name.
  constexpr void for_each(auto visit) const {
    if (present)
      Cursor(row).read_row(
          [&](std::size_t i, const TextField& field) { visit(i + unnamed, field.text); });
  }

  /// The empty columns before the first that a reader sees: one, where a bar starts each line.
  constexpr std::size_t margin() const {
    return present && row.separator == '|' && row.rest().starts_with("| ") ? 1 : 0;
  }

  constexpr bool has(std::string_view name) const {
    bool found = false;
    for_each([&](std::size_t, std::string_view own) { found = found || same_name(own, name); });
    return found;
  }
};

/// A line near the top, compared with the rows of data.
class Likeness {
 public:
  Cursor next;

  constexpr Likeness(const Cursor& row, const RowShape& shape)
      : next(row), row_(row), shape_(&shape) {
    next.read_row([&](std::size_t column, const TextField& field) { count(column, field); });
    const std::string_view line = row.peek_line();
    prose_ = prose_ || (spaced(line) && !spaced(shape.first_row.peek_line()));
    sentence_ = (prose_ || row.separator == ' ') && is_sentence(line);
  }

  constexpr bool blank() const { return filled_ == 0; }
  constexpr bool prose() const { return prose_; }
  constexpr bool overfull() const { return filled_ > shape_->fields + 1; }
  constexpr bool sentence() const { return sentence_; }

  /// Blanks split a sentence into words, which may by chance be as many as the columns.
  constexpr bool split_sentence() const { return sentence_ && next.separator == ' '; }

  /// A row of data, perhaps with values missing.
  constexpr bool data() const {
    return numbers_ != 0 && words_ + typos_ == 0 && wide() && !pandas_header();
  }

  /// Numbers and words together, where the data has numbers alone.
  constexpr bool mixed() const { return words_ + typos_ != 0; }

  /// Too like a row of data to be passed over as a title.
  constexpr bool almost_data() const {
    if (blank() || pandas_header()) return false;
    const bool full_width = fields_ == shape_->fields;
    return (full_width && (numbers_ != 0 || (words_ == 0 && typos_ + missing_ >= 2))) ||
           2 * number_like_ > filled_;
  }

  constexpr bool names() const { return filled_ >= 2 && !almost_data() && !split_sentence(); }

  /// Names for all the columns; that of an index is often left out.
  constexpr bool full_header() const {
    const bool fits = shape_->first_row.separator == ' ' ? fields_ == shape_->fields : wide();
    return names() && (fits || row_names()) && unnamed_ <= 1;
  }

  constexpr bool row_names() const {
    if (fields_ + 1 != shape_->fields || filled_ != fields_ || !shape_->filled(fields_))
      return false;
    return (quoted_ == fields_ && shape_->first_row.rest().starts_with('"')) ||
           (is_one_name_short(row_, *shape_) && is_aligned(row_, *shape_));
  }

 private:
  constexpr void count(std::size_t column, const TextField& field) {
    const std::string_view text = field.text;
    const bool number = is_number(text);
    ++fields_;
    filled_ += text.empty() ? 0U : 1U;
    quoted_ += field.quoted ? 1U : 0U;
    number_like_ += number || resembles_number(text) ? 1U : 0U;
    if (column == 0) prose_ = text.ends_with(':');
    counting_ = counting_ && (column == 0 ? text.empty() : is_index(text, column - 1));
    if (shape_->notation(column) != Notation::number && notation_of(text) != Notation::number) {
      ++numbers_;
      return;
    }
    if (!shape_->numeric(column)) return;
    unnamed_ += text.empty() ? 1U : 0U;
    if (number)
      ++numbers_;
    else if (is_missing(text) || is_coded(shape_->missing, text))
      missing_ += text.empty() ? 0U : 1U;
    else
      ++(resembles_number(text) ? typos_ : words_);
  }

  /// ",0,1,2": the names that pandas gives to an unnamed frame and its index.
  constexpr bool pandas_header() const { return counting_ && fields_ >= 3; }
  constexpr bool wide() const { return fields_ >= shape_->filled_fields(); }

  constexpr bool spaced(std::string_view line) const {
    const std::size_t at = line.find(next.separator);
    return next.separator != ' ' && at != std::string_view::npos &&
           line.substr(at + 1).starts_with(' ');
  }

  Cursor row_;
  const RowShape* shape_;
  std::size_t fields_ = 0, filled_ = 0, quoted_ = 0, number_like_ = 0;
  std::size_t numbers_ = 0, missing_ = 0, typos_ = 0, words_ = 0,
              unnamed_ = 0;  // In numeric columns.
  bool prose_ = false;
  bool sentence_ = false;
  bool counting_ = true;
};

}  // namespace lsqed::table
