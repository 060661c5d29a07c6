#pragma once

#include <optional>
#include <string>

#include "judge/evidence.h"

namespace mlassay {

/// Where the machine or the sandbox caused a failure, and not the program: the reason, with its remedy.
std::optional<std::string> outside_cause(const Evidence& evidence);

}  // namespace mlassay
