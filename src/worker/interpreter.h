#pragma once

#include <string>

#include "base/files.h"

namespace mlassay {

/// `requested` is a path or a command. Without one: the active virtual or conda environment, then the project's
/// own, then that of a workspace around it, then `python3`. Links are not followed, since that would leave a virtual
/// environment. Throws `Error`.
fs::path find_interpreter(const std::string& requested, const fs::path& project);

/// Where a shell would find the command.
std::optional<fs::path> find_command(const std::string& command);

}  // namespace mlassay
