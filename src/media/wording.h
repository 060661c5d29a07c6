#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace mlassay {

/// `data/wording.toml`.
const Json& wording();

/// One of its lists, without the entries that contain any of `avoid` in any letter case.
std::vector<std::string> phrases(const std::string& list, const std::vector<std::string>& avoid = {});

bool mentions_any(const std::string& text, const std::vector<std::string>& parts);

/// The words of a text in lower case, without anything that a search engine could take for an operator.
std::string plain_words(std::string_view text);

}  // namespace mlassay
