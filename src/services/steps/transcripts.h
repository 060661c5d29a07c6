#pragma once

#include "services/call/asked.h"

namespace mlassay {

/// Gives the `results` their times and language, and their words where the request's `config` asks for them.
void time_transcripts(Json& node, const Json& step, const Asked& asked);

/// Turns the `results` into a list of streamed responses, with interim results and events where they were asked for.
void stream_transcripts(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
