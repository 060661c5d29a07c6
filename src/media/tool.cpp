#include "media/tool.h"

#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "worker/spawn.h"

namespace mlassay {

std::optional<fs::path> find_tool(const std::string& name) {
    for (const std::string& folder : split(environment_variable("PATH"), ':')) {
        fs::path file = fs::path(folder) / name;
        if (file.is_absolute() && is_file(file) && access(file.c_str(), X_OK) == 0) return file;
    }
    return std::nullopt;
}

std::string run_tool(const std::vector<std::string>& words, const fs::path& output, const Cancellation* cancellation) {
    constexpr double kLongestSeconds = 60;
    const fs::path log = output.string() + ".log";
    remove_tree(output);
    const pid_t process = spawn(words, {}, log);
    if (process == 0) throw system_failure("start " + words[0]);
    const Moment deadline = after_seconds(kLongestSeconds);
    int status = 0;
    while (waitpid(process, &status, WNOHANG) == 0) {
        const bool is_cancelled = cancellation != nullptr && cancellation->requested();
        if (is_cancelled || Clock::now() > deadline) {
            kill(-process, SIGKILL);
            wait_for_exit(process);
            if (is_cancelled) throw Cancelled();
            throw Error("{} took over {} s", words[0], kLongestSeconds);
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    std::string content = read_file(output).value_or("");
    if (status != 0 || content.empty())
        throw Error("{} failed: {}", words[0], abbreviate(printable(trim(read_file(log).value_or(""))), 200));
    return content;
}

}  // namespace mlassay
