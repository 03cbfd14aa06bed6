#include "runtime/table/pieces.hpp"

#include <algorithm>
#include <utility>

#include <lsqed/data/table/defect.hpp>

namespace lsqed::runtime {

void Cutter::next(Piece& piece, std::size_t size) {
  char* const start = piece.room(unfinished_.size() + size);
  const std::size_t count = read_({std::ranges::copy(unfinished_, start).out, size});
  const std::string_view text(start, unfinished_.size() + count);
  done_ = count < size;

  // A final CR may be half of a CRLF, so it waits for the next piece.
  const std::size_t lines =
      text.substr(0, text.size() - (text.ends_with('\r') ? 1 : 0)).find_last_of("\r\n") + 1;
  if (text.size() - lines > table::max_row_bytes) done_ = true;
  piece.text = done_ ? text : text.substr(0, lines);
  piece.offset = std::exchange(offset_, offset_ + piece.text.size());
  piece.last = done_;
  unfinished_ = text.substr(piece.text.size());
}

}  // namespace lsqed::runtime
