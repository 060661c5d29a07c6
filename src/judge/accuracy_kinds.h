#pragma once

#include "judge/goals.h"
#include "judge/kinds.h"
#include "judge/line_fix.h"
#include "judge/proportion.h"
#include "model/results.h"

namespace mlassay {

// The kinds of finding that realistic inputs show.

/// Its id outlasts an edit of the clause, so that a replay tells whether the edit was enough.
inline Finding start_accuracy_finding(const Evidence& evidence, const FindingKind& kind, const Goal& goal,
                                      const std::string& cause) {
    Finding finding = start_clause_finding(evidence, kind, goal.spot, cause);
    finding.id = start_finding(evidence, kind, finding.frame, cause, Pin::function).id;
    return finding;
}

std::optional<Finding> low_recall_finding(const Evidence& evidence, const Goal& goal, const ClauseAccuracy& measured,
                                          double threshold);
Finding loose_substring_finding(const Evidence& evidence, const Goal& goal, const std::string& word,
                                const std::vector<std::string>& unrelated);

/// The shares are those of the two kinds of text that one outcome takes.
std::optional<Finding> poor_threshold_finding(const Evidence& evidence, const Goal& goal, Proportion positive,
                                              Proportion negative);

}  // namespace mlassay
