#pragma once

#include <string>

#include "model/results.h"

namespace mlassay {

/// Why a run that has no findings is still no pass, apart from its problems. Empty where it is one.
inline std::string shortfall_of(const Results& results) {
    bool ran = results.shard.is_idle;
    bool has_clause = false;
    bool was_measured = false;
    for (const TargetResult& target : results.targets) {
        ran |= target.status == Status::tested;
        for (const ClauseAccuracy& clause : target.accuracy) {
            has_clause = true;
            was_measured |= clause.not_measured.empty();
        }
    }
    if (results.interrupted) return "the run was interrupted";
    if (!ran) return "nothing could be tested";
    // Whoever asked for accuracy must not take silence for a pass.
    return has_clause && !was_measured ? "no clause's accuracy could be measured" : "";
}

}  // namespace mlassay
