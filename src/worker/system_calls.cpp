#include "worker/system_calls.h"

#ifdef __linux__

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/socket.h>
#include <sys/syscall.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace mlassay {
namespace {

#ifdef __x86_64__
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_X86_64;
#elif defined(__aarch64__)
constexpr std::uint32_t kArchitecture = AUDIT_ARCH_AARCH64;
#else
#error "The sandbox knows the system calls of x86-64 and ARM64 only."
#endif

// From here on are the calls of x32, which has the same architecture and other numbers.
constexpr std::uint32_t kOtherNumbering = 0x4000'0000;
// Newer calls have one number on all processors, and the build's headers may lack them.
constexpr std::uint32_t kIoUringSetup = 425;
constexpr std::uint32_t kFchmodat2 = 452;
constexpr std::uint32_t kSetxattrat = 463;
constexpr std::uint32_t kRemovexattrat = 466;
constexpr std::uint32_t kAskListener = 0x7FC0'0000;
constexpr unsigned kWithListener = 1U << 3U;

/// A program of classic BPF. A jump gives how many instructions to pass over if its test holds, and if not.
class CallFilter {
public:
    void load(std::size_t offset) {
        steps_.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<std::uint32_t>(offset)});
    }
    void jump(std::uint16_t test, std::uint32_t value, std::uint8_t if_so, std::uint8_t if_not) {
        steps_.push_back({static_cast<std::uint16_t>(BPF_JMP | BPF_K | test), if_so, if_not, value});
    }
    void end_with(std::uint32_t action) { steps_.push_back({BPF_RET | BPF_K, 0, 0, action}); }

    /// The call's number must be loaded.
    void answer(std::initializer_list<std::uint32_t> calls, std::uint32_t error) {
        for (const std::uint32_t call : calls) {
            jump(BPF_JEQ, call, 0, 1);
            end_with(SECCOMP_RET_ERRNO | error);
        }
    }

    void keep_bits(std::uint32_t mask) { steps_.push_back({BPF_ALU | BPF_AND | BPF_K, 0, 0, mask}); }

    /// Negative where the kernel refuses.
    int install(unsigned flags = 0) {
        const sock_fprog program{static_cast<std::uint16_t>(steps_.size()), steps_.data()};
        return static_cast<int>(syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program));
    }

private:
    std::vector<sock_filter> steps_;
};

CallFilter filter_of_connections(std::uint32_t action) {
    constexpr std::uint32_t kTypeWithoutFlags = 0xF;
    CallFilter filter;
    filter.load(offsetof(seccomp_data, nr));
    filter.jump(BPF_JEQ, SYS_connect, 0, 1);
    filter.end_with(action);
    filter.jump(BPF_JEQ, SYS_socket, 0, 5);
    filter.load(offsetof(seccomp_data, args) + sizeof(std::uint64_t));
    filter.keep_bits(kTypeWithoutFlags);
    filter.jump(BPF_JEQ, SOCK_STREAM, 2, 0);
    filter.jump(BPF_JEQ, SOCK_SEQPACKET, 1, 0);
    filter.end_with(SECCOMP_RET_ERRNO | EACCES);
    filter.end_with(SECCOMP_RET_ALLOW);
    return filter;
}

}  // namespace

Descriptor hold_connections() {
    Descriptor listener(filter_of_connections(kAskListener).install(kWithListener));
    if (!listener) filter_of_connections(SECCOMP_RET_ERRNO | EACCES).install();
    return listener;
}

bool restrict_system_calls(bool closes_truncate) {
    CallFilter filter;
    filter.load(offsetof(seccomp_data, arch));
    filter.jump(BPF_JEQ, kArchitecture, 1, 0);
    filter.end_with(SECCOMP_RET_KILL);
    filter.load(offsetof(seccomp_data, nr));
    filter.jump(BPF_JGE, kOtherNumbering, 0, 1);
    filter.end_with(SECCOMP_RET_ERRNO | ENOSYS);

    filter.answer({kIoUringSetup}, ENOSYS);  // it can open sockets too
    filter.answer({SYS_reboot, SYS_sethostname, SYS_settimeofday, SYS_clock_settime, SYS_init_module, SYS_finit_module,
                   SYS_delete_module},
                  EPERM);
    if (closes_truncate) filter.answer({SYS_truncate}, EACCES);
    // Landlock lets a file's mode, owner and times be changed. These calls seem to succeed, so that copying works.
    filter.answer({SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_setxattr, SYS_lsetxattr,
                   SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr, SYS_fremovexattr},
                  0);
#ifdef __x86_64__
    filter.answer({SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat}, 0);
#endif
    filter.answer({kFchmodat2, kSetxattrat, kRemovexattrat}, ENOSYS);

    filter.jump(BPF_JEQ, SYS_socket, 0, 3);
    filter.load(offsetof(seccomp_data, args));  // the family is an `int`, and both processors put the low half first
    filter.jump(BPF_JEQ, AF_UNIX, 1, 0);
    filter.end_with(SECCOMP_RET_ERRNO | EACCES);
    filter.end_with(SECCOMP_RET_ALLOW);
    return filter.install() == 0;
}

}  // namespace mlassay

#endif
