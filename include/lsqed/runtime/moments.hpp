#pragma once

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <stdexcept>

#include <lsqed/model/fit.hpp>
#include <lsqed/model/minimum.hpp>
#include <lsqed/model/moments.hpp>
#include <lsqed/runtime/big_integer.hpp>
#include <lsqed/runtime/columns.hpp>

namespace lsqed::runtime {

/// Exact moments of any width. Pieces of a stream merge with `+`.
using Moments = lsqed::Moments<dynamic, BigInteger>;
using Fit = lsqed::Fit<double, dynamic>;
using Minimum = lsqed::Minimum<dynamic, BigInteger>;

/// How many threads to use. The default is one for small inputs and every core for large ones.
/// No result depends on it.
struct Threads {
  unsigned count = 0;
};

/// The first value that no sum can take.
class BadValue : public Error {
 public:
  BadValue(const char* cause, std::size_t at_row, std::size_t at_column);
  const char* what() const noexcept override { return message_.what(); }

  std::size_t row;     ///< From 0.
  std::size_t column;  ///< From 0, with y after the columns of x, and then the weights.

 private:
  std::runtime_error message_;  // A string whose copies cannot throw.
};

/// That value is a NaN or an infinity; any other is a weight that is negative, or an integer
/// too long for a double.
class NonFinite : public BadValue {
 public:
  NonFinite(std::size_t at_row, std::size_t at_column);
};

/// x has a column for each feature; y and the weights have one each. Throws BadValue.
Moments moments(const Columns& x, const Response& y, Threads threads = {});

/// The correctly rounded answer, bit for bit that of the header library.
Fit fit(const Moments& data, const Model& model = ordinary);

/// The exact answer, equal to that of the header library.
Minimum minimum(const Moments& data, const Model& model = ordinary);

namespace kernel {
class ProductSums;
}

/// Moments of a stream, in constant memory. Unlike adding the Moments of each piece, it leaves
/// all big-number work to the end. Pieces of a few thousand rows run at full speed.
class Accumulator {
 public:
  explicit Accumulator(std::size_t features);
  Accumulator(Accumulator&& other) noexcept;
  Accumulator& operator=(Accumulator&& other) noexcept;
  ~Accumulator();

  /// A piece that is refused leaves the sums as they were. BadValue counts all rows so far.
  void add(const Columns& x, const Response& y, Threads threads = {});

  /// Takes out rows that were added, and leaves exactly the sums of the others. The rows are not
  /// kept, so taking out any others is an error that cannot always be noticed.
  void remove(const Columns& x, const Response& y, Threads threads = {});

  /// One row: x is a number or a sequence of them, and y a number or `Weighted{y, u}`.
  template <class Row = std::initializer_list<double>, OneResponse Y>
  void add(const Row& x, const Y& y) {
    add(Columns::of_row(x), Response::of_row(y));
  }
  template <class Row = std::initializer_list<double>, OneResponse Y>
  void remove(const Row& x, const Y& y) {
    remove(Columns::of_row(x), Response::of_row(y));
  }

  Accumulator& operator+=(const Accumulator& other);

  std::size_t rows() const;
  Moments moments() const;

 private:
  std::unique_ptr<kernel::ProductSums> sums_;
  bool has_removed_ = false;
};

}  // namespace lsqed::runtime

namespace lsqed {

// Moments belong to this namespace, so an unqualified call looks here. It must find these two,
// which are hundreds of times faster on wide data than the templates.
using runtime::fit;
using runtime::minimum;

}  // namespace lsqed
