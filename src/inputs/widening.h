#pragma once

#include "inputs/learner.h"

namespace mlassay {

using Attempt = std::function<GuessResult(const NetworkInputs&)>;

/// Gives each axis of a passing guess a smaller and a larger size that pass, so that a failure within the bounds is a
/// hole and no edge.
NetworkInputs widen(const NetworkInputs& passing, const GuessResult& passed, const Json& clues, const Attempt& attempt);

/// Whether the code calls the first axis of its first parameter a batch.
bool names_its_batch(const Json& clues);

void rename_axis(NetworkInputs& inputs, const std::string& from, const std::string& to);

}  // namespace mlassay
