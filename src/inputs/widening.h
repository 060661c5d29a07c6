#pragma once

#include "inputs/learner.h"

namespace mlassay {

/// Turns the one size of each axis of a passing guess into a range whose two ends pass. A network may well need a least
/// or a greatest size, so the search stays within the range, where a failure can't be put down to that.
/// Also decides whether the search tries training mode.
NetworkInputs widen(const NetworkInputs& passing, const GuessResult& passed, const Json& clues,
                    const RunGuess& attempt);

/// Whether the code calls the first axis of its first parameter a batch.
bool names_its_batch(const Json& clues);

void rename_axis(NetworkInputs& inputs, const std::string& from, const std::string& to);

}  // namespace mlassay
