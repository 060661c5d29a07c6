#pragma once

#include "services/call/asked.h"

namespace mlassay {

// A language model's replies. `table` is the call's `reply` in the catalogue: its format, and its words for endings.

/// What the request wishes of a reply, such as a schema or tools. The possible replies depend on nothing else.
Json reply_wishes(const Json& table, const Json& request);

Json reply_constraint(const Json& table, const Json& wishes);

/// Turns what was drawn from that constraint into the service's response.
void write_reply(Json& node, const Json& step, const Asked& asked);

}  // namespace mlassay
