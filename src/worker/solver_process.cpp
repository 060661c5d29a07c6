#include "worker/solver_process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>

#include "base/clock.h"
#include "worker/channel.h"
#include "worker/interpreter.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header

namespace mlassay {
namespace {

// Queries carry a limit on their work, which doesn't depend on the clock. This is for when Z3 overruns it.
constexpr double kPatienceSeconds = 3;
constexpr std::string_view kEnd = "end-of-reply\n";
constexpr int kTickMilliseconds = 25;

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
        wait_for_input({socket_.get()}, unsent.empty() ? kTickMilliseconds : 1);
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
    std::array<std::string, 4> words{program_, "-smt2", "-in", "-memory:1024"};
    std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends.theirs.get(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends.theirs.get(), STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    if (posix_spawn(&process_, program_.c_str(), &actions, &attributes, arguments.data(), environ) != 0) process_ = 0;
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    socket_ = std::move(ends.ours);
    return process_ != 0;
}

void SolverProcess::stop() {
    if (process_ == 0) return;
    kill(-process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
    }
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
