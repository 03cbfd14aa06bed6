#include <lsqed/runtime/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <condition_variable>
#include <cstdio>
#include <exception>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "runtime/table/default_arithmetic.hpp"
#include "runtime/table/messages.hpp"
#include "runtime/table/pieces.hpp"
#include "runtime/table/tally.hpp"
#include "runtime/text/escape.hpp"

namespace lsqed::runtime {
namespace {

constexpr std::size_t opening_bytes = 4 * table::max_row_bytes;  // The layout is found in these.
constexpr unsigned max_threads = 8;  // One stream cannot feed more, and each holds a piece.

/// One per column, and empty where the header has none.
std::vector<std::string> column_names(const table::Layout& layout) {
  std::vector<std::string> names(layout.least_fields);
  layout.header.for_each([&](std::size_t column, std::string_view name) {
    for (std::size_t i = 0; i < name.size() && column < names.size(); ++i) {
      names[column] += name[i];
      if (name.substr(i).starts_with("\"\"")) ++i;
    }
  });
  return names;
}

/// Threads take pieces in turn, tally them side by side, and append the tallies in order.
///
/// A piece is read on the guess that it starts with a row. When the one before turns out to end
/// inside quotes, the guess was wrong, and the piece is read again behind the unfinished row.
class Pipeline {
 public:
  Pipeline(Cutter& cutter, const table::Layout& layout, const TableOptions& options)
      : cutter_(&cutter),
        layout_(&layout),
        options_(&options),
        total_(Tallier(layout, options)({}, 0, ~std::uint64_t{0})) {
    total_.lines = layout.data.line - 1;
  }

  Tally run(unsigned threads) {
    if (threads == 0) threads = std::thread::hardware_concurrency();
    {
      std::vector<std::jthread> helpers;
      try {
        while (helpers.size() + 1 < std::min(threads, max_threads))
          helpers.emplace_back([this] { work(); });
      } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch)
        // The threads that did start take all the pieces.
      }
      work();
    }
    if (error_) std::rethrow_exception(error_);
    return std::move(total_);
  }

 private:
  void work() noexcept {
    try {
      Tallier tally(*layout_, *options_);
      Piece piece;
      for (std::size_t number = 0; cut(piece, number);)
        append(tally(piece.text, piece.offset, sample_bar_), piece, number, tally);
    } catch (...) {
      const std::scoped_lock lock(merging_);
      if (!stopped_) error_ = std::current_exception();
      stopped_ = true;
      turn_changed_.notify_all();
    }
  }

  bool cut(Piece& piece, std::size_t& number) {
    const std::scoped_lock lock(cutting_);
    if (stopped_ || cutter_->done()) return false;
    cutter_->next(piece, options_->piece_bytes);
    number = pieces_++;
    return true;
  }

  void append(Tally next, const Piece& piece, std::size_t number, Tallier& tally) {
    std::unique_lock lock(merging_);
    turn_changed_.wait(lock, [&] { return turn_ == number || stopped_; });
    if (stopped_) return;
    if (!unfinished_.empty()) {
      const std::uint64_t offset = piece.offset - unfinished_.size();
      next = tally(unfinished_ += piece.text, offset, sample_bar_);
    }
    const bool cut_in_quotes = next.problem.cause == table::Cause::quote_never_closed &&
                               !piece.last && next.unread.size() <= table::max_row_bytes;
    if (cut_in_quotes) next.problem = {};
    unfinished_ = std::string(cut_in_quotes ? next.unread : "");
    total_.append(std::move(next));
    sample_bar_ = total_.sample.bar();
    stopped_ = static_cast<bool>(total_.problem);
    if (options_->progress) options_->progress(piece.offset + piece.text.size());
    ++turn_;
    turn_changed_.notify_all();
  }

  Cutter* cutter_;
  const table::Layout* layout_;
  const TableOptions* options_;
  std::atomic<bool> stopped_ = false;
  std::atomic<std::uint64_t> sample_bar_ = ~std::uint64_t{0};

  std::mutex cutting_;  // Guards the cutter and the count.
  std::size_t pieces_ = 0;

  std::mutex merging_;  // Guards the rest.
  std::condition_variable turn_changed_;
  std::size_t turn_ = 0;
  std::string unfinished_;
  Tally total_;
  std::exception_ptr error_;
};

