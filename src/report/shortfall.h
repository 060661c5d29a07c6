#pragma once

#include <algorithm>
#include <string>

#include "model/results.h"

namespace mlassay {

/// Whether `--changed` left nothing that was to be tested.
inline bool is_unaffected(const Results& results) {
    const auto was_due = [](const TargetResult& target) {
        return target.was_expected || target.status != Status::skipped;
    };
    return results.identity.contains("--changed") && std::ranges::none_of(results.targets, was_due);
}

/// Whoever asked for accuracy must not take silence for a pass.
inline bool is_accuracy_unmeasured(const Results& results) {
    bool has_clause = false;
    for (const TargetResult& target : results.targets) {
        for (const ClauseAccuracy& clause : target.accuracy) {
            if (clause.not_measured.empty()) return false;
            has_clause = true;
        }
    }
    return has_clause;
}

/// Whether the run was interrupted or tested nothing, so that it tells nothing of the findings that it lacks.
inline bool is_void(const Results& results) {
    const bool ran = std::ranges::find(results.targets, Status::tested, &TargetResult::status) != results.targets.end();
    return results.interrupted || (!ran && !results.shard.is_idle && !is_unaffected(results));
}

/// Why a run that has no findings is still no pass, apart from its problems. Empty where it is one.
inline std::string shortfall_of(const Results& results) {
    if (results.interrupted) return "the run was interrupted";
    const bool ran = std::ranges::find(results.targets, Status::tested, &TargetResult::status) != results.targets.end();
    if (!ran && !results.shard.is_idle && !is_unaffected(results)) return "nothing could be tested";
    return is_accuracy_unmeasured(results) ? "no clause's accuracy could be measured" : "";
}

}  // namespace mlassay
