#pragma once

#include <string_view>

namespace mlassay {

/// A data file or a library of `preload/`, from inside the executable. `cmake/bundle.cmake` defines it.
std::string_view bundled(std::string_view name);

}  // namespace mlassay
