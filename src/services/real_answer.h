#pragma once

#include <string>

#include "services/call/asked.h"

namespace mlassay {

/// The gRPC status of a request that the service refuses.
constexpr int kInvalidArgument = 3;

/// What identifies a real answer: the call, its one input, and its other settings.
struct RealRequest {
    std::string call;
    std::string sha256;  // of the input; empty where the request only says where that is stored
    std::string text;    // the input, where it is a text
    Json settings;
    bool is_local = false;
};

/// The call is to a model on this machine, which costs nothing and needs no stand-in.
bool runs_locally(const ServiceCall& call);

RealRequest real_request(const Asked& asked);

/// Gives every scalar an origin (see `services/call/drawn.h`) at this position of the case, so that it is tracked.
Json mark_real_answer(const Json& answer, std::size_t position);

/// The marked answer in the shape of the call that was asked, and within its limit. Throws `InvalidArgument`.
Json as_given(Json answer, const Asked& asked);

}  // namespace mlassay
