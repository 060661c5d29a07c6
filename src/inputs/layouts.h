#pragma once

#include <string>
#include <vector>

#include "inputs/clue.h"

namespace mlassay {

// A *layout* is a guess at a tensor whose sizes are still open. Its axes are numbers, `batch`, `h`, `w`, `d`, `length`
// and `width`. `first` stands for the axes of the call's first tensor, `front` for those without the last, and `back`
// for those without the second.

/// The sizes that layouts and numbers take. They start out different, so that an error's numbers tell them apart.
struct Sizes {
    std::int64_t width = 32;  // that the constructor gets
    std::int64_t channels = 32;
    std::int64_t side = 16;
    std::int64_t length = 64;
    std::int64_t frames = 8;
    std::int64_t batch = kUsualBatch;
    bool is_shares = false;  // the values lie between 0 and 1

    auto operator<=>(const Sizes&) const = default;
};

/// The likeliest first.
std::vector<Json> layouts_for(const Clue& clue, bool is_first, const Clues& clues);

/// `first` has the axes of the call's first tensor. It is set if it is empty.
Json tensor_from(const Json& layout, const Sizes& sizes, std::vector<std::string>& first);

/// Whether it suits a layer that wants its size on this axis, as `WantedSize` counts them, and this rank if not 0.
bool suits(const Json& layout, int axis, std::size_t rank);

}  // namespace mlassay
