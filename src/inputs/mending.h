#pragma once

#include <vector>

#include "inputs/attempt.h"
#include "inputs/slots.h"

namespace mlassay {

struct Mending {
    Guess guess;
    int cost = 0;  // the less, the likelier
};

/// The first few different ones above zero, which may be sizes.
Shape numbers_in(const std::string& message);

/// The guesses that differ in one respect from one that did not pass.
std::vector<Mending> mendings_of(const Slots& slots, const Guess& guess, const Example& example,
                                 const Outcome& outcome);

}  // namespace mlassay
