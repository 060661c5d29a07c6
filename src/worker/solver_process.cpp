#include "worker/solver_process.h"

#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "base/clock.h"
#include "worker/channel.h"
#include "worker/interpreter.h"
#include "worker/spawn.h"

namespace mlassay {
namespace {

// Queries carry a limit on their work, which doesn't depend on the clock. This is for when Z3 overruns it.
constexpr double kPatienceSeconds = 3;
constexpr std::string_view kEnd = "end-of-reply\n";
constexpr int kSolverTickMilliseconds = 25;

}  // namespace

std::optional<std::string> SolverProcess::exchange(const std::string& commands) {
    if (process_ == 0 && !start()) return std::nullopt;
    const std::string request = commands + "\n(echo \"end-of-reply\")\n";
    std::string_view unsent = request;
    std::string reply;
    for (const Moment deadline = after_seconds(kPatienceSeconds); Clock::now() < deadline;) {
        cancellation_.throw_if_requested();
        const ssize_t sent =
            unsent.empty() ? 0 : send(socket_.get(), unsent.data(), unsent.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
        if (sent > 0) unsent.remove_prefix(static_cast<std::size_t>(sent));
        wait_for_input({socket_.get()}, unsent.empty() ? kSolverTickMilliseconds : 1);
        std::array<char, 4096> chunk;
        const ssize_t count = recv(socket_.get(), chunk.data(), chunk.size(), MSG_DONTWAIT);
        if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) break;
        if (count > 0) reply.append(chunk.data(), static_cast<std::size_t>(count));
        if (reply.ends_with(kEnd)) return reply.substr(0, reply.size() - kEnd.size());
    }
    stop();
    return std::nullopt;
}

bool SolverProcess::start() {
    DescriptorPair ends = make_socket_pair();
    process_ = spawn({program_, "-smt2", "-in", "-memory:1024"},
                     {{STDIN_FILENO, ends.theirs.get()}, {STDOUT_FILENO, ends.theirs.get()}}, "/dev/null");
    socket_ = std::move(ends.ours);
    return process_ != 0;
}

void SolverProcess::stop() {
    if (process_ == 0) return;
    kill(-process_, SIGKILL);
    wait_for_exit(process_);
    process_ = 0;
    socket_.close();
}

std::optional<fs::path> find_solver(const fs::path& installed_as) {
    if (const std::string chosen = environment_variable("MLASSAY_Z3"); !chosen.empty()) return find_command(chosen);
    for (const fs::path& program : {installed_as, fs::weakly_canonical(installed_as)}) {
        if (auto beside = find_command(program.parent_path() / "z3")) return beside;
    }
    return find_command("z3");
}

}  // namespace mlassay
