#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace mlassay::lsp {

/// Nothing unless it is a `file:` on this machine. Links are not followed, since an editor knows a file by its
/// spelling.
std::optional<fs::path> path_of(std::string_view uri);

std::string uri_of(const fs::path& path);

}  // namespace mlassay::lsp
