#include "audit/program/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <system_error>

#include <lsqed/audit/request.hpp>

namespace lsqed::audit {
namespace {

using namespace std::chrono_literals;

constexpr std::array fatal_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
constexpr std::size_t tail_size = 2000;

std::mutex turns;
std::atomic<pid_t> running_group = 0;  // Lock-free, so a handler may read it.

/// SA_RESETHAND has restored the default action, which the raised signal gets on return.
void end_group_first(int signal) {
  if (const pid_t group = running_group; group > 0) {
    kill(-group, SIGKILL);
    kill(group, SIGKILL);  // It may have joined another group.
    waitpid(group, nullptr, 0);
  }
  raise(signal);
}

void check(int error, std::string_view doing) {
  if (error != 0)
    throw UnusableSubject(
        fmt::format("cannot {}: {}", doing, std::generic_category().message(error)));
}

/// Our end, which never blocks, and the child's. Both close on exec, and neither is a standard
/// stream, which it would be if this process had been started with one of those closed.
std::pair<Descriptor, Descriptor> make_pipe(bool child_reads) {
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC) == 0 ? 0 : errno, "make a pipe");
  const Descriptor reader(ends[0]);
  const Descriptor writer(ends[1]);
  const auto lifted = [](const Descriptor& end) {
    Descriptor copy(fcntl(end.get(), F_DUPFD_CLOEXEC, 3));
    check(copy.open() ? 0 : errno, "make a pipe");
    return copy;
  };
  std::pair result{lifted(child_reads ? writer : reader), lifted(child_reads ? reader : writer)};
  fcntl(result.first.get(), F_SETFL, O_NONBLOCK);
  return result;
}

/// Appends what one read gives, and closes the pipe at its end.
std::size_t read_some(Descriptor& pipe, std::string& into) {
  std::array<char, 65536> buffer;  // NOLINT(*-member-init): read() fills what is used
  const ssize_t count = pipe.open() ? read(pipe.get(), buffer.data(), buffer.size()) : 0;
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) pipe = Descriptor();
  if (count <= 0) return 0;
  into.append(buffer.data(), static_cast<std::size_t>(count));
  return static_cast<std::size_t>(count);
}

/// Returns an errno. Signals wait until the handler can know the child.
int spawn(pid_t& pid, const std::vector<char*>& arguments, const std::array<int, 3>& streams) {
  sigset_t fatal, before, none, pipe;
  for (sigset_t* set : {&fatal, &none, &pipe}) sigemptyset(set);
  for (const int signal : fatal_signals) sigaddset(&fatal, signal);
  sigaddset(&pipe, SIGPIPE);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  int target = 0;
  for (const int stream : streams) {
    posix_spawn_file_actions_adddup2(&actions, stream, target);
    ++target;
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &pipe);  // An ignored signal stays so across exec.

  pthread_sigmask(SIG_BLOCK, &fatal, &before);
  const int error =
      posix_spawnp(&pid, arguments[0], &actions, &attributes, arguments.data(), environ);
  if (error == 0) running_group = pid;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

Descriptor::~Descriptor() {
  if (open()) close(fd_);
}

SignalGuard::SignalGuard() : turn_(turns) {
  const auto replace = [&](int signal, void (*handler)(int), unsigned flags) {
    struct sigaction action{};
    struct sigaction before{};
    sigaction(signal, nullptr, &before);
    // A signal that is ignored, as under nohup, or handled by the caller, is left to them.
    if (before.sa_handler != SIG_DFL) return;
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(flags);
    sigfillset(&action.sa_mask);
    sigaction(signal, &action, nullptr);
    saved_.emplace_back(signal, before);
  };
  replace(SIGPIPE, SIG_IGN, 0);
  for (const int signal : fatal_signals) replace(signal, end_group_first, SA_RESETHAND);
}

SignalGuard::~SignalGuard() {
  for (const auto& [signal, before] : saved_) sigaction(signal, &before, nullptr);
}

Process::Process(std::vector<std::string> command) {
  if (command.empty()) throw UnusableSubject("there is no program to start");
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  std::array<Descriptor, 3> theirs;
  std::tie(input_, theirs[0]) = make_pipe(true);
  std::tie(output_, theirs[1]) = make_pipe(false);
  std::tie(errors_, theirs[2]) = make_pipe(false);
  check(spawn(pid_, arguments, {theirs[0].get(), theirs[1].get(), theirs[2].get()}),
        "start " + command[0]);
}

Process::~Process() {
  close_input();
  // Where SIGCHLD is ignored, a child that has ended no longer holds its number.
  if (!ending(300ms)) kill(pid_, SIGKILL);
  kill(-pid_, SIGKILL);
  running_group = 0;
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::size_t Process::exchange(std::string_view& input, std::string& output) {
  if (!input.empty() && input_.open()) {
    const ssize_t count = write(input_.get(), input.data(), input.size());
    if (count >= 0) input.remove_prefix(static_cast<std::size_t>(count));
    if (count < 0 && errno != EAGAIN && errno != EINTR) input_ = Descriptor();
  }
  std::array<pollfd, 3> pipes{{{input.empty() ? -1 : input_.get(), POLLOUT, 0},
                               {output_.get(), POLLIN, 0},
                               {errors_.get(), POLLIN, 0}}};
  poll(pipes.data(), pipes.size(), 20);
  // A closed pipe shows as POLLHUP, with or without POLLIN.
  return (pipes[1].revents != 0 ? read_some(output_, output) : 0) +
         (pipes[2].revents != 0 ? read_errors() : 0);
}

bool Process::has_unread_input() const {
  int bytes = 0;
  return ioctl(input_.get(), FIONREAD, &bytes) == 0 && bytes > 0;
}

bool Process::wants_terminal() const {
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(pid_), &info, WSTOPPED | WNOHANG | WNOWAIT);
  return info.si_pid != 0 && (info.si_status == SIGTTIN || info.si_status == SIGTTOU);
}

std::size_t Process::read_errors() {
  const std::size_t count = read_some(errors_, error_tail_);
  if (error_tail_.size() > tail_size) error_tail_.erase(0, error_tail_.size() - tail_size);
  return count;
}

std::optional<std::string> Process::ending(std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (;;) {
    siginfo_t info{};
    // It fails when SIGCHLD is ignored and the system has reaped the child itself.
    const bool gone =
        waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) != 0;
    read_errors();
    if (gone) return "exited";
    if (info.si_pid != 0 && info.si_code == CLD_EXITED)
      return fmt::format("exited with status {}", info.si_status);
    if (info.si_pid != 0)
      return fmt::format("was killed by signal {} ({})", info.si_status,
                         strsignal(info.si_status));  // NOLINT(*-mt-unsafe): SignalGuard has a lock
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    poll(nullptr, 0, 1);
  }
}

}  // namespace lsqed::audit
