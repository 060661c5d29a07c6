#pragma once

#include <functional>
#include <set>
#include <vector>

#include "model/results.h"
#include "run/subject.h"
#include "store/store.h"

namespace mlassay {

struct TargetOutcome {
    TargetResult result;
    std::vector<Finding> findings;
    std::vector<Finding> flaky;
    std::vector<Problem> problems;
    std::set<Probe> branches;
    std::set<Probe> covered;
    bool import_failed = false;
};

struct TimeBudget {
    Moment end_of_run = kNever;
    double share = 1;  // of what is left once the target has loaded
};

/// The whole job for one target: stored cases, the search, and the findings. A cancelled one tells what it has so far.
TargetOutcome test_target(const Workspace& workspace, Worker& worker, const Target& target,
                          const std::vector<StoredFinding>& stored, TimeBudget time,
                          const std::function<void()>& on_case);

/// Runs one stored case, in a clean process without probes.
TargetOutcome replay_target(const Workspace& workspace, Worker& worker, const Target& target,
                            const StoredFinding& stored);

}  // namespace mlassay
