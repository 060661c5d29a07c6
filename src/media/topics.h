#pragma once

#include "media/workshop.h"

namespace mlassay {

/// Texts on a category: the user's, then Wikipedia's.
void find_topics(Workshop& shop, const Wish& wish, Basket& basket);
void find_other_topics(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects, Basket& basket);

}  // namespace mlassay
