#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include <lsqed/data/dataset.hpp>
#include <lsqed/data/table/layout.hpp>
#include <lsqed/data/table/rows.hpp>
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
  constexpr std::string_view view() const { return {characters, N - 1}; }
};

template <table::Cause, class Line, class Column>
struct TableRefused;

namespace table::detail {

template <class Source>
constexpr std::string_view view_of(const Source& text) {
  if constexpr (std::is_array_v<Source>)
    return {text, std::extent_v<Source> - 1};
  else
    return text;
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

  Dataset<Vector<Row, Rows>, Vector<Decimal, Rows>> data{};
  Problem problem;

  constexpr explicit Loaded(const Layout& layout) : problem(layout.problem) {
    if (problem) return;
    RowReader reader(layout, layout.data);
    while (reader.next()) {
      Row row = blank_row();
      if constexpr (Features == 1)
        row = reader.values[0];
      else
        for (std::size_t j = 0; j < Features; ++j) row[j] = reader.values[j];
      data.x.push_back(row);
      data.y.push_back(reader.values[Features]);
    }
    last_line_ = reader.doubts.last_line;
    problem = reader.problem;
    if (!problem) problem = reader.doubts.settle(layout.data.separator);
    if (!problem && data.y.empty()) problem = Cause::no_rows;
  }

  /// The problem, or else that of a totals row; a pass of its own, with its own step budget.
  constexpr Problem final_problem() const {
    if (problem) return problem;
    const std::size_t m = data.y.size();
    const auto at = [&](std::size_t i, std::size_t j) {
      return j < Features ? feature(data.x[i], j) : data.y[i];
    };
    Decimal first[Features + 1]{}, last[Features + 1]{};
    for (std::size_t j = 0; j <= Features; ++j) {
      first[j] = at(0, j);
      last[j] = at(m - 1, j);
    }
    const auto sum_of = [&](std::size_t j) {
      double sum = 0;
      for (std::size_t i = 0; i < m; ++i) sum += roughly(at(i, j));
      return sum;
    };
    if (is_totals_row(first, last, Features + 1, m, 1e-12, sum_of))
      return {Cause::totals_row, last_line_};
    return {};
  }

 private:
  static constexpr Row blank_row() {
    if constexpr (Features == 1)
      return {};
    else
      return Row(Features);
  }

  std::size_t last_line_ = 0;
};

template <const auto& Source, Text X, Text Y>
inline constexpr Layout layout{view_of(Source), {X.view(), Y.view()}};

template <const Layout& L>
inline constexpr Loaded<(L.chosen.size() > 1 ? L.chosen.size() - 1 : 1), count_lines(L.data)>
    loaded{L};

template <const auto& Source, Text X, Text Y>
constexpr auto refusal() {
  constexpr Problem problem = loaded<layout<Source, X, Y>>.final_problem();
  using Refused =
      TableRefused<problem.cause, shown::line<problem.line>, shown::column<problem.column>>;
  return std::conditional<problem.cause == Cause::none, void, Refused>{};
}

}  // namespace table::detail

/// The Dataset of exact decimals in a constexpr text, read by the compiler as the command would
/// read it. X and Y choose the columns, as `--x` and `--y` do.
template <const auto& Source, Text X = "", Text Y = "",
          class Refusal = typename decltype(table::detail::refusal<Source, X, Y>())::type>
constexpr auto read_table(const Model& model = ordinary) {
  static_assert(std::is_void_v<Refusal>, "lsqed: this table cannot be read; see docs/tables.md");
  auto data = table::detail::loaded<table::detail::layout<Source, X, Y>>.data;
  data.model = model;
  return data;
}

}  // namespace lsqed
