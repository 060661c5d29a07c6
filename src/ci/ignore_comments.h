#pragma once

#include "base/files.h"
#include "model/results.h"

namespace mlassay {

/// Sets aside the findings that a `# mlassay: ignore[kind]` covers, and adds a problem for each such comment in the
/// results' files that is written wrongly.
void apply_ignore_comments(const fs::path& root, Results& results);

/// Whether a comment in the file as it is now covers the finding's line.
bool is_ignored(const fs::path& root, const Finding& finding);

}  // namespace mlassay
