#include "runtime/kernel/source.hpp"

#include <algorithm>
#include <bit>
#include <concepts>
#include <limits>

namespace lsqed::runtime::kernel {
namespace {

template <typename T>
const T& at(const T* data, std::ptrdiff_t stride, std::size_t row) {
  return data[static_cast<std::ptrdiff_t>(row) * stride];
}

template <typename T>
void gather(const T* from, std::ptrdiff_t stride, std::size_t rows, T* buffer) {
  if (stride == 1) {
    std::copy_n(from, rows, buffer);
  } else {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < rows; ++i) buffer[i] = at(from, stride, i);
  }
}

bool is_long(std::int64_t value) { return value > longest_integer || value < -longest_integer; }

/// NaN unless a double holds it. Nanoseconds that count whole seconds end in nine zero bits.
double difference(std::int64_t value, std::int64_t origin) {
  std::int64_t gap = 0;
  const bool overflows = __builtin_sub_overflow(value, origin, &gap);
  if (overflows ||
      (is_long(gap) && is_long(gap >> std::countr_zero(static_cast<std::uint64_t>(gap)))))
    return std::numeric_limits<double>::quiet_NaN();
  return static_cast<double>(gap);
}

void convert(const Simd& /*simd*/, const SourceColumn& source, const double* from, std::size_t rows,
             double* buffer) {
  gather(from, source.stride, rows, buffer);
}

void convert(const Simd& simd, const SourceColumn& source, const float* from, std::size_t rows,
             double* buffer) {
  float floats[block_rows];
  if (source.stride != 1 || rows != padded(rows)) {
    gather(from, source.stride, rows, floats);
    std::fill(floats + rows, floats + padded(rows), 0.0F);
    from = floats;
  }
  simd.widen(from, padded(rows), buffer);
}

template <std::integral T>
void convert(const Simd& /*simd*/, const SourceColumn& source, const T* from, std::size_t rows,
             double* buffer) {
  if (source.origin != 0) {
    for (std::size_t i = 0; i < rows; ++i)
      buffer[i] = difference(at(from, source.stride, i), source.origin);
    return;
  }
  const bool is_whole = source.mask == -1;
  for (std::size_t i = 0; i < rows; ++i) {
    const std::int64_t value = at(from, source.stride, i) & source.mask;
    buffer[i] = is_whole && is_long(value) ? std::numeric_limits<double>::quiet_NaN()
                                           : static_cast<double>(value);
  }
}

}  // namespace

const double* SourceColumn::read(const Simd& simd, std::size_t first, std::size_t rows,
                                 double padding, double* buffer) const {
  const auto* const doubles = std::get_if<const double*>(&data);
  if (doubles != nullptr && stride == 1 && rows == padded(rows)) return *doubles + first;
  std::visit([&](const auto* all) { convert(simd, *this, &at(all, stride, first), rows, buffer); },
             data);
  std::fill(buffer + rows, buffer + padded(rows), padding);
  return buffer;
}

const char* SourceColumn::to_prefetch(std::size_t first, std::size_t rows, std::size_t column,
                                      std::size_t end) const {
  return std::visit(
      [&](const auto* all) {
        if (stride <= 0 || first + 2 * rows > end) return reinterpret_cast<const char*>(all);
        // Interleaved columns share their rows, and each fetches a slice of them.
        const std::size_t slice = stride == 1 ? 0 : column % static_cast<std::size_t>(stride);
        return reinterpret_cast<const char*>(&at(all, stride, first) + slice * rows);
      },
      data);
}

std::optional<Dyadic> SourceColumn::exact(std::size_t row) const {
  return std::visit(
      [&]<typename T>(const T* all) -> std::optional<Dyadic> {
        const T& value = at(all, stride, row);
        if constexpr (std::integral<T>)
          return Dyadic{value, 0};
        else
          return is_finite(value) ? std::optional(decompose(value)) : std::nullopt;
      },
      data);
}

bool SourceColumn::has_long_integers(std::size_t rows) const {
  const auto* const integers = std::get_if<const std::int64_t*>(&data);
  for (std::size_t i = 0; integers != nullptr && i < rows; ++i)
    if (is_long(at(*integers, stride, i))) return true;
  return false;
}

}  // namespace lsqed::runtime::kernel
