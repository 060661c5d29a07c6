#include "worker/warden.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cerrno>
#include <csignal>
#include <iostream>

#include "base/error.h"
#include "base/json.h"
#include "worker/channel.h"
#include "worker/confinement.h"
#include "worker/process_tree.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header

namespace mlassay {
namespace {

constexpr int kControl = 3;
constexpr int kLifeline = 4;
constexpr int kCouldNotStart = 127;
constexpr rlim_t kLargestFile = rlim_t{8} << 30U;

std::vector<char*> as_arguments(std::vector<std::string>& words) {
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    return arguments;
}

/// Another worker's descriptor, caught between its making and its marking, would hide that worker's end.
void close_stray_descriptors() {
    for (const fs::directory_entry& entry : list_folder("/dev/fd")) {
        const int number = std::stoi(entry.path().filename());
        if (number > kLifeline) close(number);
    }
}

[[noreturn]] void become_command(const Json& orders) {
    try {
        close(kLifeline);
        setpgid(0, 0);
        for (const auto& [name, value] : orders.at("variables").items())
            setenv(name.c_str(), value.get<std::string>().c_str(), 1);
        fs::current_path(orders.at("folder").get<std::string>());
        const rlimit no_core{0, 0};
        const rlimit file_size{kLargestFile, kLargestFile};
        setrlimit(RLIMIT_CORE, &no_core);
        setrlimit(RLIMIT_FSIZE, &file_size);
        confine(orders.at("writable"));
        std::vector<std::string> words = orders.at("words");
        execv(words[0].c_str(), as_arguments(words).data());
        throw system_failure("start " + words[0]);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
    }
    _exit(kCouldNotStart);
}

void reap() {
    while (waitpid(-1, nullptr, WNOHANG) > 0) {
    }
}

}  // namespace

Warden::Warden(const fs::path& executable, const ConfinedCommand& command, const Descriptor& control) {
    DescriptorPair lifeline = make_socket_pair();
    // Moved out of the way first, since either may be 3 or 4 itself.
    const Descriptor high_control(fcntl(control.get(), F_DUPFD_CLOEXEC, kLifeline + 1));
    const Descriptor high_lifeline(fcntl(lifeline.theirs.get(), F_DUPFD_CLOEXEC, kLifeline + 1));
    const Json orders{{"words", command.words},
                      {"variables", command.variables},
                      {"writable", command.writable},
                      {"folder", command.folder.string()},
                      {"scratch", command.scratch.string()}};
    std::vector<std::string> words{executable, std::string(kFlag), to_text(orders)};

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, high_control.get(), kControl);
    posix_spawn_file_actions_adddup2(&actions, high_lifeline.get(), kLifeline);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, command.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);  // Ctrl-C is for the engine alone
    const int error =
        posix_spawn(&process_, executable.c_str(), &actions, &attributes, as_arguments(words).data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    errno = error;
    if (error != 0) throw system_failure("start a worker");
    lifeline_ = std::move(lifeline.ours);
}

Warden::~Warden() {
    send(lifeline_.get(), "", 1, MSG_NOSIGNAL);
    lifeline_.close();
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

int run_warden(std::string_view orders_text) {
    const Json orders = Json::parse(orders_text);
    close_stray_descriptors();
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
#endif
    const pid_t child = fork();
    if (child == 0) become_command(orders);
    if (child < 0) throw system_failure("start the interpreter");
    close(kControl);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::ignore = std::signal(number, SIG_IGN);

    constexpr int kReapingMilliseconds = 200;
    char farewell = 0;
    ssize_t received = -1;
    do {
        wait_for_input({kLifeline}, kReapingMilliseconds);
        reap();
        received = recv(kLifeline, &farewell, 1, MSG_DONTWAIT);
    } while (received < 0 && (errno == EAGAIN || errno == EINTR));

    kill(-child, SIGKILL);
    kill_descendants(getpid());
    reap();
    if (received <= 0) remove_tree(orders.at("scratch").get<std::string>());
    return 0;
}

}  // namespace mlassay
