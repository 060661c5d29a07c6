#pragma once

#include "ci/changes.h"

namespace mlassay {

/// Adds what `mlassay scan` lists. The answer is kept in `.mlassay/`, and given again while all that it rests on is
/// as it was: the files that were read, the folders that were listed, the settings, the interpreter and this build.
void scan_all(Workspace& workspace, const std::vector<Selector>& selectors, const CommandLineOptions& options,
              const std::optional<Changes>& changes, Results& results);

}  // namespace mlassay
