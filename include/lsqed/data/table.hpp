#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include <lsqed/data/dataset.hpp>
#include <lsqed/data/lines.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/rows.hpp>
#include <lsqed/data/table/summaries.hpp>
#include <lsqed/exact/kept.hpp>
#include <lsqed/exact/shown.hpp>
#include <lsqed/exact/vector.hpp>

namespace lsqed {

/// A string literal as a template argument.
template <std::size_t N>
struct Text {
  char characters[N]{};

  constexpr Text(const char (&literal)[N]) {
    for (std::size_t i = 0; i < N; ++i) characters[i] = literal[i];
  }
  constexpr explicit Text(std::string_view text) { text.copy(characters, N - 1); }

  constexpr std::string_view view() const { return {characters, N - 1}; }
};

/// The column of a table that weighs its rows.
template <std::size_t N = 1>
struct WeightColumn {
  table::Weighting weighting = table::Weighting::none;
  Text<N> name = "";
};

template <std::size_t N>
constexpr WeightColumn<N> weights_in(const char (&name)[N]) {
  return {table::Weighting::weight, name};
}

/// A column of uncertainties σ, each of which gives the weight nearest to 1/σ².
template <std::size_t N>
constexpr WeightColumn<N> sigma_in(const char (&name)[N]) {
  return {table::Weighting::sigma, name};
}

/// Why, then whichever of the line, the column and the text are to blame, and any names to choose.
template <table::DefectCause Why, class... Where>
struct TableRefused {
  template <bool Known, class More>
  using With = std::conditional_t<Known, TableRefused<Why, Where..., More>, TableRefused>;
};

namespace table::detail {

template <class T>
constexpr Source view_of(const T& text) {
  if constexpr (std::is_array_v<T>)
    return {{text, std::extent_v<T> - 1}};
  else
    return Source{text};
}

/// At least as many as there are rows.
constexpr std::size_t count_lines(Cursor cursor) {
  std::size_t lines = 1;
  for (; !cursor.done(); ++lines) cursor.take_line();
  return lines;
}

template <std::size_t Features, std::size_t Rows>
struct Loaded {
  using Row = std::conditional_t<Features == 1, Decimal, Vector<Decimal, Features>>;

  Dataset<Vector<Row, Rows>, NumberedColumn<Rows>> data{};
  Vector<Decimal, Rows> weights{};  ///< Or uncertainties, as they were written.
  Defect defect;

  constexpr explicit Loaded(const Layout& layout) : defect(layout.defect) {
    if (defect) return;
    RowReader reader(layout, layout.data);
    const bool weighted = layout.weighting != Weighting::none;
    while (reader.next()) {
      Row row = blank_row();
      if constexpr (Features == 1)
        row = reader.values[0];
      else
        for (std::size_t j = 0; j < Features; ++j) row[j] = reader.values[j];
      data.x.push_back(row);
      data.y.lines[data.y.size()] = reader.recent[0].line;
      data.y.push_back(reader.values[Features]);
      if (weighted) weights.push_back(reader.values[Features + 1]);
    }
    for (std::size_t age = reader.recent.size(); age != 0; --age) {
      const RowStart& start = reader.recent[age - 1];
      last_rows_.push() = {start.at, layout.data.end, layout.data.separator, start.line};
    }
    labels_ = reader.ambiguities.summaries;
    for (std::size_t j = 0; j <= Features; ++j) dropped_[j] = reader.skipped.values[j];
    defect = reader.defect;
    if (!defect) defect = reader.ambiguities.settle(layout.data.separator);
    if (!defect && data.y.empty()) defect = DefectCause::no_rows;
    if (!defect && weighted && !any_weight()) defect = DefectCause::every_weight_is_zero;
  }

  /// A pass of its own, with its own step budget.
  constexpr Defect summary_of_all(const Layout& layout) const {
    RowBlock all(Features + 1, decimal_tolerance);
    for (std::size_t j = 0; j <= Features; ++j) all.of[j].dropped = dropped_[j];
    for (std::size_t i = 0; i < data.y.size(); ++i) {
      for (std::size_t j = 0; j < Features; ++j)
        all.of[j].add(figure_of(feature(data.x[i], j)).value);
      all.of[Features].add(figure_of(data.y[i]).value);
    }
    return summary_at_ends(layout, all, last_rows_, labels_);
  }

