#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace lsqed::runtime {

/// Fills a buffer from a stream and returns the count of bytes, which is short only at the end.
using ReadBytes = std::function<std::size_t(std::span<char>)>;

/// Whole lines of a stream, in a buffer that is used again.
class Piece {
 public:
  std::string_view text;
  std::uint64_t offset = 0;  ///< Of the text in the stream.
  bool last = false;

  /// Room for `size` bytes, left unwritten so that a small file touches little of it.
  char* room(std::size_t size) {
    if (size > size_) {
      size_ = size + size / 16;
      buffer_ = std::make_unique_for_overwrite<char[]>(size_);
    }
    return buffer_.get();
  }

 private:
  std::unique_ptr<char[]> buffer_;
  std::size_t size_ = 0;
};

/// Cuts a stream at line ends. One inside quotes is cut too; the reader of the piece finds that.
class Cutter {
 public:
  explicit Cutter(ReadBytes read) : read_(std::move(read)) {}

  bool done() const { return done_; }

  /// Reads `size` more bytes. The piece is empty when no line ends in them, and holds part of a
  /// line only when that line is past the limit.
  void next(Piece& piece, std::size_t size);

 private:
  ReadBytes read_;
  std::string unfinished_;
  std::uint64_t offset_ = 0;
  bool done_ = false;
};

}  // namespace lsqed::runtime
