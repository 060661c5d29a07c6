#pragma once

#include "media/workshop.h"

namespace mlassay {

/// Texts of a sentiment: the user's, then a public set's, then built-in ones. Of any other class, only the user's.
void find_sentiments(Workshop& shop, const Wish& wish, Basket& basket);
void find_other_sentiments(Workshop& shop, const Wish& like, const std::vector<std::string>& subjects, Basket& basket);

/// Whether it is a word for a sentiment, or a number.
bool is_sentiment_label(const std::string& label);

}  // namespace mlassay
