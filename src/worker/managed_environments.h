#pragma once

#include "base/files.h"

// Poetry and conda keep a project's environment elsewhere. Neither is asked, since Poetry would run the project's
// plugins outside the sandbox.
namespace mlassay {

/// Each is empty where the project has none.
fs::path poetry_environment_of(const fs::path& project);
fs::path conda_environment_of(const fs::path& project);

}  // namespace mlassay
