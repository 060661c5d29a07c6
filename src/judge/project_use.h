#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "scan/word_index.h"

namespace mlassay {

/// A line that shows the project to run the file's models that way: `half`, `cast`, `device` or `channels-last`.
std::optional<Place> where_run_that_way(const WordIndex& words, const std::string& file, std::string_view way);

/// Whether code outside the class may use this attribute of it. `home` is the class's file.
bool may_be_used_elsewhere(const WordIndex& words, const std::string& home, const std::string& owner,
                           const std::string& attribute);

}  // namespace mlassay
