#pragma once

#include <string>
#include <vector>

#include "media/workshop.h"

namespace mlassay {

/// Fills the basket with freely licensed pictures from Openverse, then from Wikimedia Commons. The phrases take turns,
/// each with its best results first.
void search_pictures(Workshop& shop, const std::vector<std::string>& phrases, const std::string& label, Basket& basket);

}  // namespace mlassay
