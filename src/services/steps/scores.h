#pragma once

#include "services/call/asked.h"

namespace mlassay {

/// Makes the scores of a ranked list the best of a softmax over the request's `labels`, unless they are
/// `independent`, and lengthens the list to the request's `count`.
void rank_classes(Json& node, const Json& step, const Asked& asked);

/// Makes the object `scores` add up to 1, with the largest under the name that the field `label` holds.
void agree_scores(Json& node, const Json& step, const Asked& asked);

/// Swaps the fields `low` and `high` where they are in the wrong order.
void order_pair(Json& node, const Json& step, const Asked& asked);

/// Gives an item whose `field` is none of the `names` one of those that no item has.
AssemblyStep name_each_once;
/// A document's sentiment follows from those of its sentences.
AssemblyStep sum_up_sentences;

}  // namespace mlassay
