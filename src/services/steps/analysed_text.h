#pragma once

#include "services/call/asked.h"

namespace mlassay {

// The steps that tie the Language service's answers to the request's text.

/// A magnitude of 0 leaves no score, and any other is at least the score's size.
void reconcile_sentiment(Json& node, const Json& step, const Asked& asked);

/// The text's own `sentences`. Where there is a `documentSentiment`, they take the drawn ones' scores in turn.
void add_sentences(Json& node, const Json& step, const Asked& asked);

/// Names each of the `entities` after words of the text that suit its type.
void name_entities(Json& node, const Json& step, const Asked& asked);

/// The text's own `tokens`, which take the drawn ones' grammar in turn and depend on their sentence's root.
void add_tokens(Json& node, const Json& step, const Asked& asked);

/// Turns down a text with fewer than `count` tokens. Among other features, this one then finds nothing.
void require_tokens(Json& node, const Json& step, const Asked& asked);

void add_language(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
