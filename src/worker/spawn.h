#pragma once

#include <sys/types.h>

#include <map>
#include <string>
#include <vector>

#include "base/files.h"

namespace mlassay {

/// Starts a program in a session of its own, since Ctrl-C is for the engine alone. Gives 0, with `errno`, on failure.
///
/// `descriptors` maps numbers in the child to ours. Its standard streams that are not among them read nothing,
/// and write to `log`.
pid_t spawn(std::vector<std::string> words, const std::map<int, int>& descriptors, const fs::path& log);

void wait_for_exit(pid_t process);

/// Points into `words`.
std::vector<char*> as_arguments(std::vector<std::string>& words);

}  // namespace mlassay
