#include "worker/mounts.h"

#ifdef __linux__

#include <fcntl.h>
#include <fmt/format.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <sys/wait.h>

#include <algorithm>
#include <cctype>

#include "base/descriptor.h"
#include "base/error.h"

namespace mlassay {
namespace {

bool tell_kernel(const char* file, std::string_view text) {
    const Descriptor setting(open(file, O_WRONLY | O_CLOEXEC));
    return setting && write(setting.get(), text.data(), text.size()) > 0;
}

bool enter_namespace() {
    const uid_t user = geteuid();
    const gid_t group = getegid();
    // In a user namespace, root could no longer read other users' files.
    if (user == 0) return unshare(CLONE_NEWNS) == 0;
    return unshare(CLONE_NEWUSER | CLONE_NEWNS) == 0 && tell_kernel("/proc/self/setgroups", "deny") &&
           tell_kernel("/proc/self/uid_map", fmt::format("{0} {0} 1", user)) &&
           tell_kernel("/proc/self/gid_map", fmt::format("{0} {0} 1", group));
}

bool bind_mount(const fs::path& from, const fs::path& to) {
    return mount(from.c_str(), to.c_str(), nullptr, MS_BIND | MS_REC, nullptr) == 0;
}

bool bind_read_only(const fs::path& from, const fs::path& to) {
    struct statvfs status{};
    if (!bind_mount(from, to) || statvfs(to.c_str(), &status) != 0) return false;
    const unsigned long locked = status.f_flag & (MS_NOSUID | MS_NODEV | MS_NOEXEC);  // a user may not drop these
    return mount(nullptr, to.c_str(), nullptr, MS_REMOUNT | MS_BIND | MS_RDONLY | locked, nullptr) == 0;
}

bool protect_kernel_settings() {
    return std::ranges::all_of(list_folder("/proc"), [](const fs::directory_entry& entry) {
        const bool is_a_process = std::isdigit(static_cast<unsigned char>(entry.path().filename().native()[0])) != 0;
        return is_a_process || entry.is_symlink() || bind_read_only(entry.path(), entry.path());
    });
}

bool rearrange(const Mounts& mounts) {
    // Without MS_SLAVE, what follows would be mounted for the whole machine.
    if (!enter_namespace() || mount(nullptr, "/", nullptr, MS_REC | MS_SLAVE, nullptr) != 0) return false;
    for (const auto& [file, cover] : mounts.covers) bind_read_only(cover, file);  // it may be gone by now
    return bind_read_only(kSharedMemory, mounts.original_shared_memory) &&
           bind_mount(mounts.shared_memory, kSharedMemory) && (geteuid() != 0 || protect_kernel_settings());
}

}  // namespace

bool use_own_mounts(const Mounts& mounts) {
    // A child tries it first. Ubuntu lets a user enter a namespace and then refuses the rest, and there is no way back.
    const pid_t scout = fork();
    if (scout == 0) _exit(rearrange(mounts) ? 0 : 1);
    int status = 0;
    if (scout < 0 || waitpid(scout, &status, 0) != scout || status != 0) return false;
    if (!rearrange(mounts)) throw system_failure("give the sandbox its own /dev/shm");
    return true;
}

}  // namespace mlassay

#else

bool mlassay::use_own_mounts(const Mounts&) { return false; }

#endif
