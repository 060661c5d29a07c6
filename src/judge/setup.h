#pragma once

#include <optional>
#include <string>

#include "judge/evidence.h"

namespace mlassay {

/// An unannotated target may rely on state that a call such as `fit` or `load`, or a subclass, would have set.
/// Where its failure looks like that: who sets what.
std::optional<std::string> missing_setup(const Evidence& evidence);

}  // namespace mlassay
