#pragma once

#include "services/call/asked.h"

namespace mlassay {

/// Gives a result a flag and a score for each of the `categories`, from the one `category` that it was drawn with.
void spread_categories(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
