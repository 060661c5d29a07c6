#pragma once

#include "services/call/asked.h"

namespace mlassay {

// The steps that tie an answer to the request's text, at the pointer `of`. `text`, `begin`, `end`, `length` and
// `number` name the fields to write.

/// Gives each item of a list the words that its `start` and `words` pick, in the text's order and without overlaps.
void pick_spans(Json& node, const Json& step, const Asked& asked);

/// Makes a list with an item for each token, or with `unit = "sentence"` each sentence. They take the drawn ones'
/// fields in turn.
void span_each(Json& node, const Json& step, const Asked& asked);

/// Adds the `redactedText`, with stars where the `entities` are.
void redact_spans(Json& node, const Json& step, const Asked& asked);

/// Puts the step's `answer` in the node's place if the text is blank.
void refuse_blank(Json& node, const Json& step, const Asked& asked);

/// Follows a list of lines with their words, as Rekognition lists what it reads.
void list_lines_and_words(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
