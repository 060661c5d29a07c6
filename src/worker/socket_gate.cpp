#include "worker/socket_gate.h"

#ifdef __linux__

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <fstream>

#include "base/files.h"
#include "worker/confinement.h"

namespace mlassay {
namespace {

// Spelled out here because the build's kernel headers are often older than the kernel.
struct Question {
    std::uint64_t id;
    std::uint32_t caller;
    std::uint32_t flags;
    seccomp_data call;
};

struct Ruling {
    std::uint64_t id;
    std::int64_t value;
    std::int32_t error;
    std::uint32_t flags;
};

constexpr unsigned long kReceive = _IOWR('!', 0, Question);
constexpr unsigned long kSend = _IOWR('!', 1, Ruling);
constexpr std::uint32_t kGoOn = 1;

/// A path, or a zero and an abstract name. Empty where the caller's memory can't be read.
std::string address_in(const Question& question) {
    constexpr std::size_t kStart = offsetof(sockaddr_un, sun_path);
    const std::size_t size =
        std::clamp<std::size_t>(static_cast<socklen_t>(question.call.args[2]), kStart, sizeof(sockaddr_un));
    std::string name(size - kStart, '\0');
    const Descriptor memory(open(fmt::format("/proc/{}/mem", question.caller).c_str(), O_RDONLY | O_CLOEXEC));
    const auto place = static_cast<off_t>(question.call.args[1] + kStart);
    return pread(memory.get(), name.data(), name.size(), place) == std::ssize(name) ? name : "";
}

}  // namespace

SocketGate::SocketGate(std::vector<std::string> writable) : writable_(std::move(writable)) {
    if (kernel_scopes_abstract_sockets()) return;
    std::ifstream table("/proc/net/unix");
    for (std::string line; std::getline(table, line);) {
        if (const std::size_t at = line.find(" @"); at != std::string::npos) older_names_.insert(line.substr(at + 1));
    }
}

bool SocketGate::is_own(pid_t caller, const std::string& name) const {
    if (name.empty()) return false;
    if (name.front() == '\0') {
        std::string listed = name;
        std::ranges::replace(listed, '\0', '@');
        return !older_names_.contains(listed);
    }
    std::error_code error;
    const fs::path path =
        fs::canonical(fs::path(fmt::format("/proc/{}/cwd", caller)) / name.substr(0, name.find('\0')), error);
    // The kernel has its own error for a socket that isn't there.
    if (error) return error == std::errc::no_such_file_or_directory;
    return std::ranges::any_of(writable_, [&](const std::string& folder) { return is_inside(path.native(), folder); });
}

void SocketGate::serve() {
    pollfd state{listener_.get(), POLLIN, 0};
    while (listener_ && poll(&state, 1, 0) > 0) {
        // Otherwise its last process is gone.
        if ((state.revents & POLLIN) == 0) return listener_.close();
        Question question{};
        if (ioctl(listener_.get(), kReceive, &question) != 0) return;
        const bool may = is_own(static_cast<pid_t>(question.caller), address_in(question));
        const Ruling ruling{question.id, 0, may ? 0 : -EACCES, may ? kGoOn : 0};
        ioctl(listener_.get(), kSend, &ruling);
    }
}

}  // namespace mlassay

#else

namespace mlassay {

SocketGate::SocketGate(std::vector<std::string> writable) : writable_(std::move(writable)) {}
void SocketGate::serve() {}

}  // namespace mlassay

#endif
