#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/cancellation.h"
#include "base/files.h"

namespace mlassay {

/// A program on the path.
std::optional<fs::path> find_tool(const std::string& name);

/// Runs a program, without a shell, and gives the content of `output`, which it is to write.
/// Throws `Error` with what the program said, and `Cancelled`.
std::string run_tool(const std::vector<std::string>& words, const fs::path& output, const Cancellation* cancellation);

}  // namespace mlassay
