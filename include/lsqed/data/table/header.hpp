#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/data/table/words.hpp>

// Tells the header from the titles above it and from the data below it. Where that is in doubt,
// a line counts as data: it is then refused with a message, and never skipped in silence.

namespace lsqed::table {

/// The row of column names, if there is one.
struct Header {
  Cursor row{};
  bool present = false;
  std::size_t unnamed = 0;  ///< R's write.table gives its first column, the row names, no name.

  /// Calls `visit(column, name)` for each name.
  constexpr void for_each(auto visit) const {
    if (present)
      Cursor(row).read_row(
          [&](std::size_t i, const Field& field) { visit(i + unnamed, field.text); });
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

  constexpr Likeness(const Cursor& row, const Shape& shape) : next(row), shape_(&shape) {
    next.read_row([&](std::size_t column, const Field& field) { count(column, field); });
    const std::string_view line = Cursor(row).take_line();
    prose_ = prose_ || (spaced(line) && !spaced(Cursor(shape.first_row).take_line()));
    sentence_ = (prose_ || row.separator == ' ') && is_sentence(line);
  }

  constexpr bool blank() const { return filled_ == 0; }
  constexpr bool prose() const { return prose_; }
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
    return fields_ + 1 == shape_->fields && filled_ == fields_ && quoted_ == fields_ &&
           shape_->first_row.rest().starts_with('"') && shape_->filled(fields_);
  }

 private:
  constexpr void count(std::size_t column, const Field& field) {
    const std::string_view text = field.text;
    const bool number = is_number(text);
    ++fields_;
    filled_ += text.empty() ? 0U : 1U;
    quoted_ += field.quoted ? 1U : 0U;
    number_like_ += number || resembles_number(text) ? 1U : 0U;
    if (column == 0) prose_ = text.ends_with(':');
    counting_ = counting_ && (column == 0 ? text.empty() : is_index(text, column - 1));
    if (!shape_->numeric(column)) return;
    unnamed_ += text.empty() ? 1U : 0U;
    if (number)
      ++numbers_;
    else if (is_missing(text) || is_coded(shape_->missing, text))
      missing_ += text.empty() ? 0U : 1U;
    else
      ++(resembles_number(text) ? typos_ : words_);
  }

  static constexpr bool is_index(std::string_view text, std::size_t index) {
    Decimal value{};
    return parse_decimal(text, value) == DecimalStatus::ok && value.point == 0 &&
           value.significand == index;
  }

  /// ",0,1,2": the names that pandas gives to an unnamed frame and its index.
  constexpr bool pandas_header() const { return counting_ && fields_ >= 3; }
  constexpr bool wide() const { return fields_ >= shape_->filled_fields(); }

  constexpr bool spaced(std::string_view line) const {
    const std::size_t at = line.find(next.separator);
    return next.separator != ' ' && at != std::string_view::npos &&
           line.substr(at + 1).starts_with(' ');
  }

  const Shape* shape_;
  std::size_t fields_ = 0, filled_ = 0, quoted_ = 0, number_like_ = 0;
  std::size_t numbers_ = 0, missing_ = 0, typos_ = 0, words_ = 0,
              unnamed_ = 0;  // In numeric columns.
  bool prose_ = false;
  bool sentence_ = false;
  bool counting_ = true;
};

/// The header, and the place from which every line must be data, a comment or blank.
struct Top {
  Header header;
  Cursor data{};
  bool one_name = false;  ///< Whether the title above the data could be a lone column's name.
};

/// Goes down the lines above the first row of data, keeping the best reading of each kind.
class TopFinder {
 public:
  constexpr explicit TopFinder(const Shape& shape) : shape_(&shape) {}

  /// `wanted(header)` says whether a header has the names that the caller asked for.
  constexpr Top operator()(Cursor cursor, auto wanted) {
    cursor.separator = shape_->first_row.separator;
    while (!cursor.done()) {
      if (cursor.at_comment()) {
        pass_comment(cursor, wanted);
        continue;
      }
      const Likeness line(cursor, *shape_);
      if (line.data()) break;
      const Header header{cursor, true, line.row_names() ? 1U : 0U};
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
    if (*names.at++ != '#' || is_rule(text)) return;
    const Likeness line(names, *shape_);
    const Header header{names, true};
    if (line.full_header() && Split(names, names.separator).fields == shape_->fields &&
        (!line.sentence() || wanted(header))) {
      narrow_ = {header, cursor};
      // No prose is just these two words, so other comments may follow them.
      must_be_last_ = !(header.has("x") && header.has("y"));
    } else if (must_be_last_ && !line.data()) {
      narrow_.header = {};
    }
  }

  static constexpr bool is_rule(std::string_view text) {
    return text.find_first_not_of("#-=*_~+|,; \t") == std::string_view::npos;
  }

  constexpr void weigh(const Likeness& line, const Header& header, bool wanted) {
    if (line.blank()) {
      may_be_title_ = true;
    } else if (line.full_header() || wanted) {
      if (full_is_wanted_ || !(may_be_title_ || wanted)) return;
      full_ = {header, line.next};
      full_is_wanted_ = wanted;
      may_be_title_ = line.prose();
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

  const Shape* shape_;
  Top full_;      ///< From a header that names all the columns.
  Top doubtful_;  ///< From the first line that is almost data.
  Top narrow_;    ///< From the last title, partial header or header in a comment.
  bool full_is_wanted_ = false;
  bool must_be_last_ = false;  ///< Whether a later comment would void the names of `narrow_`.
  bool may_be_title_ = true;   ///< Whether a later header would replace `full_`.
};

}  // namespace lsqed::table
