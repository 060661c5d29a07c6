#include "report/progress.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>

#include "base/text.h"
#include "report/terminal.h"

namespace mlassay {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

std::size_t terminal_width() {
    constexpr std::size_t kNarrowest = 20;
    constexpr std::size_t kUsual = 80;
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col >= kNarrowest ? size.ws_col : kUsual;
}

}  // namespace

Progress::Progress(std::size_t targets) : targets_(targets), redraws_(is_terminal(STDERR_FILENO)) {
    if (redraws_) painter_ = std::thread([this] { redraw_until_done(); });
}

Progress::~Progress() {
    {
        const std::scoped_lock lock(mutex_);
        is_done_ = true;
    }
    done_signal_.notify_all();
    if (painter_.joinable()) painter_.join();
}

void Progress::started(const std::string& target) {
    const std::scoped_lock lock(mutex_);
    running_.push_back(target);
}

void Progress::found(const Finding& finding) {
    const std::scoped_lock lock(mutex_);
    if (!findings_.insert(finding.id).second) return;
    std::cerr << fmt::format("{}confirmed: {}: {}\n", redraws_ ? kClearLine : "", printable(finding.frame.place.text()),
                             printable(finding.title));
}

void Progress::add_targets(std::size_t count) {
    const std::scoped_lock lock(mutex_);
    targets_ += count;
}

void Progress::finished(const TargetResult& result, std::size_t findings) {
    const std::scoped_lock lock(mutex_);
    std::erase(running_, result.name);
    ++finished_;
    if (redraws_) return;
    std::string outcome =
        result.status == Status::tested ? count_of(result.cases, "case") : std::string(name_of(result.status));
    if (findings > 0) outcome += ", " + count_of(findings, "finding");
    std::cerr << fmt::format("[{}/{}] {}: {}\n", finished_, targets_, printable(result.name), outcome);
}

void Progress::redraw_until_done() {
    constexpr std::size_t kBarWidth = 12;
    std::unique_lock lock(mutex_);
    while (!done_signal_.wait_for(lock, std::chrono::milliseconds(100), [this] { return is_done_; })) {
        const std::size_t filled = kBarWidth * finished_ / std::max<std::size_t>(targets_, 1);
        const std::string line = fmt::format("[{:<{}}] {}/{}, {}, {} found, {:.0f} s  {}", std::string(filled, '='),
                                             kBarWidth, finished_, targets_, count_of(cases_, "case"), findings_.size(),
                                             seconds_since(start_), running_.empty() ? "" : running_.front());
        std::cerr << fmt::format("{}{}", kClearLine, abbreviate(printable(line), terminal_width() - 1));
    }
    std::cerr << kClearLine;
}

}  // namespace mlassay
