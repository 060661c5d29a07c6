#pragma once

#include "inputs/learner.h"

namespace mlassay {

/// Whether a model fails because two of its own layers don't fit, so that no input could have passed. One layer must
/// turn down what another gave it, and the two sizes must keep their proportion whichever size of the input or number
/// of the constructor is changed, and in all the `others` that were tried.
bool has_misfit(const Tried& failing, const std::vector<Outcome>& others, const Attempt& attempt);

}  // namespace mlassay
