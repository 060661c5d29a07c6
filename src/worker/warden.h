#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/descriptor.h"
#include "base/files.h"
#include "worker/mounts.h"

namespace mlassay {

struct ConfinedCommand {
    std::vector<std::string> words;
    std::map<std::string, std::string> variables;  // added to the engine's own, or in their place
    std::vector<std::string> writable;
    fs::path folder;
    fs::path log;                  // takes its output
    fs::path scratch;              // removed if the engine is killed
    std::optional<Mounts> mounts;  // without them, /dev/shm can't be written to
};

/// A second process of this executable, which runs a command in the sandbox and adopts its orphans.
/// When this object goes, or the engine dies in any way, the warden kills everything below it.
class Warden {
public:
    /// The argument with which the executable must call `run_warden`.
    static constexpr std::string_view kFlag = "--warden";

    /// The command finds `control` as its descriptor 3.
    Warden(const fs::path& executable, const ConfinedCommand& command, const Descriptor& control);
    Warden(const Warden&) = delete;
    Warden& operator=(const Warden&) = delete;
    ~Warden();

    [[nodiscard]] pid_t process() const { return process_; }

private:
    pid_t process_ = 0;
    Descriptor lifeline_;
};

/// The warden's `main`.
int run_warden(std::string_view orders);

}  // namespace mlassay
