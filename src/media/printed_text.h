#pragma once

#include "media/workshop.h"

namespace mlassay {

/// Pictures with a text in them: the user's, then rendered ones.
void find_printed_texts(Workshop& shop, const Wish& wish, Basket& basket);
void find_other_printed_texts(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects,
                              Basket& basket);

}  // namespace mlassay
