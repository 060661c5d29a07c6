#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/json.h"

namespace mlassay {

// Guesses for a network's parameter, the likeliest first. They come from its *clues*: what the runner read in the
// source (runner/networks/clues.py), such as its name, its hint and what the file passes for it.

/// The batch size of first guesses and observations. It is the smallest at which a batch's axis can't be squeezed away.
constexpr std::int64_t kUsualBatch = 2;
/// No guess has a longer side of a picture, or more channels or steps.
constexpr std::int64_t kLargestSide = 640;
constexpr std::int64_t kLargestSize = 4096;

/// Python expressions. `$width` and `$side` stand for a number of channels and the side of a picture.
std::vector<std::string> guess_values(const Json& parameter, const Json& clues);

/// A tensor whose axes are `batch`, `h`, `w`, `d`, `length`, numbers, and `$width`. `$first` stands for all the axes of
/// the first tensor, and `$rest` for those without its channels.
struct TensorGuess {
    enum class Values : std::uint8_t { any, shares, indexes, truths };  // shares lie between 0 and 1

    std::string axes;
    Values values = Values::any;
    std::size_t count = 0;  // above 0, it is a list of that many tensors
};

std::vector<TensorGuess> guess_tensors(const Json& parameter, bool is_first, const Json& clues);

}  // namespace mlassay
