#pragma once

#include <string_view>
#include <vector>

#include "model/trace.h"

namespace mlassay {

/// Reads the last stack that Python's `faulthandler` wrote. The deepest frame comes last, and paths are as written.
std::vector<Frame> read_stack_dump(std::string_view dump);

}  // namespace mlassay
