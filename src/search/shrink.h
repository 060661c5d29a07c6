#pragma once

#include "search/trial.h"

namespace mlassay {

/// The simplest case found that fails in the same way.
Case shrink(Case failing, const Trial& trial);

}  // namespace mlassay
