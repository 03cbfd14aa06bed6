#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>

#include <lsqed/model/moments.hpp>
#include <lsqed/runtime/big_integer.hpp>
#include <lsqed/runtime/view.hpp>

namespace lsqed::runtime {

/// Exact moments of any width. Pieces of a stream merge with `+`.
using Moments = lsqed::Moments<dynamic, BigInteger>;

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

/// That value is a NaN or an infinity; any other is a negative weight.
class NonFinite : public BadValue {
 public:
  NonFinite(std::size_t at_row, std::size_t at_column);
};

/// x has a column for each feature; y and the weights have one each. Throws BadValue.
Moments moments(MatrixView<double> x, MatrixView<double> y, Threads threads = {});
Moments moments(MatrixView<float> x, MatrixView<float> y, Threads threads = {});
Moments moments(MatrixView<double> x, WeightedView<double> y, Threads threads = {});
Moments moments(MatrixView<float> x, WeightedView<float> y, Threads threads = {});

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
  void add(MatrixView<double> x, MatrixView<double> y, Threads threads = {});
  void add(MatrixView<float> x, MatrixView<float> y, Threads threads = {});
  void add(MatrixView<double> x, WeightedView<double> y, Threads threads = {});
  void add(MatrixView<float> x, WeightedView<float> y, Threads threads = {});

  Accumulator& operator+=(const Accumulator& other);

  std::size_t rows() const;
  Moments moments() const;

 private:
  std::unique_ptr<kernel::ProductSums> sums_;
};

}  // namespace lsqed::runtime
