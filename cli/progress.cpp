#include "progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "console.h"

namespace postfx::cli {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<std::int64_t>(std::ceil(seconds));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

Progress::Progress(std::optional<std::size_t> total)
    : enabled_(isatty(STDERR_FILENO) != 0 && total != 1), total_(total) {}

void Progress::advance(std::int64_t pixels) {
  constexpr std::chrono::milliseconds kInterval(100);
  ++done_;
  pixels_ += pixels;
  const Clock::time_point now = Clock::now();
  if (enabled_ && (!visible_ || now - drawn_ >= kInterval)) draw(now);
}

void Progress::clear() {
  if (visible_) print_error(kClearLine);
  visible_ = false;
}

void Progress::draw(Clock::time_point now) {
  const double seconds = std::chrono::duration<double>(now - start_).count();
  const auto done = static_cast<double>(done_);
  const std::string rate = fmt::format("{:.1f} pictures/s  {:.0f} MP/s", done / seconds,
                                       static_cast<double>(pixels_) / 1e6 / seconds);
  const int columns = terminal_columns() - 1;
  std::string line = fmt::format("{}  {}", done_, rate);
  if (total_) {
    const double part = done / static_cast<double>(*total_);
    line = fmt::format("{}/{}  {}  {} left", done_, *total_, rate,
                       clock_text(seconds / part - seconds));
    const int width = std::min(30, columns - static_cast<int>(line.size()) - 3);
    if (width >= 10) {
      line = fmt::format("[{:<{}}] {}", std::string(static_cast<std::size_t>(part * width), '#'),
                         width, line);
    }
  }
  print_error(fmt::format("{}{}", kClearLine, line.substr(0, static_cast<std::size_t>(columns))));
  visible_ = true;
  drawn_ = now;
}

}  // namespace postfx::cli
