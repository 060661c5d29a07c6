#pragma once

#include "services/call/asked.h"

namespace mlassay {

/// Gives Whisper's `segments` their numbers and times, and joins them into the `text`.
void time_segments(Json& node, const Json& step, const Asked& asked);

/// Puts such a transcript into the `response_format` that the request names.
void format_transcription(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
