#pragma once

#include <string_view>

namespace mlassay {

/// A file of `data/`, `wordnet.txt` or `font.ttf`, from inside the executable. `cmake/bundle.cmake` defines it.
std::string_view bundled(std::string_view name);

}  // namespace mlassay
