#include <lsqed/audit/program.hpp>

#include <fmt/format.h>

#include <optional>

#include <lsqed/audit/protocol.hpp>

#include "audit/program/process.hpp"
#include "audit/reports/text.hpp"

namespace lsqed::audit {
namespace {

using namespace std::chrono_literals;

/// For each request. A reply to the largest takes under a quarter of the line limit.
constexpr std::size_t longest_line = 1 << 20;
constexpr std::size_t most_output = 256 << 20;

/// Requests and replies over a program's pipes, one at a time.
class Conversation {
 public:
  explicit Conversation(const Program& program)
      : process_(program.command), timeout_(program.timeout) {}

  Reply ask(const Request& request, std::uint64_t id) {
    id_ = id;
    try {
      Reply reply = exchange(request);
      replied_ = true;
      return reply;
    } catch (const UnusableSubject& unusable) {
      throw UnusableSubject(account(unusable.what(), request));
    } catch (const BrokenSubject& broken) {
      throw BrokenSubject(account(broken.what(), request));
    }
  }

 private:
  Reply exchange(const Request& request) {
    const std::string line = format_request(request, id_) + '\n';
    std::string_view unsent = line;
    const auto start = std::chrono::steady_clock::now();
    std::optional<Reply> reply;
    last_line_.clear();
    for (std::size_t received = 0;;) {
      const std::size_t count = process_.exchange(unsent, pending_);
      received += count;
      if (!reply) reply = take_reply(request);
      // The rest of a request must go out even after an early reply, or the next would be garbled.
      if (reply && unsent.empty()) return *reply;
      if (pending_.size() > longest_line)
        throw BrokenSubject("the program flooded its output: a line is longer than 1 MiB");
      if (received > most_output)
        throw BrokenSubject("the program flooded its output: 256 MiB came with no reply");
      if (count == 0 || !process_.writing()) check_alive(!unsent.empty());
      if (std::chrono::steady_clock::now() - start > timeout_) give_up(request);
    }
  }

  /// Consumes whole lines up to and including the reply, if it has come.
  std::optional<Reply> take_reply(const Request& request) {
    if (!process_.writing() && !pending_.empty()) pending_ += '\n';
    std::optional<Reply> reply;
    std::size_t first = 0;
    while (!reply) {
      const std::size_t end = pending_.find('\n', first);
      if (end == std::string::npos) break;
      const std::string_view line = std::string_view(pending_).substr(first, end - first);
      if (!line.empty()) last_line_ = line.substr(0, 200);
      reply = parse_reply(line, request, id_);
      first = end + 1;
    }
    pending_.erase(0, first);
    return reply;
  }

  void check_alive(bool has_more_to_send) {
    if (process_.wants_terminal())
      throw BrokenSubject(
          "the program tried to read the terminal, as a prompt, a password or a "
          "debugger does; under audit it can read only its requests");
    const bool deaf = has_more_to_send && !process_.reading();
    const bool closed = deaf || !process_.writing();
    // What it wrote just before it ended is still to be read, so an end counts when seen again.
    if (const auto ending = process_.ending(closed ? 500ms : 0ms)) {
      if (std::exchange(ended_, true) || closed)
        throw BrokenSubject(fmt::format("the program {} before it replied", *ending));
    } else if (closed) {
      throw BrokenSubject(
          fmt::format("the program closed its standard {}", deaf ? "input" : "output"));
    }
  }

  /// Says why no reply came in time. What keeps a first reply back would keep back any other.
  [[noreturn]] void give_up(const Request& request) {
    const std::string late = fmt::format("the program gave no reply within {} s", timeout_.count());
    if (!replied_ && process_.has_unread_input())
      throw UnusableSubject(late +
                            ", and has not read its first request; if it is slow to start, "
                            "raise the timeout");
    if (pending_.contains('{')) throw BrokenSubject(late + "; end each reply with a newline");
    if (last_line_.contains('{'))
      throw BrokenSubject(late + "; a reply is one line of JSON with the request's id");
    if (!replied_ && ends_with_its_input()) {
      throw UnusableSubject(
          late + (take_reply(request)
                      ? ", and replied when its input ended; read a line at a time, and flush "
                        "after each reply"
                      : ", and was waiting for more input; a prompt meant for the terminal, such "
                        "as input(), may have taken the request"));
    }
    throw BrokenSubject(late + "; it may have hung, or it needs a longer timeout");
  }

  bool ends_with_its_input() {
    process_.close_input();
    if (!process_.ending(500ms)) return false;
    std::string_view nothing;
    while (process_.exchange(nothing, pending_) != 0 && pending_.size() < longest_line) continue;
    return true;
  }

  std::string account(std::string message, const Request& request) const {
    message += fmt::format("\nrequest {}: {}  {}", id_, name(request.op), describe(request));
    if (!last_line_.empty()) message += "\nits last line of output: " + last_line_;
    std::string_view tail = process_.error_tail();
    while (tail.ends_with('\n')) tail.remove_suffix(1);
    if (!tail.empty()) message += fmt::format("\nthe end of its standard error:\n{}", tail);
    return message;
  }

  Process process_;
  std::chrono::duration<double> timeout_;
  std::uint64_t id_ = 0;
  std::string pending_;  ///< Output that is not yet a whole line.
  std::string last_line_;
  bool replied_ = false;
  bool ended_ = false;
};

}  // namespace

Report run(const Program& program, const Options& options) {
  // Started by a request, so that bad options start nothing and a breakdown starts it anew.
  std::optional<Conversation> conversation;
  std::uint64_t id = 0;
  const auto ask = [&](const Request& request) {
    if (!conversation) conversation.emplace(program);
    ++id;
    try {
      return conversation->ask(request, id);
    } catch (const BrokenSubject&) {
      conversation.reset();
      throw;
    }
  };
  return run(ask, options);
}

}  // namespace lsqed::audit
