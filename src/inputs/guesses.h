#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/json.h"

namespace mlassay {

// What a network's parameter may be, going by its clues. The likeliest comes first, and none means that nothing is
// known.

/// Python expressions. `$width` and `$side` stand for a number of channels and the side of a picture.
std::vector<std::string> guess_values(const Json& parameter, const Json& clues);

/// A tensor whose axes are `batch`, `h`, `w`, `d`, `length`, numbers, and `$width`. `$first` stands for all the axes of
/// the first tensor, and `$rest` for those without its channels.
struct TensorGuess {
    enum class Values : std::uint8_t { any, shares, indexes, truths };

    std::string axes;
    Values values = Values::any;
    std::size_t count = 0;  // of a list of them
};

std::vector<TensorGuess> guess_tensors(const Json& parameter, bool is_first, const Json& clues);

}  // namespace mlassay
