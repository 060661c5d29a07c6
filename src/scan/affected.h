#pragma once

#include <set>
#include <string>

#include "scan/index.h"

namespace mlassay {

/// The files whose import may run or read one of the changed ones. These are relative to the project, and may be gone,
/// or be folders.
std::set<const Outline*> files_affected(const Index& index, const std::set<std::string>& changed);

}  // namespace mlassay
