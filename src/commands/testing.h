#pragma once

#include "commands/looks.h"
#include "examine/target_job.h"
#include "model/results.h"

namespace mlassay {

/// What can be tested, also by annotations that show only when their module is imported. Runs the user's code.
std::vector<Listing> list_with_discoveries(Workspace& workspace, Results& results);

/// Tests every testable target in the workspace, stores the findings, and adds all of it to the results.
void test_all(Workspace& workspace, Moment deadline, const IsKnown& is_known, Cancellation& cancellation,
              Results& results);

}  // namespace mlassay
