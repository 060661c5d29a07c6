#include "worker/git.h"

#include <sys/wait.h>

#include <array>
#include <csignal>

#include "base/error.h"
#include "base/text.h"
#include "worker/channel.h"
#include "worker/interpreter.h"
#include "worker/spawn.h"

namespace mlassay {

std::vector<std::string> GitReply::names() const {
    std::vector<std::string> all = split(output, '\0');
    std::erase(all, "");
    return all;
}

GitReply ask_git(const fs::path& folder, std::vector<std::string> words, const Cancellation& cancellation) {
    constexpr int kTickMilliseconds = 50;
    const std::optional<fs::path> git = find_command("git");
    if (!git) return {.complaint = "git is not on the path"};
    // A repository's file monitor is a program of its own choosing, which would run outside the sandbox.
    words.insert(words.begin(), {*git, "-C", folder, "--no-optional-locks", "-c", "core.fsmonitor="});
    DescriptorPair output = make_pipe();
    DescriptorPair errors = make_pipe();
    const pid_t process = spawn(
        std::move(words), {{STDOUT_FILENO, output.theirs.get()}, {STDERR_FILENO, errors.theirs.get()}}, "/dev/null");
    if (process == 0) throw system_failure("start " + git->string());
    output.theirs.close();
    errors.theirs.close();
    Tail complaints(std::move(errors.ours));
    GitReply reply;
    std::array<char, std::size_t{16} << 10U> chunk{};
    for (ssize_t count = -1; count != 0 && !cancellation.requested();) {
        wait_for_input({output.ours.get(), complaints.descriptor()}, kTickMilliseconds);
        complaints.read();
        count = read(output.ours.get(), chunk.data(), chunk.size());
        if (count > 0) reply.output.append(chunk.data(), static_cast<std::size_t>(count));
    }
    if (cancellation.requested()) kill(-process, SIGKILL);
    int status = 0;
    reply.succeeded = waitpid(process, &status, 0) == process && status == 0;
    cancellation.throw_if_requested();
    reply.complaint = trim(complaints.take());
    return reply;
}

}  // namespace mlassay
