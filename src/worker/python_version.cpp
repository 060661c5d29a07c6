#include "worker/python_version.h"

#include <sys/socket.h>

#include <array>

#include "base/clock.h"
#include "worker/channel.h"

namespace mlassay {

std::string ask_python_version(const WorkerSetup& setup) {
    constexpr double kPatienceSeconds = 10;
    constexpr int kTickMilliseconds = 25;
    const fs::path area = setup.scratch / "version";
    fs::create_directories(area);
    DescriptorPair ends = make_socket_pair();
    const ConfinedCommand command{
        {setup.python, "-I", "-S", "-c", "import posix, sys; posix.write(3, sys.version.encode())"},
        setup.secrets->decoys(),
        {area},
        area,
        area.string() + ".log",
        setup.scratch};
    const Warden warden(setup.executable, command, ends.theirs);
    ends.theirs.close();
    std::array<char, 512> text{};
    for (const Moment deadline = after_seconds(kPatienceSeconds); Clock::now() < deadline;) {
        wait_for_input({ends.ours.get()}, kTickMilliseconds);
        setup.cancellation->throw_if_requested();
        const ssize_t count = recv(ends.ours.get(), text.data(), text.size(), MSG_DONTWAIT);
        if (count >= 0) return {text.data(), static_cast<std::size_t>(count)};
    }
    return "";
}

}  // namespace mlassay
