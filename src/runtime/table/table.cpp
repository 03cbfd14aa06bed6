#include <lsqed/runtime/table.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <future>
#include <memory>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "runtime/table/account.hpp"
#include "runtime/table/default_arithmetic.hpp"
#include "runtime/table/file.hpp"
#include "runtime/table/messages.hpp"
#include "runtime/table/pieces.hpp"
#include "runtime/table/tally.hpp"

namespace lsqed::runtime {
namespace {

constexpr std::size_t opening_bytes = table::max_opening_bytes;  // The layout is found in these.
constexpr unsigned max_threads = 8;  // One stream cannot feed more, and each holds a piece.

/// Threads take pieces in turn, tally them side by side, and append the tallies in order.
///
/// A piece is read on the guess that it starts with a row. When the one before turns out to end
/// inside quotes, the guess was wrong, and the piece is read again behind the unfinished row. It
/// is also read again if it turns out to hold a line that the user listed.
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
      std::vector<std::future<void>> helpers;  // Each waits for its thread as it is destroyed.
      try {
        while (helpers.size() + 1 < std::min(threads, max_threads))
          helpers.push_back(std::async(std::launch::async, [this] { work(); }));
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
    do {
      cutter_->next(piece, options_->piece_bytes);
    } while (piece.text.empty() && !piece.last);
    number = pieces_;
    ++pieces_;
    return true;
  }

  void append(Tally next, const Piece& piece, std::size_t number, Tallier& tally) {
    std::unique_lock lock(merging_);
    turn_changed_.wait(lock, [&] { return turn_ == number || stopped_; });
    if (stopped_) return;
    const std::size_t listed = table::LineList(options_->skip).first_from(total_.lines + 1);
    if (!unfinished_.empty() || listed <= total_.lines + next.lines + 1) {
      const std::uint64_t offset = piece.offset - unfinished_.size();
      unfinished_ += piece.text;
      next = tally(unfinished_, offset, sample_bar_, total_.lines);
    }
    const bool cut_in_quotes = next.defect.cause == table::DefectCause::quote_never_closed &&
                               !piece.last && next.unread.size() <= table::max_row_bytes;
    if (cut_in_quotes) next.defect = {};
    unfinished_ = std::string(cut_in_quotes ? next.unread : "");
    total_.append(std::move(next));
    sample_bar_ = total_.sample.bar();
    stopped_ = static_cast<bool>(total_.defect);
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

/// Each code in quotes, as one may hold a comma.
std::string as_list(const std::vector<std::string>& codes) {
  std::string list;
  for (const std::string& code : codes) {
    list += list.empty() ? "\"" : ",\"";
    for (const char c : code) list.append(c == '"' ? 2 : 1, c);
    list += '"';
  }
  return list;
}

table::Format format_of(const TableOptions& options, std::string_view missing) {
  return {.separator = options.separator,
          .decimal_mark = options.decimal_mark,
          .header = options.header,
          .skip = options.skip,
          .missing = missing,
          .drop_missing = options.drop_missing,
          .keep_totals = options.keep_totals,
          .seconds = options.seconds};
}

/// A text with no rows may be only the start of a table.
table::Defect opening_problem(const table::Layout& layout, std::string_view opening) {
  const bool none_yet = layout.defect.cause == table::DefectCause::no_rows ||
                        layout.defect.cause == table::DefectCause::header_line_has_no_names;
  if (!none_yet || opening.size() < opening_bytes) return layout.defect;
  const bool one_line = opening.find_first_of("\r\n") == std::string_view::npos;
  return one_line ? table::Defect(table::DefectCause::row_too_long, 1)
                  : table::DefectCause::too_many_bytes_before_data;
}

/// `opening` is the start of the table, and `read_on` gives what follows it.
Table read_stream(std::string_view opening, const ReadBytes& read_on, TableOptions options) {
  if (options.degree < 1 || options.degree > table::max_degree)
    throw TableError(fmt::format("the degree must be from 1 to {}", table::max_degree));
  if (options.piece_bytes == 0) throw TableError("a piece must hold at least one byte");
  const DefaultArithmetic arithmetic;
  const std::string missing = as_list(options.missing);
  const auto layout = std::make_unique<table::Layout>(
      table::Source{opening, format_of(options, missing)}, selection_of(options));
  const auto refuse = [&](table::Defect defect) {
    if (!defect) return;
    std::vector<std::string> names = column_names(*layout);
    const std::size_t margin = std::min(layout->header.margin(), names.size());
    names.erase(names.begin(), names.begin() + static_cast<std::ptrdiff_t>(margin));
    if (defect.column != 0) defect.column -= margin;
    throw TableError(describe(defect, names));
  };
  refuse(opening_problem(*layout, opening));
  const std::size_t x_columns = layout->chosen.size() - 1;
  if (x_columns * options.degree > table::max_features)
    refuse(table::DefectCause::too_many_features);
  if (options.worst_rows != 0 && options.coefficients.size() != x_columns * options.degree + 1)
    throw TableError("the worst rows need a coefficient for each feature, and then b");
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
  return account_of(std::move(total), *layout, opening, options);
}

}  // namespace

Table read_table(const std::string& path, const TableOptions& options) {
  TableFile file(path);
  return read_table(file, options);
}

Table read_table(TableFile& file, const TableOptions& options) {
  const auto read = [&](std::span<char> buffer) { return file.read(buffer); };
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
