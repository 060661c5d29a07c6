#pragma once

#include <vector>

#include "examine/target_outcome.h"
#include "model/results.h"

namespace mlassay {

/// Adds outcomes to the results, each distinct bug and problem once.
void merge_outcomes(std::vector<TargetOutcome> outcomes, Results& results);

/// Keeps the best witness of a bug: the gravest, then the target that holds its line, then the first.
void add_distinct(std::vector<Finding>& distinct, Finding finding);

/// Once all targets are in: counts each branch once, and puts the findings in an order that no shard changes.
void settle(Results& results);

}  // namespace mlassay
