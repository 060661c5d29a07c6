#pragma once

#include <vector>

#include "run/target_job.h"

namespace mlassay {

/// Adds the finding's target, unless its file is gone.
void add_selector(std::vector<Selector>& selectors, const fs::path& root, const StoredFinding& stored);

/// Whether the finding still shows in the code as it is now. Its target need no longer be there.
TargetOutcome replay_finding(Workspace& workspace, const StoredFinding& stored, Cancellation& cancellation);

}  // namespace mlassay
