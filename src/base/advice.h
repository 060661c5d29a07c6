#pragma once

#include <string>
#include <vector>

namespace mlassay {

/// What to write in place of a word that is not among the known ones.
std::string advice_among(const std::string& word, const std::vector<std::string>& known);

}  // namespace mlassay
