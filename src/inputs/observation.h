#pragma once

#include <string>

#include "inputs/attempts.h"
#include "inputs/learner.h"

namespace mlassay {

/// Learning ended for lack of time.
struct OutOfTime : Untestable {
    using Untestable::Untestable;
};

/// The example that a target's search starts from.
struct Start {
    Tried tried;  // it passes, or shows a finding, or else got furthest
    bool is_testable = false;
    bool is_inner = false;    // it is what a model passes to this part of itself
    bool is_as_seen = false;  // a root made this very call, and it failed there too
    std::string origin;       // where the project showed it, or some of it
};

/// Of the loaded subject. It takes what the project's roots and models are seen to pass, and guesses the rest.
/// The result depends on the project alone, and not on which other targets there are. `share` of the time that is then
/// left is for guessing. Throws `OutOfTime`.
Start find_start(Subject& subject, Clues& clues, Attempts& attempts, double share);

/// By guessing alone, beside what is `seen`.
Start guess_start(const Clues& clues, const Json& seen, const Attempt& attempt, int most_attempts);

constexpr int kMostAttempts = 150;

}  // namespace mlassay
