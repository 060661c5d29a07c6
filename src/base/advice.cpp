#include "base/advice.h"

#include <fmt/ranges.h>

#include "base/text.h"

namespace mlassay {

std::string advice_among(const std::string& word, const std::vector<std::string>& known) {
    const std::string guess = nearest(word, known);
    return guess.empty() ? fmt::format("use one of {}", fmt::join(known, ", ")) : "did you mean `" + guess + "`?";
}

}  // namespace mlassay
