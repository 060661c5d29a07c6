#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mlassay {

/// For each line of a file, the `primaryLocationLineHash` by which GitHub's code scanning follows an alert from one
/// commit to the next. It must equal what GitHub's own upload action works out, or that action warns.
std::vector<std::string> github_line_hashes(std::string_view bytes);

}  // namespace mlassay
