#pragma once

#include <string>

#include "model/results.h"

namespace mlassay {

/// Whether `--changed` left nothing that was to be tested.
bool is_unaffected(const Results& results);

/// Whoever asked for accuracy must not take silence for a pass.
bool is_accuracy_unmeasured(const Results& results);

/// Whether the run was interrupted or tested nothing, so that it tells nothing of the findings that it lacks.
bool is_void(const Results& results);

/// Why a run that has no findings is still no pass, apart from its problems. Empty where it is one.
std::string shortfall_of(const Results& results);

}  // namespace mlassay
