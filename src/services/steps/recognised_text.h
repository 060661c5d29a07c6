#pragma once

#include "services/call/asked.h"

namespace mlassay {

/// Turns `text` into Vision's answer for a picture that shows it: the whole text, then each word with its box,
/// and the same again as pages, blocks, paragraphs, words and symbols. Each part gets the `confidence`, if there is
/// one.
void lay_out_text(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
