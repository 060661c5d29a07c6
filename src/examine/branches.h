#pragma once

#include <set>

#include "examine/target_outcome.h"
#include "scan/index.h"
#include "search/concolic.h"

namespace mlassay {

/// By file. Null for one that was not read.
using Outlines = std::function<const Outline*(const std::string& file)>;

/// Sorts the target's branches into covered and uncovered. A function that the call graph missed counts once one of its
/// branches is hit.
void count_branches(const Outlines& outlines, const Target& target, const std::set<Probe>& hits,
                    TargetOutcome& outcome);

/// Gives each uncovered branch its reason, from the outcome's findings and the solver's efforts.
void explain_uncovered(const Outlines& outlines, const Concolic& concolic, TargetOutcome& outcome);

}  // namespace mlassay
