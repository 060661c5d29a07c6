#pragma once

#include <functional>
#include <vector>

#include "commands/run_memory.h"

namespace mlassay {

/// Says whether the report will set a finding aside, so that it is not announced.
using IsKnown = std::function<bool(const Finding&)>;

struct LooksSetup {
    Moment deadline = kNever;
    Json counted;  // for the runner, from the `CensusTaker`
    IsKnown is_known;
};

/// Tests the targets, those with changed code first. Under a deadline each gets a first look, and the time that is then
/// left goes to those that were cut short. An outcome stays as it is where its target had no turn.
void look_at_all(Workspace& workspace, const std::vector<const Target*>& targets,
                 const std::vector<TargetOutcome*>& outcomes, RunMemory& memory, const LooksSetup& setup,
                 Cancellation& cancellation);

}  // namespace mlassay
