#include "worker/process_tree.h"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "base/files.h"

namespace mlassay {
namespace {

std::string read_about(pid_t process, std::string_view name) {
    return read_file(fmt::format("/proc/{}/{}", process, name)).value_or("");
}

bool is_alive(pid_t process) {
    const std::string status = read_about(process, "stat");
    const std::size_t name_end = status.rfind(") ");
    return name_end != std::string::npos && status[name_end + 2] != 'Z';
}

std::size_t kilobytes_after(const std::string& text, const std::string& label) {
    const std::size_t at = text.find(label);
    std::size_t kilobytes = 0;
    if (at != std::string::npos) std::istringstream(text.substr(at + label.size())) >> kilobytes;
    return kilobytes;
}

}  // namespace

std::vector<pid_t> descendants_of(pid_t process) {
    std::vector<pid_t> found{process};
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const fs::directory_entry& thread : list_folder(fmt::format("/proc/{}/task", found[next]))) {
            std::istringstream children(read_file(thread.path() / "children").value_or(""));
            for (pid_t child = 0; children >> child;) {
                if (is_alive(child)) found.push_back(child);
            }
        }
    }
    found.erase(found.begin());
    return found;
}

void kill_descendants(pid_t process, const std::vector<pid_t>& spared) {
    constexpr int kMostRounds = 2000;  // one that is stuck in the kernel never dies
    for (int round = 0; round < kMostRounds; ++round) {
        std::vector<pid_t> left = descendants_of(process);
        for (const pid_t one : spared) std::erase(left, one);
        if (left.empty()) return;
        for (const pid_t descendant : left) kill(descendant, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
}

std::size_t resident_memory(const std::vector<pid_t>& processes) {
    std::size_t pages = 0;
    for (const pid_t process : processes) {
        std::size_t size = 0;
        std::size_t resident = 0;
        std::size_t from_files = 0;
        std::istringstream(read_about(process, "statm")) >> size >> resident >> from_files;
        if (resident > from_files) pages += resident - from_files;
    }
    return pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

std::size_t proportional_memory(const std::vector<pid_t>& processes) {
    std::size_t bytes = 0;
    for (const pid_t process : processes) {
        const std::size_t kilobytes = kilobytes_after(read_about(process, "smaps_rollup"), "Pss_Anon:");
        bytes += kilobytes > 0 ? kilobytes << 10U : resident_memory({process});
    }
    return bytes;
}

double seconds_kept_waiting(pid_t process) {
    double running = 0;
    double waiting = 0;
    std::istringstream(read_about(process, "schedstat")) >> running >> waiting;
    return waiting * 1e-9;
}

}  // namespace mlassay
