#include "worker/confinement.h"

#ifdef __linux__

#include <fcntl.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <cstdint>

#include "base/descriptor.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "worker/system_calls.h"

namespace mlassay {
namespace {

// Landlock's interface is spelled out here because the build's kernel headers are often older than the kernel.
struct RulesetAttributes {
    std::uint64_t file_access;
    std::uint64_t network_access;
    std::uint64_t scopes;
};

struct [[gnu::packed]] PathRule {
    std::uint64_t access;
    std::int32_t descriptor;
};

constexpr std::uint64_t kWriteFile = 1U << 1U;
constexpr std::uint64_t kChangeEntries = 0x1FF0;  // remove files and folders, and make anything
constexpr std::uint64_t kMakeDevices = (1U << 6U) | (1U << 11U);
constexpr std::uint64_t kMoveEntries = 1U << 13U;        // from version 2
constexpr std::uint64_t kTruncate = 1U << 14U;           // from version 3
constexpr std::uint64_t kReachUnixSocket = 1U << 16U;    // from version 9
constexpr std::uint64_t kSignalsAndAbstractSockets = 3;  // from version 6
constexpr int kPathRuleType = 1;
// The same on every processor.
constexpr long kCreateRuleset = 444;
constexpr long kAddRule = 445;
constexpr long kRestrictSelf = 446;

long landlock_version() { return syscall(kCreateRuleset, nullptr, 0, 1); }

void allow(const Descriptor& ruleset, const fs::path& path, std::uint64_t access) {
    const Descriptor place(open(path.c_str(), O_PATH | O_CLOEXEC));
    if (!place) return;
    const PathRule rule{access, place.get()};
    if (syscall(kAddRule, ruleset.get(), kPathRuleType, &rule, 0) != 0) {
        throw system_failure("let the sandbox write to " + path.string());
    }
}

bool is_harmless_device(const std::string& name) {
    return is_one_of(name, {"null", "zero", "full", "random", "urandom", "dri", "kfd", "dxg"}) ||
           name.starts_with("nvidia");
}

/// Only root can, and not in a container or on mounts of the sandbox's own.
bool can_change_kernel_settings() {
    return access("/proc/sys/vm/swappiness", W_OK) == 0 || access("/proc/sysrq-trigger", W_OK) == 0;
}

void restrict_files(const std::vector<std::string>& writable, long version) {
    const std::uint64_t write = kWriteFile | (version >= 3 ? kTruncate : 0);
    const std::uint64_t all =
        write | kChangeEntries | (version >= 2 ? kMoveEntries : 0) | (version >= 9 ? kReachUnixSocket : 0);
    const RulesetAttributes attributes{all, 0, version >= 6 ? kSignalsAndAbstractSockets : 0};
    const Descriptor ruleset(static_cast<int>(syscall(kCreateRuleset, &attributes, sizeof attributes, 0)));
    if (!ruleset) throw system_failure("make the sandbox");
    for (const std::string& folder : writable) allow(ruleset, folder, all & ~kMakeDevices);
    for (const fs::directory_entry& device : list_folder("/dev")) {
        if (is_harmless_device(device.path().filename())) allow(ruleset, device.path(), write);
    }
    // CUDA does not start unless it can name its threads in /proc/self/task. A rule on that folder would not reach
    // child processes. Landlock still closes the memory and the descriptors of processes outside.
    if (!can_change_kernel_settings()) allow(ruleset, "/proc", write);
    if (syscall(kRestrictSelf, ruleset.get(), 0) != 0) throw system_failure("enter the sandbox");
}

}  // namespace

bool kernel_confines() { return landlock_version() >= 1; }

bool kernel_refuses_moves() { return landlock_version() == 1; }

bool kernel_scopes_abstract_sockets() { return landlock_version() >= 6; }

Descriptor confine(const std::vector<std::string>& writable) {
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    const long landlock = landlock_version();
    if (landlock >= 1) restrict_files(writable, landlock);
    // Without Landlock the report already says that only Python's own hooks stand guard.
    if (!restrict_system_calls(landlock == 1 || landlock == 2) && landlock >= 1)
        throw Error("could not close the network for the sandbox");
    return landlock >= 1 && landlock < 9 ? hold_connections() : Descriptor();
}

}  // namespace mlassay

#else

namespace mlassay {

bool kernel_confines() { return false; }
bool kernel_refuses_moves() { return false; }
bool kernel_scopes_abstract_sockets() { return false; }
Descriptor confine(const std::vector<std::string>&) { return {}; }

}  // namespace mlassay

#endif
