#pragma once

#include <string>
#include <vector>

#include "base/json.h"

namespace mlassay {

/// Vision's answer for a picture that shows these lines: the whole text, then each word with its box,
/// and the same again as pages, blocks, paragraphs, words and symbols.
Json recognised_text(const std::vector<std::string>& lines);

}  // namespace mlassay
