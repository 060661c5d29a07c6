#pragma once

#include <vector>

#include "inputs/slots.h"

namespace mlassay {

/// Gives the sketches that a value may be, the likeliest first, or none where it can't tell.
using ArgumentSource = std::vector<Json> (*)(const Clue& clue, Slots& slots);

/// What all the sources give, in their order, as far as the value's hint allows it. An annotation or an observation
/// goes before them all, and leaves them nothing to do.
std::vector<Json> propose(const Clue& clue, Slots& slots);

/// The other value of a flag, the other choices that the code knows, or values in place of a `None`.
std::vector<Json> alternatives_to_default(const Clue& clue, Slots& slots);

}  // namespace mlassay
