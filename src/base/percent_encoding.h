#pragma once

#include <string>
#include <string_view>

namespace mlassay {

/// With `%XX` for each byte other than ASCII letters, digits, `-._~` and those of `kept`. The default suits a path.
std::string percent_encoded(std::string_view text, std::string_view kept = "/");

}  // namespace mlassay
