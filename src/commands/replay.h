#pragma once

#include <vector>

#include "examine/target_job.h"

namespace mlassay {

/// Adds the finding's target, unless its file is gone.
void add_selector(std::vector<Selector>& selectors, const fs::path& root, const StoredFinding& stored);

/// Whether a finding still shows in one target, in the code as it is now.
struct Replay {
    /// Of several targets' answers, the first in this order holds for the finding.
    enum class Answer : std::uint8_t { fails, unknown, fixed, target_is_gone };

    Answer answer = Answer::unknown;
    TargetOutcome outcome;  // with the failure, or the reason; it is `tested` only if it fails or is fixed
};

/// Runs the stored case. If that no longer fails, the target is searched again, and the finding is fixed only if that
/// shows none and it is clear that the place of the failure was put to the test. Throws `Error` and `Cancelled`.
Replay replay_finding(const fs::path& root, Settings settings, const StoredFinding& stored, Moment deadline,
                      Cancellation& cancellation);

}  // namespace mlassay
