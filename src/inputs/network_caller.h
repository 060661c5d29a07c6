#pragma once

#include "inputs/observation.h"

namespace mlassay {

/// For a network that calls a service: an example passes if it does so on some answer.
Attempt attempt_with_answers(const Target& target, Attempts& attempts);

/// It takes the parameters that the scan worked out for the service off the clues, and guesses the others.
Start start_of_caller(const Target& target, Clues& clues, const Attempt& attempt);

}  // namespace mlassay
