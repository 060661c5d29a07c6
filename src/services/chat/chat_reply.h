#pragma once

#include "services/call/asked.h"
#include "services/chat/request_rules.h"

namespace mlassay {

// A language model's replies. `table` is the call's `reply` in the catalogue: its format, and its words for endings.

/// What the request wishes of a reply, such as a schema or tools. The possible replies depend on nothing else.
Json reply_wishes(const Json& table, const Json& request);

Json reply_constraint(const Json& table, const Json& wishes);

/// Turns what was drawn from that constraint into the service's response.
void write_reply(Json& node, const Json& step, const Asked& asked);

bool asks_for_stream(const Asked& asked);

/// The stream that says what a real, whole response does. Tools' calls are left out.
Json as_stream(const Json& response, const Asked& asked);

/// All that the program wrote in a request to a language model.
std::string prompt_of(const Asked& asked);

/// Whether this field of a drawn reply is part of what the model says, and not of how the reply ends.
bool is_said_by_model(const std::string& field);

/// Why a language model's service is documented to refuse the request, if it is.
Objection objection_to(const Asked& asked);

}  // namespace mlassay
