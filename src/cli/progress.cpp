#include "cli/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <system_error>

#include "runtime/text/number.hpp"

namespace lsqed::cli {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

Progress::Progress()
    : due_(isatty(STDERR_FILENO) != 0 ? Clock::now() + 500ms : Clock::time_point::max()) {}

Progress::~Progress() {
  if (shown_) std::fputs("\r\033[K", stderr);
}

void Progress::show(const std::string& line) {
  due_ = Clock::now() + 100ms;
  shown_ = true;
  std::fputs(("\r" + line + "\033[K").c_str(), stderr);
}

ReadingProgress::ReadingProgress(const std::string& path) {
  std::error_code no_size;
  const auto size = std::filesystem::file_size(path == "-" ? "/dev/stdin" : path, no_size);
  if (!no_size) size_ = size;
}

void ReadingProgress::show(std::uint64_t bytes_read) {
  if (!progress_.is_due()) return;
  std::string line = fmt::format("reading: {} MB", text::grouped(bytes_read / 1'000'000));
  if (size_ != 0)
    line += fmt::format(" of {} ({}%)", text::grouped(size_ / 1'000'000), 100 * bytes_read / size_);
  progress_.show(line);
}

SolvingProgress::SolvingProgress() {
  if (isatty(STDERR_FILENO) == 0) return;
  counting_ = std::async([solved = solved_.get_future()] {
    Progress progress;
    for (int seconds = 1; solved.wait_for(1s) == std::future_status::timeout; ++seconds)
      progress.show(fmt::format("solving: {} s", seconds));
  });
}

SolvingProgress::~SolvingProgress() { solved_.set_value(); }

}  // namespace lsqed::cli
