#include <lsqed/audit/program.hpp>

#include <fmt/format.h>

#include <optional>

#include <lsqed/audit/protocol.hpp>

#include "audit/process.hpp"
#include "audit/text.hpp"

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

  Reply ask(const Request& request) {
    try {
      return exchange(request);
    } catch (const BrokenSubject& broken) {
      throw BrokenSubject(account(broken.what(), request));
    }
  }

 private:
  Reply exchange(const Request& request) {
    const std::string line = format_request(request, ++id_) + '\n';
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
      if (std::chrono::steady_clock::now() - start > timeout_) throw BrokenSubject(lateness());
    }
  }

  /// Consumes whole lines up to and including the reply, if it has come.
  std::optional<Reply> take_reply(const Request& request) {
    if (!process_.writing() && !pending_.empty()) pending_ += '\n';
    std::optional<Reply> reply;
    std::size_t first = 0;
    for (std::size_t end = 0; !reply && (end = pending_.find('\n', first)) != std::string::npos;
         first = end + 1) {
      const std::string_view line = std::string_view(pending_).substr(first, end - first);
      if (!line.empty()) last_line_ = line.substr(0, 200);
      reply = parse_reply(line, request, id_);
    }
    pending_.erase(0, first);
    return reply;
  }

  void check_alive(bool has_more_to_send) {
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

  std::string lateness() const {
    std::string message = fmt::format("the program gave no reply within {} s", timeout_.count());
    if (!pending_.empty()) return message + "; end each reply with a newline";
    if (!last_line_.empty()) return message + "; a reply is one line of JSON with the request's id";
    return message + (id_ == 1 ? "; flush its output after each reply, or raise the timeout"
                               : "; it may have hung, or it needs a longer timeout");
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
  bool ended_ = false;
};

}  // namespace

Report run(const Program& program, const Options& options) {
  // Started by the first request, so that bad options start nothing.
  std::optional<Conversation> conversation;
  return run(
      [&](const Request& request) {
        if (!conversation) conversation.emplace(program);
        return conversation->ask(request);
      },
      options);
}

}  // namespace lsqed::audit
