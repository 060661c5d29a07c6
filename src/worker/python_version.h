#pragma once

#include <string>

#include "worker/worker.h"

namespace mlassay {

/// The interpreter's `sys.version`, asked in the sandbox without the cost of a worker. Empty where it won't say.
std::string ask_python_version(const WorkerSetup& setup);

}  // namespace mlassay
