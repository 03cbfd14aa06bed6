#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <lsqed/data/sequence.hpp>
#include <lsqed/data/weights.hpp>
#include <lsqed/exact/error.hpp>
#include <lsqed/runtime/view.hpp>

namespace lsqed::runtime {

/// An Eigen matrix, vector, block or map: whatever says where its entries are, in those words.
template <class M>
concept Strided = requires(const M& matrix) {
  requires Entry<std::remove_cvref_t<decltype(*matrix.data())>>;
  matrix.rows();
  matrix.cols();
  matrix.rowStride();
  matrix.colStride();
};

/// A vector, array or span of numbers.
template <class S>
concept Contiguous = !Strided<S> && requires(const S& numbers) {
  requires Entry<std::remove_cvref_t<decltype(*std::data(numbers))>>;
  std::size(numbers);
};

/// Somebody else's numbers, in any of the forms that the run-time library takes. Like a span, it
/// must not outlive them.
class Columns {
 public:
  template <Entry T>
  Columns(MatrixView<T> view) : first_(view), rows_(view.rows), columns_(view.columns) {}

  template <Strided M>
  Columns(const M& matrix)
      : Columns(MatrixView<std::remove_cvref_t<decltype(*matrix.data())>>{
            matrix.data(), static_cast<std::size_t>(matrix.rows()),
            static_cast<std::size_t>(matrix.cols()), matrix.rowStride(), matrix.colStride()}) {}

  /// One column.
  template <Contiguous S>
  Columns(const S& numbers) : Columns(column(std::data(numbers), std::size(numbers))) {}

  /// A sequence of rows. They may lie anywhere, so this form alone is copied.
  template <Sequence S>
    requires(!Strided<S>) && Contiguous<ElementOf<S>>
  Columns(const S& rows) : rows_(width(rows)), columns_(rows_ == 0 ? 0 : width(rows[0])) {
    using T = std::remove_cvref_t<decltype(*std::data(rows[0]))>;
    auto cells = std::make_shared<std::vector<T>>();
    cells->reserve(rows_ * columns_);
    for (std::size_t i = 0; i < rows_; ++i) {
      if (width(rows[i]) != columns_) fail("lsqed: rows have different numbers of features");
      cells->insert(cells->end(), std::data(rows[i]), std::data(rows[i]) + columns_);
    }
    first_ = row_major(cells->data(), rows_, columns_);
    copy_ = std::move(cells);
  }

  /// A number or a sequence of them, as one row.
  template <class Row>
  static Columns of_row(const Row& row) {
    if constexpr (Entry<Row>) {
      return column(&row, 1);
    } else {
      Columns result(row);
      if (result.columns_ != 1 || !result.others_.empty()) return result;
      std::swap(result.rows_, result.columns_);
      std::visit([](auto& view) { view = {view.data, 1, view.rows, 0, view.row_stride}; },
                 result.first_);
      return result;
    }
  }

  std::size_t rows() const { return rows_; }
  std::size_t columns() const { return columns_; }

  /// Puts more columns after these.
  void append(Columns more) {
    if (more.rows_ != rows_) fail("lsqed: the columns have different lengths");
    columns_ += more.columns_;
    others_.push_back(std::move(more));
  }

  /// Calls `use` with each MatrixView that these columns consist of, in order.
  void for_each_view(const auto& use) const {
    std::visit(use, first_);
    for (const Columns& other : others_) other.for_each_view(use);
  }

 private:
  std::variant<MatrixView<double>, MatrixView<float>, MatrixView<std::int32_t>,
               MatrixView<std::int64_t>>
      first_;
  std::vector<Columns> others_;
  std::shared_ptr<const void> copy_;
  std::size_t rows_;
  std::size_t columns_;
};

/// `side_by_side(nanoseconds, temperatures)` is an x whose columns lie apart, or differ in type.
template <std::convertible_to<Columns>... More>
Columns side_by_side(Columns first, const More&... more) {
  (first.append(more), ...);
  return first;
}

/// The y of one row, with or without its weight.
template <class Y>
concept OneResponse = Entry<Y> || is_weighted<Y>;

/// y, and the weight of each row if they have any.
struct Response {
  template <std::convertible_to<Columns> Y>
  Response(const Y& y) : values(y) {}  // NOLINT(modernize-pass-by-value): a view needs the original

  Response(Columns y, Columns u) : values(std::move(y)), weights(std::move(u)) {}

  /// From a WeightedView, or the header library's `weighted(y, u)`.
  template <class Y>
    requires requires(const Y& y) {
      Columns(y.values);
      Columns(y.weights);
    }
  Response(const Y& y) : Response(y.values, y.weights) {}

  template <OneResponse Y>
  static Response of_row(const Y& y) {
    if constexpr (is_weighted<Y>)
      return {Columns::of_row(y.value), Columns::of_row(y.weight)};
    else
      return Columns::of_row(y);
  }

  Columns values;
  std::optional<Columns> weights;
};

inline Response weighted(Columns y, Columns weights) { return {std::move(y), std::move(weights)}; }

}  // namespace lsqed::runtime
