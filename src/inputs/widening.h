#pragma once

#include "inputs/odd_sizes.h"
#include "inputs/options.h"

namespace mlassay {

/// An example, and all the ways in which the search may differ from it.
struct Widened {
    Example example;
    std::vector<Axis> axes;
    Options options;
    bool is_inner = false;
    bool has_modes = false;
    bool is_trained = false;
    std::optional<Width> width;
    std::string needed_to_train;  // the optional argument for lack of which training is left out
};

/// Turns each free size of a passing example into a range whose two ends pass. A network may well need a least or a
/// greatest size, so the search stays within the range, where a failure can't be put down to that.
/// An inner layer gets only sizes that were seen to pass, since its model decides which others it can get.
Widened widen(const Tried& passing, bool is_inner, const Clues& clues, const Attempt& attempt);

}  // namespace mlassay
