#pragma once

#include "inputs/learner.h"

namespace mlassay {

/// Makes an example that passes, or that is too large to call, smaller until it runs in a moment. Equal numbers change
/// together, and a change stays only if the example still passes and costs less, so the relations between sizes hold.
Tried scaled_down(Tried large, const Attempt& attempt);

/// Spares a large model the call at its own size: the example with all its sizes divided, if that passes.
std::optional<Tried> scaled_at_once(const Example& example, const Attempt& attempt);

}  // namespace mlassay
