#include <gmp.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <mutex>
#include <new>
#include <string>
#include <string_view>

#include "cli/commands.hpp"
#include "runtime/text/escape.hpp"

namespace {

using lsqed::cli::ExitStatus;

ExitStatus refuse(std::string_view message) {
  constexpr std::string_view prefix = "lsqed: ";
  if (message.starts_with(prefix)) message.remove_prefix(prefix.size());
  std::fputs(("lsqed: " + lsqed::text::printable(message) + '\n').c_str(), stderr);
  return ExitStatus::could_not_run;
}

/// Ends the program on the spot, as no exception may pass through GMP.
[[noreturn]] void out_of_memory() {
  static std::mutex first_to_fail;
  first_to_fail.lock();
  std::fputs("lsqed: out of memory\n", stderr);
  std::_Exit(static_cast<int>(ExitStatus::could_not_run));
}

void* allocated(void* block) {
  if (block == nullptr) out_of_memory();
  return block;
}

void* allocate(std::size_t size) { return allocated(std::malloc(size)); }

void* reallocate(void* block, std::size_t /*old_size*/, std::size_t size) {
  return allocated(std::realloc(block, size));
}

ExitStatus run(int argc, char** argv) {
  using namespace lsqed::cli;
  try {
    const std::vector<Command> commands{
        // In the order of the help.
        fit_command(), study_command(), descend_command(), check_command(), audit_command(),
    };
    return dispatch(commands, {argv + 1, argv + argc});
  } catch (const std::bad_alloc&) {
    out_of_memory();
  } catch (const std::exception& error) {
    return refuse(error.what());
  }
}

}  // namespace

int main(int argc, char** argv) {
  // A write that fails is reported like any other error. Unlike SIG_IGN, a handler is not passed
  // on to an audited program.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, [](int) {});
  mp_set_memory_functions(allocate, reallocate, nullptr);  // GMP's own would abort.
  return static_cast<int>(run(argc, argv));
}
