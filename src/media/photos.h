#pragma once

#include "media/workshop.h"

namespace mlassay {

/// Pictures of a label, an object, a landmark or a face: the user's, then the web's.
void find_photos(Workshop& shop, const Wish& wish, Basket& basket);
void find_other_photos(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects, Basket& basket);

}  // namespace mlassay