  /// A row of ones, for the compiler to go on with after a refusal.
  template <bool HasWeights>
  static constexpr auto stand_in(const Model& model) {
    constexpr Decimal one = decimal("1");
    Row row = blank_row();
    if constexpr (Features == 1)
      row = one;
    else
      for (Decimal& value : row) value = one;
    const Vector<Row, 1> x{row};
    const lsqed::detail::StandIn<Vector<Decimal, 1>> y{{one}};
    if constexpr (HasWeights)
      return Dataset{x, weighted(y, Vector<Decimal, 1>{one}), model};
    else
      return Dataset{x, y, model};
  }

 private:
  constexpr bool any_weight() const {
    for (const Decimal& weight : weights)
      if (weight.digits != 0) return true;
    return false;
  }

  static constexpr Row blank_row() {
    if constexpr (Features == 1)
      return {};
    else
      return Row(Features);
  }

  Recent<Cursor> last_rows_;
  Summaries labels_;
  DroppedValues dropped_[Features + 1]{};
};

template <const auto& Source, Text X, Text Y, WeightColumn W>
constexpr const Layout& layout() {
  return kept(
      [] { return Layout{view_of(Source), {X.view(), Y.view(), W.weighting, W.name.view()}}; });
}

template <const Layout& L>
constexpr const auto& loaded() {
  constexpr std::size_t features = L.chosen.size() > 1 ? L.chosen.size() - 1 : 1;
  using Rows = Loaded<features, count_lines(L.data)>;
  return kept([] { return Rows{L}; });
}

template <const Layout& L>
constexpr const auto& inverse_variances() {
  return kept([] {
    Vector<double, decltype(loaded<L>().weights)::capacity> weights;
    for (const Decimal& sigma : loaded<L>().weights) weights.push_back(inverse_variance(sigma));
    return weights;
  });
}

/// The header line, where the fault is in the choice of columns.
constexpr std::string_view names_to_choose_from(const Layout& layout, DefectCause cause) {
  const bool in_choice =
      cause == DefectCause::no_such_column || cause == DefectCause::columns_must_be_chosen;
  return in_choice && layout.header.present ? layout.header.row.peek_line() : "";
}

template <const Layout& L>
constexpr auto refusal() {
  constexpr Defect in_rows = loaded<L>().defect;
  constexpr Defect at_top = in_rows ? in_rows : summary_at_top(L);
  constexpr Defect defect = at_top ? at_top : loaded<L>().summary_of_all(L);
  constexpr Text<defect.text().size() + 1> text(defect.text());
  using Why = TableRefused<defect.cause>;
  using AtLine = typename Why::template With<defect.line != 0, shown::line<defect.line>>;
  using AtColumn = typename AtLine::template With<defect.column != 0, shown::column<defect.column>>;
  using Refused = typename AtColumn::template With<defect.length != 0, shown::text<text>>;
  constexpr std::string_view names = names_to_choose_from(L, defect.cause);
  constexpr Text<names.size() + 1> header(names);
  using WithNames = typename Refused::template With<!names.empty(), shown::header<header>>;
  return std::conditional<defect.cause == DefectCause::none, void, WithNames>{};
}

}  // namespace table::detail

/// The Dataset of exact decimals in a constexpr text, read by the compiler as the command would
/// read it. X and Y choose the columns, as `--x` and `--y` do, and W those of any weights.
template <const auto& Source, Text X = "", Text Y = "", WeightColumn W = WeightColumn<>{},
          class Refusal = typename decltype(table::detail::refusal<
                                            table::detail::layout<Source, X, Y, W>()>())::type>
constexpr auto read_table(const Model& model = ordinary) {
  static_assert(std::is_void_v<Refusal>, "lsqed: this table cannot be read; see docs/tables.md");
  using table::detail::layout;
  // Copies and not references, since what is kept may be missing from a program that calls this.
  constexpr auto loaded = table::detail::loaded<layout<Source, X, Y, W>()>();
  if constexpr (!std::is_void_v<Refusal>) {
    constexpr bool has_weights = W.weighting != table::Weighting::none;
    return loaded.template stand_in<has_weights>(model);
  } else if constexpr (W.weighting == table::Weighting::none) {
    return Dataset{loaded.data.x, loaded.data.y, model};
  } else if constexpr (W.weighting == table::Weighting::weight) {
    return Dataset{loaded.data.x, weighted(loaded.data.y, loaded.weights), model};
  } else {
    constexpr auto weights = table::detail::inverse_variances<layout<Source, X, Y, W>()>();
    return Dataset{loaded.data.x, weighted(loaded.data.y, weights), model};
  }
}

}  // namespace lsqed
