#include "worker/warden.h"

#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <array>
#include <cerrno>
#include <csignal>
#include <iostream>

#include "base/bundled.h"
#include "base/error.h"
#include "base/json.h"
#include "worker/channel.h"
#include "worker/confinement.h"
#include "worker/mounts.h"
#include "worker/process_tree.h"
#include "worker/socket_gate.h"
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

/// Has every program of the sandbox load one of `src/preload/`.
void preload(const std::string& name, const fs::path& folder) {
#ifdef __linux__
    write_file(folder / name, bundled(name));
    setenv("LD_PRELOAD", fmt::format("{} {}", (folder / name).string(), environment_variable("LD_PRELOAD")).c_str(), 1);
#endif
}

/// Adds /dev/shm to `writable` if it has become the sandbox's own.
void arrange_mounts(const Json& mounts, const fs::path& libraries, std::vector<std::string>& writable) {
    const std::string folder = mounts.at("shared_memory");
    // A mount would cover scratch folders that lie there themselves.
    const bool holds_scratch =
        std::ranges::any_of(writable, [](const std::string& one) { return is_inside(one, kSharedMemory); });
    if (!holds_scratch &&
        use_own_mounts({folder, text_member(mounts, "original_shared_memory"), mounts.at("covers")})) {
        writable.emplace_back(kSharedMemory);
        return;
    }
    setenv("MLASSAY_SHARED_MEMORY", folder.c_str(), 1);
    preload("shared_memory.so", libraries);
}

[[noreturn]] void become_command(const Json& orders, Channel to_warden) {
    try {
        close(kLifeline);
        setpgid(0, 0);
        for (const auto& [name, value] : orders.at("variables").items())
            setenv(name.c_str(), value.get<std::string>().c_str(), 1);
        const std::string folder = orders.at("folder");
        std::vector<std::string> writable = orders.at("writable");
        if (orders.contains("mounts")) arrange_mounts(orders.at("mounts"), folder + ".lib", writable);
        if (kernel_refuses_moves()) preload("moves.so", folder + ".lib");
        fs::current_path(folder);
        const rlimit no_core{0, 0};
        const rlimit file_size{kLargestFile, kLargestFile};
        setrlimit(RLIMIT_CORE, &no_core);
        setrlimit(RLIMIT_FSIZE, &file_size);
        if (const Descriptor listener = confine(writable)) to_warden.send_descriptors(std::array{listener.get()});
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
    Json orders{{"words", command.words},
                {"variables", command.variables},
                {"writable", command.writable},
                {"folder", command.folder.string()},
                {"scratch", command.scratch.string()}};
    if (command.mounts) {
        orders["mounts"] = {{"shared_memory", command.mounts->shared_memory.string()},
                            {"original_shared_memory", command.mounts->original_shared_memory.string()},
                            {"covers", command.mounts->covers}};
    }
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
    SocketGate gate(orders.at("writable").get<std::vector<std::string>>());
    DescriptorPair handover = make_socket_pair();
    const pid_t child = fork();
    if (child == 0) become_command(orders, Channel(std::move(handover.theirs)));
    if (child < 0) throw system_failure("start the interpreter");
    close(kControl);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::ignore = std::signal(number, SIG_IGN);
    handover.theirs.close();
    gate.attach(Channel(std::move(handover.ours)).receive_descriptor());

    constexpr int kReapingMilliseconds = 200;
    char farewell = 0;
    ssize_t received = -1;
    do {
        wait_for_input({kLifeline, gate.descriptor()}, kReapingMilliseconds);
        gate.serve();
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
