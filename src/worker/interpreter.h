#pragma once

#include <string>

#include "base/files.h"

namespace mlassay {

struct Interpreter {
    fs::path path;
    std::string origin;  // as in "the project's Poetry environment"; empty where it was asked for
};

/// `requested` is a path or a command. Without one: the active environment, then the project's own, then that of a
/// workspace around it, then conda's base if that is active, then `python3`. Links are not followed, since that would
/// leave a virtual environment. Throws `Error`.
Interpreter find_interpreter(const std::string& requested, const fs::path& project);

/// Where a shell would find the command.
std::optional<fs::path> find_command(const std::string& command);

}  // namespace mlassay
