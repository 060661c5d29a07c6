#pragma once

#include <functional>

#include "inputs/learner.h"
#include "services/responder.h"

namespace mlassay {

/// Runs one guess, with the service's answers taken from the source.
using AnsweredAttempt = std::function<GuessResult(const NetworkInputs&, const AnswerSource&)>;

/// `learn`, for a network that calls a service. It leaves out the parameters that the scan worked out for the service,
/// and a guess passes if it does so on some answer. Where no guess passes, the result has no inputs, so that the
/// target runs on the scan's stubs as any other caller does.
BestGuess learn_with_answers(const Target& target, Json clues, const AnsweredAttempt& attempt,
                             const std::function<Json()>& observe);

}  // namespace mlassay
