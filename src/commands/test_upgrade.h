#pragma once

#include <string>

#include "commands/fixes.h"

namespace mlassay {

/// Rewrites the exported tests that call the project in pytest's own process, so that they are `confined`. It reads
/// only their text, so it needs no store, and runs nothing. A file that it can't make safe is left whole and named.
/// `project` and `folder` are as the user typed them, and may be empty. Throws `Error`.
FixReport upgrade_tests(const std::string& project, const std::string& folder);

/// A line, if the folder has tests that need that.
std::string warning_of_unconfined_tests(const fs::path& folder);

}  // namespace mlassay
