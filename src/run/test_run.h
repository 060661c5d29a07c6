#pragma once

#include "model/results.h"
#include "run/target_job.h"

namespace mlassay {

/// What can be tested, also by annotations that show only when their module is imported. Runs the user's code.
std::vector<Listing> list_with_discoveries(Workspace& workspace, Results& results);

/// Tests every testable target in the workspace, stores the findings, and adds all of it to the results.
void test_all(Workspace& workspace, Moment deadline, Cancellation& cancellation, Results& results);

/// Adds outcomes to the results, each distinct bug and problem once.
void merge_outcomes(std::vector<TargetOutcome> outcomes, Results& results);

/// Keeps the best witness of a bug: the gravest, then the target that holds its line, then the first.
void add_distinct(std::vector<Finding>& distinct, Finding finding);

/// Once all targets are in: counts each branch once, and puts the findings in an order that no shard changes.
void settle(Results& results);

}  // namespace mlassay
