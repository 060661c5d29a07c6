#pragma once

#include <span>
#include <string_view>

namespace mlassay {

/// A file that the build puts inside the executable, so that the engine and its runner are always of one version.
struct Resource {
    std::string_view path;  // as in the source tree
    std::string_view content;
};

/// Defined in a file that `cmake/embed.cmake` writes.
std::span<const Resource> resources();

}  // namespace mlassay
