#pragma once

#include <functional>
#include <vector>

#include "examine/target_outcome.h"
#include "store/store.h"
#include "subject/subject.h"

namespace mlassay {

struct TimeBudget {
    Moment end_of_run = kNever;
    double share = 1;  // of what is left once the target has loaded
};

/// The whole job for one target: stored cases, the search, and the findings. A cancelled one tells what it has so far.
/// `counted` is for the runner, from the `CensusTaker`.
TargetOutcome test_target(const Workspace& workspace, Worker& worker, const Target& target,
                          const std::vector<StoredFinding>& stored, TimeBudget time,
                          const std::function<void()>& on_case, const Json& counted = {});

}  // namespace mlassay
