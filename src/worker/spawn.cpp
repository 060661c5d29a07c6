#include "worker/spawn.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>

#include "base/descriptor.h"

#ifdef __APPLE__
extern char** environ;
#endif

namespace mlassay {

pid_t spawn(std::vector<std::string> words, const std::map<int, int>& descriptors, const fs::path& log) {
    constexpr int kAboveEveryTarget = 10;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    // Moved out of the way first, since one of ours may have the number that another is to get.
    std::vector<Descriptor> moved;
    for (const auto& [theirs, ours] : descriptors) {
        moved.emplace_back(fcntl(ours, F_DUPFD_CLOEXEC, kAboveEveryTarget));
        posix_spawn_file_actions_adddup2(&actions, moved.back().get(), theirs);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    pid_t process = 0;
    const int error =
        posix_spawn(&process, words[0].c_str(), &actions, &attributes, as_arguments(words).data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    return error == 0 ? process : 0;
}

void wait_for_exit(pid_t process) {
    while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::vector<char*> as_arguments(std::vector<std::string>& words) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    return arguments;
}

}  // namespace mlassay
