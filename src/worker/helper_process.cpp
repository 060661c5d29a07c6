#include "worker/helper_process.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>

#include "base/clock.h"
#include "base/error.h"
#include "worker/spawn.h"

namespace mlassay {
namespace {

constexpr int kHelperTickMilliseconds = 50;
constexpr double kGraceSeconds = 10;
// The current folder is kept off the path, since it holds the user's files.
constexpr std::string_view kHelperBootstrap = R"(import runpy, sys
sys.path[:] = [sys.argv[1]] + [folder for folder in sys.path if folder]
runpy.run_module(sys.argv[2], run_name="__main__"))";

}  // namespace

HelperProcess::HelperProcess(fs::path python, std::string package, fs::path scratch, const Cancellation& cancellation)
    : python_(std::move(python)),
      package_(std::move(package)),
      scratch_(std::move(scratch)),
      cancellation_(cancellation) {}

Json HelperProcess::exchange(const Json& request, bool is_paid) {
    cancellation_.throw_if_requested();
    const fs::path log = scratch_ / (package_ + ".log");
    if (process_ == 0) {
        DescriptorPair ends = make_socket_pair();
        process_ = spawn({python_, "-c", std::string(kHelperBootstrap), scratch_ / "python", package_},
                         {{STDIN_FILENO, ends.theirs.get()}, {STDOUT_FILENO, ends.theirs.get()}}, log);
        if (process_ == 0) return {{"error", system_failure("start " + python_.string()).what()}, {"fatal", true}};
        channel_.emplace(std::move(ends.ours));
    }
    channel_->send(request);
    for (Moment end_of_grace = kNever; channel_->is_open() && Clock::now() < end_of_grace;) {
        wait_for_input({channel_->descriptor()}, kHelperTickMilliseconds);
        if (std::optional<Json> reply = channel_->receive()) {
            if (reply->contains("error")) secrets_.hide_in(reply->at("error"));
            return std::move(*reply);
        }
        if (cancellation_.requested())
            end_of_grace = std::min(end_of_grace, after_seconds(is_paid ? kGraceSeconds : 0));
    }
    stop();
    cancellation_.throw_if_requested();
    const std::vector<std::string> said = read_lines(log);
    return {{"error", fmt::format("{} ended in {}: {}", package_, python_.string(),
                                  said.empty() ? "it said nothing" : secrets_.hide(said.back()))},
            {"fatal", true}};
}

void HelperProcess::stop() {
    if (process_ == 0) return;
    kill(-process_, SIGKILL);
    wait_for_exit(process_);
    process_ = 0;
}

}  // namespace mlassay
