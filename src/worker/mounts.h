#pragma once

#include "base/files.h"

namespace mlassay {

inline constexpr std::string_view kSharedMemory = "/dev/shm";

/// Gives this process, and all that it starts, mounts of its own: /dev/shm is `folder`, the machine's is at `original`
/// to be read, and the kernel's settings in /proc are read-only. False, with nothing changed, where the system
/// allows no such thing. The process must have one thread.
bool use_own_mounts(const fs::path& folder, const fs::path& original);

}  // namespace mlassay
