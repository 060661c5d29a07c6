#pragma once

#include "base/files.h"
#include "examine/target_outcome.h"

namespace mlassay {

/// Lists the files that the results speak of.
void add_files(const fs::path& root, Results& results);

/// Adds the text of each listed file that is still as it was.
void add_source(const fs::path& root, Results& results);

/// Adds a small copy of each picture and sound whose file is there, within a limit for the whole report.
void add_previews(Results& results);

/// Adds the scores and thresholds of the decisions on a sentiment.
void add_scores(TargetOutcome& outcome);

}  // namespace mlassay
