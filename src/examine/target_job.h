#pragma once

#include <vector>

#include "examine/listener.h"
#include "examine/target_outcome.h"
#include "examine/time_plan.h"
#include "store/store.h"
#include "subject/subject.h"

namespace mlassay {

/// The whole job for one target: stored cases, the search, and the findings. A cancelled one tells what it has so far.
/// `counted` is for the runner, from the `CensusTaker`.
TargetOutcome test_target(const Workspace& workspace, Worker& worker, const Target& target,
                          const std::vector<StoredFinding>& stored, TimeBudget time, const Listener& listener = {},
                          const Json& counted = {});

}  // namespace mlassay
