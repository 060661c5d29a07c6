#pragma once

#include <sys/types.h>

#include <cstddef>
#include <vector>

// These read /proc. Without it, a process seems to have no descendants, memory or waits.
namespace mlassay {

/// The living ones.
std::vector<pid_t> descendants_of(pid_t process);

/// Returns once none is left but `spared`.
void kill_descendants(pid_t process, const std::vector<pid_t>& spared = {});

/// Resident bytes that no file backs. Quick, but a page that a fork shares counts for each process.
std::size_t resident_memory(const std::vector<pid_t>& processes);

/// Likewise, with each shared page counted once. Slower.
std::size_t proportional_memory(const std::vector<pid_t>& processes);

/// How long the process has been ready to run while other work held the processors.
double seconds_kept_waiting(pid_t process);

}  // namespace mlassay
