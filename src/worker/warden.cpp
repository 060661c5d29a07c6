#include "worker/warden.h"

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
#include "worker/spawn.h"

namespace mlassay {
namespace {

constexpr int kControl = 3;
constexpr int kLifeline = 4;
constexpr int kCouldNotStart = 127;
constexpr rlim_t kLargestFile = rlim_t{8} << 30U;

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
    const Json orders{{"words", command.words},
                      {"variables", command.variables},
                      {"writable", command.writable},
                      {"folder", command.folder.string()},
                      {"scratch", command.scratch.string()}};
    process_ = spawn({executable, std::string(kFlag), to_text(orders)},
                     {{kControl, control.get()}, {kLifeline, lifeline.theirs.get()}}, command.log);
    if (process_ == 0) throw system_failure("start a worker");
    lifeline_ = std::move(lifeline.ours);
}

Warden::~Warden() {
    send(lifeline_.get(), "", 1, MSG_NOSIGNAL);
    lifeline_.close();
    wait_for_exit(process_);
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
