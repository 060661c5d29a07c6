#pragma once

#include <string>
#include <vector>

#include "store/store.h"

namespace mlassay {

struct FixReport {
    std::string text;                   // the diffs, or what was changed
    std::vector<std::string> refusals;  // each with its remedy
    bool has_failed = false;            // a file that was to be changed was refused
};

/// Shows the findings' fixes, or applies them. A file keeps its encoding and line ends. One that has changed since its
/// fix was made, or can't be written, is refused, and the others are changed all the same.
FixReport deliver_fixes(const fs::path& root, const std::vector<StoredFinding>& findings, bool apply);

}  // namespace mlassay
