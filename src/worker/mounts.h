#pragma once

#include <map>
#include <string>

#include "base/files.h"

namespace mlassay {

inline constexpr std::string_view kSharedMemory = "/dev/shm";

struct Mounts {
    fs::path shared_memory;                     // takes the place of /dev/shm
    fs::path original_shared_memory;            // an empty folder, where the machine's own is then to be read
    std::map<std::string, std::string> covers;  // files, each with the file that is read in its place
};

/// Gives this process, and all that it starts, these mounts, and makes the kernel's settings in /proc read-only.
/// False, with nothing changed, where the system allows no such thing. The process must have one thread.
bool use_own_mounts(const Mounts& mounts);

}  // namespace mlassay
