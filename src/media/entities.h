#pragma once

#include "media/workshop.h"

namespace mlassay {

/// Sentences that name an entity: the user's, then a language model's, then templates.
void find_entities(Workshop& shop, const Wish& wish, Basket& basket);
void find_other_entities(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects, Basket& basket);

}  // namespace mlassay
