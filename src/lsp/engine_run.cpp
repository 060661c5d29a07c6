#include "lsp/engine_run.h"

#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "base/error.h"
#include "base/text.h"
#include "worker/channel.h"
#include "worker/spawn.h"

namespace mlassay::lsp {
namespace {

// An interrupted run waits a while for an answer that has been paid for.
constexpr double kGraceSeconds = 30;
// An editor waits some two seconds for its server to shut down.
constexpr double kLastSeconds = 1;
constexpr int kTickMilliseconds = 10;

void drain(Descriptor& pipe, std::string& text) {
    std::array<char, std::size_t{64} << 10U> chunk;
    while (pipe) {
        const ssize_t count = ::read(pipe.get(), chunk.data(), chunk.size());
        if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
        if (count <= 0) pipe.close();
        if (count > 0) text.append(chunk.data(), static_cast<std::size_t>(count));
    }
}

}  // namespace

EngineRun::EngineRun(std::vector<std::string> words, const fs::path& folder) {
    // These come last, and so win over the settings. A shard's report has the pictures that go with the run.
    words.insert(words.end(), {"--project", ".", "--shard", "1/1", "--format", "json", "--output", "/dev/fd/1"});
    DescriptorPair output = make_pipe();
    DescriptorPair errors = make_pipe();
    // The server has one thread, and no use of its own for a current folder.
    if (chdir(folder.c_str()) != 0) throw system_failure("enter " + folder.string());
    process_ = spawn(words, {{STDOUT_FILENO, output.theirs.get()}, {STDERR_FILENO, errors.theirs.get()}}, "/dev/null");
    if (process_ == 0) throw system_failure("start " + words[0]);
    output_ = std::move(output.ours);
    errors_ = std::move(errors.ours);
}

EngineRun::~EngineRun() {
    if (process_ == 0) return;
    // It gets a moment to remove its temporary files.
    kill(process_, SIGTERM);
    output_.close();
    for (const Moment end = after_seconds(kLastSeconds); Clock::now() < end; poll(nullptr, 0, kTickMilliseconds)) {
        if (waitpid(process_, nullptr, WNOHANG) != 0) return;
    }
    kill(process_, SIGKILL);
    wait_for_exit(process_);
}

std::vector<std::string> EngineRun::read() {
    if (Clock::now() >= end_of_grace_) kill(process_, SIGKILL);
    drain(output_, report_);
    drain(errors_, partial_line_);
    std::vector<std::string> lines = split(partial_line_, '\n');
    partial_line_ = std::move(lines.back());
    lines.pop_back();
    for (const std::string& line : lines) {
        if (line.starts_with("error: ")) {
            complaint_ = line.substr(std::string_view("error: ").size());
        } else if (!line.starts_with('[') && complaint_.size() < 1000) {
            complaint_ += (complaint_.empty() ? "" : " ") + line;
        }
    }
    return lines;
}

void EngineRun::interrupt() {
    kill(process_, end_of_grace_ == kNever ? SIGTERM : SIGKILL);
    end_of_grace_ = std::min(end_of_grace_, after_seconds(kGraceSeconds));
}

Json EngineRun::report() {
    int status = 0;
    while (waitpid(process_, &status, 0) < 0 && errno == EINTR) {
    }
    process_ = 0;
    Json report = Json::parse(report_, nullptr, false);
    if (report.is_object()) return report;
    if (WIFSIGNALED(status)) throw Error("it was ended by a signal ({})", strsignal(WTERMSIG(status)));
    throw Error("{}", complaint_.empty() ? "it gave no report" : complaint_);
}

}  // namespace mlassay::lsp
