#pragma once

#include <vector>

#include "media/workshop.h"

namespace mlassay {

/// The tweet-like texts of VADER (Hutto and Gilbert, 2014), which at least 20 people rated. Those with a clear rating
/// are labelled "positive", "negative" or "neutral". Throws `Error`.
std::vector<Sample> rated_tweets(WebClient& web);

}  // namespace mlassay