std::size_t take_from(std::string_view& text, std::span<char> buffer) {
  const std::size_t count = text.copy(buffer.data(), buffer.size());
  text.remove_prefix(count);
  return count;
}

table::Selection selection_of(const TableOptions& options) {
  if (!options.weights.empty() && !options.sigma.empty())
    throw TableError("give either weights or uncertainties, not both");
  if (!options.weights.empty())
    return {options.x, options.y, table::Weighting::weight, options.weights};
  if (!options.sigma.empty()) return {options.x, options.y, table::Weighting::sigma, options.sigma};
  return {options.x, options.y};
}

/// `opening` is the start of the table, and `read_on` gives what follows it.
Table read_stream(std::string_view opening, const ReadBytes& read_on, TableOptions options) {
  if (options.degree < 1 || options.degree > table::max_degree)
    throw TableError(fmt::format("the degree must be from 1 to {}", table::max_degree));
  if (options.piece_bytes == 0) throw TableError("a piece must hold at least one byte");
  const DefaultArithmetic arithmetic;
  const std::vector<table::MissingCode> codes(options.missing.begin(), options.missing.end());
  const auto layout = std::make_unique<table::Layout>(opening, selection_of(options), codes);
  const std::vector<std::string> names = column_names(*layout);
  const auto refuse = [&](const table::Problem& problem) {
    if (problem) throw TableError(describe(problem, names));
  };
  refuse(layout->problem);
  const std::size_t x_columns = layout->chosen.size() - 1;
  if (x_columns * options.degree > table::max_features) refuse(table::Cause::too_many_features);
  options.sample_rows =
      std::min(options.sample_rows, options.sample_values / (x_columns * options.degree + 1));

  std::string_view unread = layout->data.rest();
  const bool small = opening.size() < opening_bytes && unread.size() < options.piece_bytes;
  Cutter cutter([&](std::span<char> into) {
    const std::size_t count = take_from(unread, into);
    return count + (opening.size() == opening_bytes ? read_on(into.subspan(count)) : 0);
  });
  Tally total = Pipeline(cutter, *layout, options).run(small ? 1 : options.threads);
  refuse(total.final_problem(*layout, options));

  const auto column_name = [&](std::size_t column) {
    return names[column].empty() ? fmt::format("column {}", column + 1) : names[column];
  };
  const auto name_of = [&](std::size_t slot) { return column_name(layout->chosen[slot]); };
  const std::size_t weightless_rows = total.sums.plain.rows() - total.sums.fitted().rows();
  Table result{std::move(total.sums.fitted()),
               std::move(total.as_doubles),
               {},
               {},
               name_of(x_columns),
               total.skipped.dropped,
               total.sample.take(),
               total.skipped.commented};
  result.weightless_rows = weightless_rows;
  if (total.sums.weighted) result.weight_column = column_name(layout->read[x_columns + 1]);
  for (const std::size_t column : layout->index)
    result.index_columns.push_back(column_name(column));
  for (std::size_t slot = 0; slot < x_columns; ++slot) {
    result.x_columns.push_back(name_of(slot));
    result.features.push_back(name_of(slot));
    for (std::size_t k = 2; k <= options.degree; ++k)
      result.features.push_back(fmt::format("{}^{}", name_of(slot), k));
  }
  return result;
}

}  // namespace

Table read_table(const std::string& path, const TableOptions& options) {
  const auto refuse = [&] {
    throw TableError(fmt::format("cannot read {}: {}", text::printable(path),
                                 std::generic_category().message(errno)));
  };
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> owned(
      path == "-" ? nullptr : std::fopen(path.c_str(), "rb"), std::fclose);
  std::FILE* const file = path == "-" ? stdin : owned.get();
  if (file == nullptr) refuse();
  const auto read = [&](std::span<char> buffer) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file);
    if (std::ferror(file) != 0) refuse();
    return count;
  };
  Piece opening;
  char* const start = opening.room(opening_bytes);
  return read_stream({start, read({start, opening_bytes})}, read, options);
}

Table parse_table(std::string_view text, const TableOptions& options) {
  const std::string_view opening = text.substr(0, opening_bytes);
  text.remove_prefix(opening.size());
  const auto read = [&](std::span<char> buffer) { return take_from(text, buffer); };
  return read_stream(opening, read, options);
}

}  // namespace lsqed::runtime
