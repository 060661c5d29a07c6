#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/size_limits.h"
#include "media/sample.h"

namespace mlassay {

struct Format {
    Medium medium;
    std::string extension;  // with its dot
};

/// Tells a picture's or a sound's format from its bytes, and checks its header and its end without decoding it.
/// Throws `Error` with what is wrong.
Format check_format(std::string_view bytes, const SizeLimit& largest_picture = SizeLimits().picture);

}  // namespace mlassay
