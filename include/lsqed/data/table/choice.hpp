#pragma once

#include <cstddef>
#include <string_view>

#include <lsqed/data/table/defect.hpp>
#include <lsqed/data/table/fields.hpp>
#include <lsqed/data/table/header.hpp>
#include <lsqed/data/table/shape.hpp>
#include <lsqed/data/table/widths.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed::table {

/// What a further column says of each row.
enum class Weighting { none, weight, sigma };

/// Which columns to read. Each is a name in any letter case or a number from 1; x may list
/// several between commas, or be "all". In a table of two columns both may be left empty.
struct Selection {
  std::string_view x;
  std::string_view y;
  Weighting weighting = Weighting::none;
  std::string_view weights{};  ///< That further column, which no default takes for x or y.
};

namespace detail {

/// The column that a text such as "3" numbers, from 1; or 0.
constexpr std::size_t number_of(std::string_view text, std::size_t columns) {
  Decimal value{};
  const bool whole = text.find_first_not_of("0123456789") == std::string_view::npos &&
                     parse_decimal(text, value) == DecimalStatus::ok;
  return whole && value.digits < 10 && value.significand <= columns ? value.significand : 0;
}

}  // namespace detail

/// Whether a line has the names that were asked for, or else the names x and y.
constexpr bool names_the_selection(const Header& names, const Selection& selection,
                                   const RowShape& shape) {
  bool any = false, all = true;
  const auto look_up = [&](std::string_view name) {
    if (name.empty() || same_name(name, "all") || detail::number_of(name, shape.fields) != 0)
      return;
    any = true;
    all = all && names.has(name);
  };
  if (names.has(selection.x))
    look_up(selection.x);
  else
    for_each_item(selection.x, look_up);
  look_up(selection.y);
  look_up(selection.weights);
  const bool named = any ? all : names.has("x") && names.has("y");
  if (!named || names.row.separator != ' ') return named;
  // A title can mention the names too, but seldom in as many fields as the rows have.
  const std::size_t fields = Split(names.row, ' ').fields + names.unnamed;
  return fields == shape.fields || names_an_absent_column(names.row, shape);
}

/// The columns that a selection means.
class Choice {
 public:
  Vector<std::size_t, max_features + 1> columns;  ///< Those of x from 0, then that of y.
  Vector<std::size_t, max_features> index;        ///< Unnamed ones that were left out.
  std::size_t weights = dynamic;                  ///< Their column, if there is one.
  Defect defect;

  constexpr Choice(const Selection& selection, const Header& header, const RowShape& shape,
                   std::size_t fields, std::size_t absent)
      : header_(header), fields_(fields), absent_(absent) {
    if (selection.weighting != Weighting::none) weights = find(selection.weights);
    list_real_columns(shape);
    const bool all = same_name(selection.x, "all") && !header.has("all");
    if (!selection.x.empty() && header.has(selection.x))
      add(find(selection.x));
    else if (!selection.x.empty() && !all)
      for_each_item(selection.x, [&](std::string_view name) { add(find(name)); });

    const std::size_t y = selection.y.empty() ? usual_y() : find(selection.y);
    if (all || (real_.size() == 2 && selection.x.empty())) {
      add_all_but(y);
    } else if (selection.x.empty() && header.has("x")) {
      add(find("x"));
    }
    if (columns.empty()) refuse(DefectCause::columns_must_be_chosen);
    columns.push_back(y);
    // That the names start at the second column is a guess, which the output must show.
    bool labels_used = weights == 0;
    for (const std::size_t column : columns) labels_used = labels_used || column == 0;
    if (header.unnamed != 0 && !labels_used && index.empty()) index.push_back(0);
  }

 private:
  constexpr void refuse(const Defect& found) {
    if (!defect) defect = found;
  }

  /// An empty, unnamed column is a spreadsheet's margin, and does not count.
  constexpr void list_real_columns(const RowShape& shape) {
    const auto list = [&](std::size_t column) {
      if (column != weights && column != absent_) real_.push_back(column);
    };
    if (header_.unnamed != 0) list(0);
    header_.for_each([&](std::size_t column, std::string_view name) {
      if (!name.empty() || shape.filled(column)) list(column);
    });
    for (std::size_t column = 0; !header_.present && column < fields_; ++column)
      if (shape.filled(column)) list(column);
  }

  /// pandas and R write the labels of the rows first, under no name. pandas reads that back as
  /// "Unnamed: 0". They are a feature only where there is no other.
  constexpr void add_all_but(std::size_t y) {
    std::size_t first_named = max_columns;
    header_.for_each([&](std::size_t column, std::string_view name) {
      const bool named = !name.empty() && !name.starts_with("Unnamed: ");
      if (named && column < first_named) first_named = column;
    });
    const auto is_feature = [&](std::size_t column) {
      return column >= first_named && column != y;
    };
    bool any_feature = false;
    for (const std::size_t column : real_) any_feature = any_feature || is_feature(column);
    for (const std::size_t column : real_) {
      if (column == y) continue;
      if (is_feature(column) || !any_feature)
        add(column);
      else if (index.size() < max_features)
        index.push_back(column);
    }
  }

  constexpr std::size_t usual_y() {
    const bool two = real_.size() == 2;
    if (two && columns.size() == 1) return columns[0] == real_[1] ? real_[0] : real_[1];
    if (header_.has("y") && (!two || header_.has("x"))) return find("y");
    if (two) return real_[1];
    refuse(DefectCause::columns_must_be_chosen);
    return 0;
  }

  constexpr std::size_t find(std::string_view name) {
    const std::size_t margin = header_.margin();
    if (const std::size_t number = detail::number_of(name, fields_ - margin))
      return margin + number - 1;
    std::size_t column = 0, alike = 0, exact = 0;
    header_.for_each([&](std::size_t index, std::string_view own) {
      if (name.empty() || !same_name(own, name)) return;
      if (exact == 0) column = index;
      ++alike;
      exact += own == name ? 1U : 0U;
    });
    if (alike != 1 && exact != 1)
      refuse({alike == 0 ? DefectCause::no_such_column : DefectCause::two_columns_have_that_name, 0,
              0, name});
    return column;
  }

  constexpr void add(std::size_t column) {
    if (columns.size() < max_features)
      columns.push_back(column);
    else
      refuse(DefectCause::too_many_features);
  }

  Header header_;
  std::size_t fields_;
  std::size_t absent_;  ///< A named column that the rows leave off.
  Vector<std::size_t, max_columns> real_;
};

}  // namespace lsqed::table
