#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "media/sample.h"

namespace mlassay {

constexpr std::size_t kLargestMediaFile = 20'000'000;
constexpr double kMostPixels = 50e6;

struct Format {
    Medium medium;
    std::string extension;  // with its dot
};

/// Tells a picture's or a sound's format from its bytes, and checks its header and its end without decoding it.
/// Throws `Error` with what is wrong.
Format check_format(std::string_view bytes);

}  // namespace mlassay
