#pragma once

#include <vector>

#include "inputs/attempt.h"
#include "inputs/clue.h"

namespace mlassay {

struct Tried {
    Example example;
    Outcome outcome;
};

struct BestGuess {
    Tried best;                   // one that passed, or else the one that got furthest
    std::vector<Outcome> others;  // of all that failed
    bool is_as_seen = false;      // nothing in it was guessed
};

/// Fills in what was not `seen` (as `Slots` takes it), and changes that after each failure, until it passes.
BestGuess learn(const Clues& clues, const Json& seen, const Attempt& attempt, int most_attempts);

/// On shapes, and then with values where that is quick.
Outcome outcome_of(const Example& example, const Clues& clues, const Attempt& attempt);

/// The sketches of an example's constructor, in the form of what is `seen`.
Json constructor_of(const Example& example);

}  // namespace mlassay
