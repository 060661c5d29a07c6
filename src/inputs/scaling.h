#pragma once

#include "inputs/learner.h"

namespace mlassay {

/// Makes an example that passes, or that is too large to call, smaller until it runs in a moment. Equal numbers change
/// together, and a change stays only if the example still passes and costs less, so the relations between sizes hold.
Tried scaled_down(Tried large, const Attempt& attempt);

}  // namespace mlassay
