#pragma once

#include "media/workshop.h"

namespace mlassay {

/// Sounds of a text being said: the user's, then synthesised ones.
void find_speech(Workshop& shop, const Wish& wish, Basket& basket);
void find_other_speech(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects, Basket& basket);

}  // namespace mlassay
